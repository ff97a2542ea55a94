#include "app/workbench/actions/recording.h"

#include <cmath>

#include "core/player/step_search.h"

namespace moonscope::window {
namespace {

// Where a run stood, without keeping a large one in memory.
struct FormerPlace {
  explicit FormerPlace(const Run& run)
      : script(run.script),
        info(run.trace->info),
        topic(run.playback.topic()),
        step(run.playback.step()),
        atStart(run.playback.atStart() || run.page() == Guide::Page::Question),
        atEnd(run.playback.atEnd()),
        page(run.page()),
        stopsPassed(run.guide.stopsPassed(run.playback)),
        stops(run.guide.route.stops),
        trace(run.trace) {}

  std::string script;
  RunInfo info;
  Topic topic;
  Step step;
  bool atStart;
  bool atEnd;
  Guide::Page page;
  std::size_t stopsPassed;
  std::vector<GuidedStop> stops;
  std::weak_ptr<const Trace> trace;
};

// Versions can have different stops: the same words count first, then the number, then the line.
void returnToPage(const FormerPlace& old, Run& run, std::optional<Step> onLine) {
  if (old.page != Guide::Page::Stop) return run.guide.turnTo(run.playback, old.page);
  const std::vector<GuidedStop>& stops = run.guide.route.stops;
  const std::size_t number = old.stopsPassed - 1;
  auto stop = std::ranges::find(stops, old.stops[number].note, &GuidedStop::note);
  if (stop == stops.end() && stops.size() == old.stops.size())
    return run.playback.seek(stops[number].step);
  if (stop == stops.end())
    stop = std::ranges::lower_bound(stops, onLine.value_or(Step{}), {}, &GuidedStop::step);
  run.playback.seek(stop != stops.end() ? stop->step : stops.back().step);
}

// As nearly as two runs allow.
void returnToPlace(const FormerPlace& old, Run& run, std::optional<Step> onLine) {
  if (old.atStart) return;
  const bool sameView = old.script == run.script && old.topic == run.playback.topic();
  const SharedTrace oldTrace = old.trace.lock();
  const Route& route = run.guide.route;
  const bool hasPage = old.page == Guide::Page::Stop ? !route.stops.empty() : route.isOpen;
  if (sameView && old.page != Guide::Page::Between && hasPage) {
    returnToPage(old, run, onLine);
  } else if (old.atEnd) {
    run.playback.toEnd(Direction::Forward);
  } else if (sameView && old.info == run.trace->info) {
    run.playback.seek(old.step);
  } else if (sameView && old.topic == Topic::Values && oldTrace) {
    run.playback.seek(counterpartOf(*oldTrace, old.step, *run.trace, Topic::Values));
  } else if (onLine) {
    run.playback.seek(*onLine);
  }
}

// Such a run is not kept while another is recorded, or the two could exceed the memory limit.
bool isLarge(const std::shared_ptr<Run>& run) { return run && run->trace->bytes > 32U << 20U; }

}  // namespace

void startRecording(Workbench& bench, std::uint32_t line, const Arrival& arrive, Topics besides) {
  const OpenScript& open = bench.script();
  const Script script{open.name, open.editor.bytes(), open.isTrace ? "" : open.folder};
  const Topic topic = bench.mode().topic();
  bench.options().topics = besides;
  bench.options().topics.add(topic);
  std::vector sides{std::pair{script, bench.options()}};
  if (const Rival* rival = bench.mode().rival()) {
    RunOptions& options =
        sides.emplace_back(rival->script.value_or(script), bench.options()).second;
    options.version = rival->version.value_or(options.version);
    options.trusted = options.trusted && !rival->script;
  }
  for (auto& side : sides) side.second.limits.traces = convert<std::uint32_t>(sides.size());
  std::optional<Script> ofLesson;
  if (const Lesson* lesson = bench.lesson();
      lesson != nullptr && ScriptChanges{lesson->script, script.text}.edits() == Edits::Changed)
    ofLesson = {script.name, lesson->script, script.folder};
  if (isLarge(bench.run())) bench.dropRun();
  bench.tasks().start(
      TaskKind::Load, bench.text()["window.recording"], [=, &bench](Task& task) -> Task::Finish {
        const RunWatcher watcher{.onProgress = [&](Step step) { task.steps = step.number; },
                                 .stop = task.stopToken()};
        std::vector<SharedTrace> traces;
        for (const auto& side : sides) {
          const Result<SharedTrace> trace = record(side.first, side.second, watcher);
          if (!trace) return [&bench, trace] { bench.notices().report(trace.failure()); };
          traces.push_back(freedInBackground(*trace));
        }
        // A stopped recording is still shown. Half a comparison would mislead, so Stop drops that.
        const std::stop_token stop =
            watcher.stop.stop_requested() ? task.abandonToken() : watcher.stop;
        auto run = freedInBackground(std::make_shared<Run>(traces, topic, stop));
        const bool dropsRival = traces.size() > 1 && stop.stop_requested();
        if (dropsRival)
          run = freedInBackground(std::make_shared<Run>(std::vector{traces.front()}, topic));
        run->script = script.text;
        if (ofLesson) {
          const Result<SharedTrace> trace = record(*ofLesson, sides.front().second, {.stop = stop});
          if (trace) run->lessonTrace = *trace;
        }
        const EventReader& events = run->playback.lead().events();
        const auto onLine =
            line > 0 ? nextStepOnLine(events, {topic}, {mainSource, line}, {}, task.abandonToken())
                     : std::nullopt;
        return [=, &bench] {
          if (dropsRival) bench.setMode(bench.mode().leaving(Activity::Compare));
          arrive(run, onLine);
        };
      });
}

void runScript(Workbench& bench, Landing landing) {
  const bool keepsPlace = landing == Landing::SamePlace && !bench.mode().predicts();
  const std::optional<FormerPlace> old =
      keepsPlace && bench.run() ? std::optional{FormerPlace{*bench.run()}} : std::nullopt;
  const Site* site = old ? bench.run()->playback.lead().site() : nullptr;
  const std::uint32_t line = site != nullptr && site->source == mainSource ? site->line : 0;
  startRecording(bench, line, [&bench, old](const auto& run, std::optional<Step> onLine) {
    const std::shared_ptr<Run> replaced = bench.run();
    bench.showRun(run);
    if (old) returnToPlace(*old, *run, onLine);
  });
}

}  // namespace moonscope::window
