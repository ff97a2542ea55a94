#include "app/workbench/workbench.h"

#include <cmath>
#include <utility>

#include "app/workbench/documents.h"
#include "app/workbench/running.h"
#include "app/workbench/saving.h"
#include "app/workbench/topics.h"
#include "app/workbench/wording.h"
#include "core/text/literal.h"

namespace moonscope::window {

using namespace std::chrono_literals;

Workbench::Workbench(Surroundings given) : surroundings(std::move(given)) {}
Workbench::~Workbench() = default;

Result<std::shared_ptr<Workbench>> Workbench::create(Surroundings surroundings,
                                                     const Launch& launch) {
  auto bench = std::make_shared<Workbench>(std::move(surroundings));
  const Result<Settings> saved = bench->surroundings.storage.loadSettings();
  if (saved) bench->savedSettings = bench->settings = *saved;
  const Language language =
      launch.language.value_or(bench->settings.language.value_or(languageOfLocale()));
  if (const Result<> loaded = bench->setLanguage(language); !loaded) return loaded.failure();

  for (const LuaVersion version : allVersions) bench->releases.push_back(installedRelease(version));
  bench->options = launch.options;
  if (!launch.versionGiven && bench->releases[ordinal(bench->settings.version)]) {
    bench->options.version = bench->settings.version;
  }
  const std::optional<Notice> aboutLessons = bench->notice;
  const Result<> opened =
      launch.file ? openFile(*bench, *launch.file, launch.options.trusted) : openFirstSheet(*bench);
  if (!opened) return opened.failure();
  if (aboutLessons) bench->notice = aboutLessons;
  if (!saved) {
    bench->report(Failure{
        bench->text("window.settings_unread", fmt::arg("reason", saved.failure().message))});
  }
  return bench;
}

const Lesson* Workbench::lesson() const {
  const auto found = std::find_if(lessons.begin(), lessons.end(),
                                  [&](const Lesson& each) { return keyOf(each) == sheet.key; });
  return found != lessons.end() ? &*found : nullptr;
}

std::string Workbench::title() const {
  std::string title = displayable(sheet.name) + (sheet.edited() ? "*" : "");
  const auto add = [&](const std::string& part) { title += " — " + part; };
  if (task(Job::Load) != nullptr) {
    add(task(Job::Load)->label());
  } else if (run) {
    add(stepCount(*this));
    for (const Cursor& side : run->playback.sides()) {
      add(fmt::format("Lua {}", versionName(side.trace().info.version)));
    }
    if (run->playback.topic() != Topic::Tables) add(topicName(text, run->playback.topic()));
    if (run->predictor) add(run->asking() ? text["window.question"] : score(*this));
  }
  if (presenting) add(text["window.presenting"]);
  add("Moonscope");
  return title;
}

SourceId Workbench::shownSourceId() const {
  // While the script is being edited, it stays in view.
  const bool editing = stale() || focus == Focus::Script;
  const Site* site = run && !editing ? run->playback.lead().site() : nullptr;
  return site != nullptr && site->source ? site->source : SourceId{0};
}

Editor& Workbench::shownSource() {
  const SourceId source = shownSourceId();
  if (source == SourceId{0}) return sheet.editor;
  const std::string& bytes = run->trace->source(source).text;
  return run->otherSources.try_emplace(source, Editing::ReadOnly, bytes).first->second;
}

Result<> Workbench::setLanguage(Language language) {
  Result<Text> loaded = Text::load(surroundings.assets, language);
  if (!loaded) return loaded.failure();
  text = std::move(*loaded);
  Result<std::vector<Lesson>> found = loadLessons(surroundings.assets, language);
  if (found) {
    lessons = std::move(*found);
  } else {
    report(found.failure());
  }
  if (run) run->profile.reset();
  retell();
  return {};
}

void Workbench::retell() {
  if (!run) return;
  abandon(Job::Profile);
  const Topic shown = run->playback.topic();
  const bool guided =
      lesson() != nullptr && lesson()->topic == shown && run->playback.comparison() == nullptr;
  run->stops = guided ? guidedStops(*lesson(), run->trace) : std::vector<GuidedStop>{};
  run->playback.pauses.clear();
  for (const GuidedStop& stop : run->stops) run->playback.pauses.push_back(stop.step);
  if (run->predictor) run->predictor->translate(text);

  run->differences.clear();
  const Comparison* comparison = run->playback.comparison();
  if (comparison == nullptr || shown != Topic::Tables) return;
  for (const std::optional<Difference>& difference :
       {comparison->firstDifference(text), comparison->firstVisibleDifference(text)}) {
    if (!difference) continue;
    if (!run->differences.empty() && run->differences.back().steps == difference->steps) continue;
    run->differences.push_back(*difference);
    run->playback.pauses.push_back(difference->steps.front());
  }
  std::sort(run->playback.pauses.begin(), run->playback.pauses.end());
}

void Workbench::report(const Result<>& result) {
  if (!result) notice = Notice{result.failure().message, Notice::Kind::Problem};
}

void Workbench::start(Job job, std::string label, Task::Work work) {
  abandon(job);
  tasks[ordinal(job)] = threads.start(std::move(label), std::move(work), surroundings.wake);
}

bool Workbench::finishTasks() {
  bool any = false;
  for (std::shared_ptr<Task>& running : tasks) {
    if (!running || !running->done()) continue;
    any = true;
    try {
      const Task::Finish finish = std::exchange(running, nullptr)->take();
      finish();
    } catch (const std::exception& fault) {
      report(Failure{fault.what()});
    }
  }
  return any;
}

void Workbench::advance(double seconds) {
  if (!run) return;
  run->playback.speed = settings.speed;
  run->playback.advance(seconds);
  for (CameraRig& rig : run->rigs) rig.advance(seconds);
  if (tab == Tab::Profile && !run->profile && task(Job::Profile) == nullptr)
    startProfile(*this, {});
}

double Workbench::secondsOfRest() const {
  const bool busy = std::any_of(tasks.begin(), tasks.end(), [](const auto& each) { return each; });
  const double forProgress = busy ? 0.1 : INFINITY;
  if (!run) return forProgress;
  const auto moves = [](const CameraRig& rig) { return rig.moving(); };
  if (std::any_of(run->rigs.begin(), run->rigs.end(), moves)) return 0;
  return std::min(run->playback.secondsOfRest(), forProgress);
}

bool Workbench::tidy() {
  const auto noticeTime = [&] { return notice ? std::optional{notice->since} : std::nullopt; };
  const auto before = noticeTime();
  if (notice && notice->kind == Notice::Kind::Passing &&
      std::chrono::steady_clock::now() - notice->since > 4s) {
    notice.reset();
  }
  if (!closing) report(keepDraft(*this));
  if (settings != savedSettings) {
    savedSettings = settings;
    report(surroundings.storage.saveSettings(settings));
  }
  const bool reloaded = !closing && noticeOutsideEdit(*this);
  return reloaded || noticeTime() != before;
}

}  // namespace moonscope::window
