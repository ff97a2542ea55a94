#include "app/workbench/running.h"

#include <cmath>

#include "app/workbench/console.h"
#include "app/workbench/task.h"
#include "app/workbench/topics.h"
#include "app/workbench/wording.h"
#include "core/player/step_search.h"

namespace moonscope::window {
namespace {

constexpr SourceId mainSource{0};

void takeBackConsoleLine(Workbench& bench, const std::string& typed, const Run& failed) {
  if (bench.sheet.editor.bytes() == failed.script) bench.sheet.editor.buffer.undo();
  if (bench.console.bytes().empty()) bench.console.setText(typed);
  bench.report(Failure{bench.text(
      "window.console_failed", fmt::arg("reason", whyItEnded(bench.text, failed.trace->outcome)))});
}

// Where a run stood, without keeping a large one in memory.
struct FormerPlace {
  explicit FormerPlace(const Run& run)
      : script(run.script),
        info(run.trace->info),
        topic(run.playback.topic()),
        step(run.playback.step()),
        atStart(!run.playback.beyond(step, Direction::Backward)),
        atEnd(run.playback.atEnd()),
        trace(run.trace) {}

  std::string script;
  RunInfo info;
  Topic topic;
  Step step;
  bool atStart;
  bool atEnd;
  std::weak_ptr<const Trace> trace;
};

// As nearly as two runs allow.
void returnToPlace(const FormerPlace& old, Run& run, std::optional<Step> onLine) {
  if (old.atStart) return;
  const bool sameView = old.script == run.script && old.topic == run.playback.topic();
  const SharedTrace oldTrace = old.trace.lock();
  if (old.atEnd) {
    run.playback.toEnd(Direction::Forward);
  } else if (sameView && old.info == run.trace->info) {
    run.playback.seek(old.step);
  } else if (sameView && old.topic == Topic::Values && oldTrace) {
    run.playback.seek(counterpartOf(*oldTrace, old.step, *run.trace, Topic::Values));
  } else if (onLine) {
    run.playback.seek(*onLine);
  }
}

void watchForQuestions(Workbench& bench) {
  Run& run = *bench.run;
  run.predictor.reset();
  run.playback.gate = nullptr;
  if (!bench.predicting) return;
  run.predictor.emplace(run.trace);
  run.playback.gate = [&bench, &run](Step from, Step to) {
    const std::optional<Step> held = run.predictor->gate(from, to, bench.text);
    if (run.asking()) {
      bench.focus = Focus::Answer;
    } else {
      bench.answerField.setText("");
      if (bench.focus == Focus::Answer) bench.focus = Focus::Picture;
    }
    return held;
  };
}

ProfileView viewOf(const SharedTrace& trace, const Text& text, TableId plotted,
                   const std::stop_token& stop) {
  constexpr std::uint32_t samples = 400;
  ProfileView view{profileOf(trace, text, stop), historyOf(*trace, plotted, samples, stop),
                   plotted};
  double hottest = 1;
  for (const ProfileRow& row : view.profile.byLine) {
    hottest = std::max(hottest, convert<double>(heatOf(row.costs)));
  }
  for (const ProfileRow& row : view.profile.byLine) {
    view.heat[{row.source, row.line}] =
        convert<float>(std::sqrt(convert<double>(heatOf(row.costs)) / hottest));
  }
  return view;
}

}  // namespace

// Such a run is not kept while another is recorded, or the two could exceed the memory limit.
bool isLarge(const std::shared_ptr<Run>& run) { return run && run->trace->bytes > 32U << 20U; }

void dropRun(Workbench& bench) {
  for (const Job job : {Job::Seek, Job::Search, Job::Profile}) bench.abandon(job);
  bench.run.reset();
}

void startRecording(Workbench& bench, std::uint32_t line, const Arrival& arrive) {
  const Sheet& sheet = bench.sheet;
  const Script script{sheet.name, sheet.editor.bytes(),
                      sheet.isTrace ? "" : sheet.file.parent_path()};
  const Topic topic = bench.topic;
  bench.options.topics = {};
  bench.options.topics.add(topic);
  std::vector sides{std::pair{script, bench.options}};
  if (const std::optional<Rival>& rival = bench.rival) {
    RunOptions& options = sides.emplace_back(rival->script.value_or(script), bench.options).second;
    options.version = rival->version.value_or(options.version);
    options.trusted = options.trusted && !rival->script;
  }
  for (auto& side : sides) side.second.limits.traces = convert<std::uint32_t>(sides.size());
  if (isLarge(bench.run)) dropRun(bench);
  bench.start(Job::Load, bench.text["window.recording"], [=, &bench](Task& task) -> Task::Finish {
    const RunWatcher watcher{.onProgress = [&](Step step) { task.steps = step.number; },
                             .stop = task.stopToken()};
    std::vector<SharedTrace> traces;
    for (const auto& side : sides) {
      const Result<SharedTrace> trace = record(side.first, side.second, watcher);
      if (!trace) return [&bench, trace] { bench.report(trace.failure()); };
      traces.push_back(freedInBackground(*trace));
    }
    // A stopped recording is still shown. Half a comparison would mislead, so Stop drops that.
    const std::stop_token stop = watcher.stop.stop_requested() ? task.abandonToken() : watcher.stop;
    auto run = freedInBackground(std::make_shared<Run>(traces, topic, stop));
    const bool dropsRival = traces.size() > 1 && stop.stop_requested();
    if (dropsRival)
      run = freedInBackground(std::make_shared<Run>(std::vector{traces.front()}, topic));
    run->script = script.text;
    const EventReader& events = run->playback.lead().events();
    const auto onLine =
        line > 0 ? nextStepOnLine(events, {topic}, {mainSource, line}, {}, task.abandonToken())
                 : std::nullopt;
    return [=, &bench] {
      if (dropsRival) bench.rival.reset();
      arrive(run, onLine);
    };
  });
}

void showRun(Workbench& bench, std::shared_ptr<Run> run) {
  bench.abandon(Job::Seek);
  bench.abandon(Job::Search);
  bench.run = std::move(run);
  bench.run->playback.showsLibrary = bench.showsLibrary;
  bench.topic = bench.run->playback.topic();
  if (bench.focus == Focus::Answer) bench.focus = Focus::Picture;
  bench.retell();
  watchForQuestions(bench);
}

void runScript(Workbench& bench, Landing landing) {
  const bool keepsPlace = landing == Landing::SamePlace && !bench.predicting;
  const std::optional<FormerPlace> old =
      keepsPlace && bench.run ? std::optional{FormerPlace{*bench.run}} : std::nullopt;
  const Site* site = old ? bench.run->playback.lead().site() : nullptr;
  const std::uint32_t line = site != nullptr && site->source == mainSource ? site->line : 0;
  startRecording(bench, line, [&bench, old](const auto& run, std::optional<Step> onLine) {
    const std::shared_ptr<Run> replaced = bench.run;
    showRun(bench, run);
    if (old) returnToPlace(*old, *run, onLine);
  });
}

void chooseVersion(Workbench& bench, LuaVersion version) {
  if (const Result<std::string>& release = bench.releases[ordinal(version)]; !release) {
    return bench.report(release.failure());
  }
  if (bench.rival && bench.rival->version == version) bench.rival->version = bench.options.version;
  bench.settings.version = bench.options.version = version;
  runScript(bench, Landing::SamePlace);
}

void compareWith(Workbench& bench, std::optional<Rival> rival) {
  bench.rival = std::move(rival);
  if (bench.rival) {
    setPredicting(bench, false);
    bench.tab = Tab::Tables;
    if (!canBeCompared(bench.topic)) bench.topic = Topic::Tables;
  }
  runScript(bench, Landing::SamePlace);
}

void runInConsole(Workbench& bench, const std::string& typed) {
  const std::string statement = statementFor(typed);
  if (statement.empty()) return;
  // The line's work may all happen inside a function, on other lines.
  const bool extendsRun = bench.run && !bench.stale() && bench.topic == Topic::Tables &&
                          bench.run->trace->info.topics == Topics{};
  const std::optional<Step> endBefore =
      extendsRun ? std::optional{bench.run->trace->lastStep()} : std::nullopt;
  const std::uint32_t line = appendStatement(bench.sheet.editor.buffer, statement);
  bench.notice.reset();
  startRecording(bench, line, [=, &bench](const auto& run, std::optional<Step> first) {
    if (!first && run->trace->outcome.ending != Ending::Finished) {
      takeBackConsoleLine(bench, typed, *run);
      if (!bench.run) showRun(bench, run);
      return;
    }
    Playback& playback = run->playback;
    if (endBefore) {
      const auto fresh = playback.lead().events().nextShown({}, *endBefore);
      if (fresh) first = std::min(*fresh, first.value_or(*fresh));
    }
    playback.seek(first ? first->previous() : run->trace->lastStep());
    showRun(bench, run);

    if (bench.tab == Tab::Profile) bench.tab = Tab::Tables;
    if (!first) return;
    playback.seek(*first, Motion::Forward);
    if (!playback.atEnd() && !run->asking()) playback.play();
  });
}

void setPredicting(Workbench& bench, bool on) {
  bench.predicting = on;
  if (bench.focus == Focus::Answer) bench.focus = Focus::Picture;
  if (on && bench.tab == Tab::Profile) bench.tab = Tab::Tables;
  if (on) chooseTopic(bench, Topic::Tables);
  if (on && bench.rival) return compareWith(bench, std::nullopt);
  if (!bench.run) return;
  if (on && bench.run->playback.atEnd()) bench.run->playback.toEnd(Direction::Backward);
  watchForQuestions(bench);
}

std::optional<std::size_t> typedChoice(const Workbench& bench) {
  const std::vector<std::string>& choices = bench.run->predictor->question().choices;
  const auto found = std::find(choices.begin(), choices.end(), bench.answerField.bytes());
  if (found == choices.end()) return std::nullopt;
  return convert<std::size_t>(found - choices.begin());
}

void answer(Workbench& bench, std::optional<Verdict> verdict) {
  if (!bench.run->predictor->answer(verdict)) {
    bench.notice = Notice{bench.run->predictor->question().inputHint};
    return;
  }
  bench.answerField.setText("");
  bench.notice.reset();
  bench.focus = Focus::Picture;
  bench.run->playback.seek(bench.run->playback.step(), Motion::Forward);
}

void goToLine(Workbench& bench, SourceId source, std::uint32_t line, IfNone ifNone) {
  bench.start(
      Job::Seek, bench.text["window.seeking"],
      [=, &bench, trace = bench.run->trace, from = bench.run->playback.step(),
       filter = StepFilter{bench.run->playback.topic(),
                           {},
                           bench.showsLibrary ? LibraryTables::Shown : LibraryTables::Hidden}](
          Task& task) {
        const auto step =
            nextStepOnLine(EventReader{trace}, filter, {source, line}, from, task.stopToken());
        return [=, &bench] {
          if (step) return bench.run->playback.seek(*step, Motion::Forward);
          if (ifNone == IfNone::Stay) return;
          bench.notice = Notice{bench.text("window.line_has_no_steps", fmt::arg("line", line))};
        };
      });
}

void goToStop(Workbench& bench, Direction direction) {
  Playback& playback = bench.run->playback;
  const std::vector<Step>& stops = playback.pauses;
  const auto [here, after] = std::equal_range(stops.begin(), stops.end(), playback.step());
  const bool onwards = direction == Direction::Forward;
  const bool uncovers = onwards && bench.run->questionHidesStop();
  bench.run->questionAt = bench.run->answerAt = {};
  if (uncovers) return;
  if (onwards ? after == stops.end() : here == stops.begin()) {
    const Step from = playback.step();
    playback.toEnd(direction);
    (onwards ? bench.run->answerAt : bench.run->questionAt) = onwards ? from : playback.step();
    return;
  }
  const Step stop = onwards ? *after : *std::prev(here);
  for (const Difference& difference : bench.run->differences) {
    if (difference.steps.front() == stop) return playback.show(difference.steps);
  }
  playback.seek(stop, Motion::Forward);
}

void showTable(Workbench& bench, TableId table) {
  chooseTopic(bench, Topic::Tables);
  Playback& playback = bench.run->playback;
  const TableInfo& info = bench.run->trace->table(table);
  if (!playback.lead().replay().table(table)) {
    if (info.created == Step{}) {
      bench.notice = Notice{bench.text["window.table_unread"]};
      return;
    }
    if (info.library) playback.showsLibrary = bench.showsLibrary = true;
    playback.seek(info.created);
  }
  playback.pause();
  if (!bench.run->asking()) playback.lead().choose(table);
}

void showMatch(Workbench& bench) {
  Run& run = *bench.run;
  if (run.chosenMatch >= run.matches.size()) return;
  run.found = run.matches[run.chosenMatch];
  showTable(bench, run.found->table);
  run.foundAt = run.playback.step();
  run.foundIsInView = false;
  bench.focus = Focus::Picture;
}

void startProfile(Workbench& bench, TableId plotted) {
  bench.start(Job::Profile, bench.text["window.profiling"],
              [&bench, plotted, trace = bench.run->trace, text = bench.text](Task& task) {
                return [&bench, view = viewOf(trace, text, plotted, task.stopToken())] {
                  std::optional<ProfileView>& shown = bench.run->profile;
                  if (!shown) shown = view;
                  shown->history = view.history;
                  shown->plotted = view.plotted;
                };
              });
}

}  // namespace moonscope::window
