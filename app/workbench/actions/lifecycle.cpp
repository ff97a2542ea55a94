#include "app/workbench/actions/lifecycle.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/workbench/actions/addresses.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/navigation.h"
#include "app/workbench/actions/recording.h"
#include "app/workbench/actions/saving.h"
#include "app/workbench/wording.h"
#include "core/platform/paths.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

Result<> openAddress(Workbench& bench, const PageAddress& address) {
  if (address.link.empty()) return openFirstScript(bench);
  const Result<> followed = openLink(bench, address);
  if (followed) return {};
  Result<> opened = openFirstScript(bench);
  bench.notices().report(followed);
  return opened;
}

}  // namespace

Result<std::shared_ptr<Workbench>> openWorkbench(Surroundings surroundings, const Launch& launch) {
  auto bench = std::make_shared<Workbench>(std::move(surroundings));
  const Result<> saved = bench->loadSettings();
  const Settings& settings = bench->settings();
  const Language language =
      launch.language.value_or(settings.language.value_or(languageOfLocale(localeName())));
  if (const Result<> loaded = bench->setLanguage(language); !loaded) return loaded.failure();

  bench->options() = launch.options;
  if (!launch.versionGiven && bench->release(settings.version))
    bench->options().version = settings.version;
  const Trust trust = launch.options.trusted ? Trust::Trusted : Trust::Sandboxed;
  const Result<> opened =
      launch.file ? openFile(*bench, *launch.file, trust) : openAddress(*bench, launch.address);
  if (!opened) return opened.failure();
  // A lesson chooses its own version and seed, unless they were asked for.
  if (launch.file && bench->lesson() != nullptr && (launch.versionGiven || launch.seedGiven)) {
    if (launch.seedGiven) bench->options().seed = launch.options.seed;
    if (launch.versionGiven) bench->options().version = launch.options.version;
    runScript(*bench);
  }
  if (const std::vector<UnreadLesson>& unread = bench->shelf().unread();
      !unread.empty() && !bench->notices().current())
    bench->notices().show({unread.front().why.message});
  if (!saved) {
    bench->notices().report(Failure{
        bench->text()("window.settings_unread", fmt::arg("reason", saved.failure().message))});
  }
  return bench;
}

void advance(Workbench& bench, double seconds) {
  if (!bench.run()) return;
  Run& run = *bench.run();
  run.playback.speed = bench.settings().speed;
  run.playback.advance(seconds);
  for (CameraRig& rig : run.rigs) rig.advance(seconds);
  if (bench.mode().tab() == Tab::Profile && !run.profile &&
      bench.tasks().find(TaskKind::Profile) == nullptr)
    startProfile(bench, {});
}

double secondsOfRest(const Workbench& bench) {
  const double forProgress = bench.tasks().busy() ? 0.1 : INFINITY;
  if (!bench.run()) return forProgress;
  const Run& run = *bench.run();
  const auto moves = [](const CameraRig& rig) { return rig.moving(); };
  if (std::any_of(run.rigs.begin(), run.rigs.end(), moves)) return 0;
  return std::min(run.playback.secondsOfRest(), forProgress);
}

bool tidy(Workbench& bench) {
  const std::optional<Notice>& notice = bench.notices().current();
  const auto noticeTime = [&] { return notice ? std::optional{notice->since} : std::nullopt; };
  const auto before = noticeTime();
  bench.notices().expire();
  if (!bench.closing()) bench.notices().report(keepDraft(bench));
  bench.saveChangedSettings();
  const bool reloaded = !bench.closing() && noticeOutsideEdit(bench);
  return reloaded || noticeTime() != before;
}

bool awaitsTidying(Workbench& bench) {
  const std::optional<Notice>& notice = bench.notices().current();
  // No other program can change a file in a page.
  return !bench.browser() || (notice && notice->kind == Notice::Kind::Passing);
}

std::string titleOf(const Workbench& bench) {
  const Text& text = bench.text();
  std::string title = displayable(bench.script().name) + (bench.script().edited() ? "*" : "");
  const auto add = [&](const std::string& part) { title += " — " + part; };
  if (const Task* loading = bench.tasks().find(TaskKind::Load)) {
    add(loading->label());
  } else if (const Run* run = bench.run().get()) {
    add(stepCount(text, *run));
    for (const Cursor& side : run->playback.sides()) {
      add(fmt::format("Lua {}", versionName(side.trace().info.version)));
    }
    if (run->playback.topic() != Topic::Tables) add(topicName(text, run->playback.topic()));
    if (run->predictor) add(run->asking() ? text["window.question"] : score(text, *run->predictor));
  }
  if (bench.presenting()) add(text["window.presenting"]);
  add("Moonscope");
  return title;
}

}  // namespace moonscope::window
