#include "app/workbench/workbench.h"

#include <algorithm>
#include <utility>

#include "app/workbench/wording.h"

namespace moonscope::window {

Workbench::Workbench(Surroundings given)
    : surroundings_(std::move(given)),
      lessons_(surroundings_.assets / "lessons", surroundings_.storage.lessonsFolder()),
      sources_(surroundings_.luaSources),
      tasks_(surroundings_.wake) {
  for (const LuaVersion version : allVersions)
    releases_.push_back(surroundings_.findRelease(version));
}

Result<> Workbench::loadSettings() {
  const Result<Settings> saved = surroundings_.storage.loadSettings();
  if (!saved) return saved.failure();
  savedSettings_ = settings_ = *saved;
  return {};
}

void Workbench::saveChangedSettings() {
  if (settings_ == savedSettings_) return;
  savedSettings_ = settings_;
  notices_.report(surroundings_.storage.saveSettings(settings_));
}

SourceId Workbench::shownSourceId() const {
  // While the script is being edited, it stays in view.
  const bool editing = stale() || keyboard_.focus() == Focus::Script;
  const SourceId source = run_ && !editing ? run_->litLine().first : mainSource;
  return source ? source : mainSource;
}

Editor& Workbench::shownSource() {
  const SourceId source = shownSourceId();
  if (source == mainSource) return script_.editor;
  const std::string& bytes = run_->trace->source(source).text;
  return run_->otherSources.try_emplace(source, Editing::ReadOnly, bytes).first->second;
}

std::optional<Result<SourceView>> Workbench::cSource(std::size_t side) {
  const Cursor& cursor = run_->playback.sides()[side];
  if (!settings_.showsSource || cursor.moment() == nullptr || run_->playback.atEnd() ||
      run_->asking() || run_->page() == Guide::Page::Question)
    return std::nullopt;
  return sources_.viewOf(*cursor.moment(), cursor.events(), text_);
}

void Workbench::readLessons() {
  lessons_.readAll(text_.language(), script_.key);
  retell();
}

Result<> Workbench::setLanguage(Language language) {
  const Result<Text> loaded = Text::load(surroundings_.assets, language);
  if (!loaded) return loaded.failure();
  text_ = loaded->with(Markup::Code);
  if (run_) run_->profile.reset();
  readLessons();
  return {};
}

void Workbench::retell() {
  if (!run_) return;
  tasks_.abandon(TaskKind::Profile);
  const Topic shown = run_->playback.topic();
  const bool guided =
      lesson() != nullptr && lesson()->topic == shown && run_->playback.comparison() == nullptr;
  run_->guide.route = guided ? routeOf(*lesson(), run_->trace) : Route{};
  if (guided && run_->guide.route.edits == Edits::Changed && run_->lessonTrace)
    keepStopsToldAlike(run_->guide.route, *lesson(), run_->trace, run_->lessonTrace, text_);
  run_->playback.pauses.clear();
  for (const GuidedStop& stop : run_->guide.route.stops) run_->playback.pauses.push_back(stop.step);
  if (run_->predictor) run_->predictor->translate(text_);

  run_->differences.clear();
  run_->pairedListings.clear();
  const Comparison* comparison = run_->playback.comparison();
  if (comparison == nullptr || shown != Topic::Tables) return;
  for (const std::optional<Difference>& difference :
       {comparison->firstDifference(text_), comparison->firstVisibleDifference(text_)}) {
    if (!difference) continue;
    if (!run_->differences.empty() && run_->differences.back().steps == difference->steps) continue;
    run_->differences.push_back(*difference);
    run_->playback.pauses.push_back(difference->steps.front());
  }
  std::sort(run_->playback.pauses.begin(), run_->playback.pauses.end());
}

void Workbench::setMode(Mode mode) {
  mode_ = std::move(mode);
  if (run_ && run_->predictor.has_value() != asksQuestions()) watchForQuestions();
}

void Workbench::showRun(std::shared_ptr<Run> run) {
  dropRun();
  run_ = std::move(run);
  run_->playback.library = library_;
  mode_ = mode_.withTopic(run_->playback.topic());
  retell();
  const Route& route = run_->guide.route;
  if (route.isOpen && route.edits != Edits::Changed && run_->playback.atStart() &&
      !mode_.predicts())
    run_->guide.turnTo(run_->playback, Guide::Page::Question);
  watchForQuestions();
}

void Workbench::dropRun() {
  for (const TaskKind kind : {TaskKind::Seek, TaskKind::Search, TaskKind::Profile, TaskKind::Why})
    tasks_.abandon(kind);
  run_.reset();
}

void Workbench::showLibrary(LibraryTables library) {
  library_ = library;
  if (run_) run_->playback.library = library;
}

// A comparison stays on show until the run that replaces it has been recorded.
bool Workbench::asksQuestions() const {
  return mode_.predicts() && run_->playback.comparison() == nullptr;
}

void Workbench::watchForQuestions() {
  keyboard_.takeFrom(Focus::Answer);
  run_->predictor.reset();
  run_->playback.gate = nullptr;
  if (!asksQuestions()) return;
  run_->predictor.emplace(run_->trace, run_->playback.topic());
  run_->playback.gate = [this, &run = *run_](Step from, Step to) {
    const std::optional<Step> held = run.predictor->gate(from, to, text_);
    run.asking() ? keyboard_.giveTo(Focus::Answer) : keyboard_.closeQuestion();
    return held;
  };
}

bool Workbench::finishTasks() {
  bool any = false;
  for (const TaskKind kind : allTaskKinds) {
    std::shared_ptr<Task> task = tasks_.takeIfDone(kind);
    if (!task) continue;
    any = true;
    try {
      const Task::Finish finish = std::exchange(task, nullptr)->take();
      finish();
    } catch (const std::bad_alloc&) {
      notices_.report(Failure{text()[systemFullKey()]});
    } catch (const std::exception& fault) {
      notices_.report(Failure{fault.what()});
    }
  }
  return any;
}

}  // namespace moonscope::window
