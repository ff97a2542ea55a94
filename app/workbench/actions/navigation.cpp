#include "app/workbench/actions/navigation.h"

#include <algorithm>
#include <cmath>

#include "app/workbench/actions/modes.h"
#include "core/player/step_search.h"

namespace moonscope::window {
namespace {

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

void goToLine(Workbench& bench, SourceId source, std::uint32_t line, IfNone ifNone) {
  const Playback& playback = bench.run()->playback;
  const auto seek = [=, &bench, trace = bench.run()->trace, from = playback.step(),
                     filter = playback.filter()](Task& task) {
    const auto step =
        nextStepOnLine(EventReader{trace}, filter, {source, line}, from, task.stopToken());
    return [=, &bench] {
      if (step) return bench.run()->playback.seek(*step, Motion::Forward);
      if (ifNone == IfNone::Stay) return;
      bench.tell("window.line_has_no_steps", fmt::arg("line", line));
    };
  };
  bench.tasks().start(TaskKind::Seek, bench.text()["window.seeking"], seek);
}

void goToStop(Workbench& bench, Direction direction) {
  Playback& playback = bench.run()->playback;
  if (bench.run()->guide.route.isOpen) return bench.run()->guide.turn(playback, direction);
  const std::vector<Step>& stops = playback.pauses;
  const auto [here, after] = std::equal_range(stops.begin(), stops.end(), playback.step());
  const bool onwards = direction == Direction::Forward;
  if (onwards ? after == stops.end() : here == stops.begin()) return playback.toEnd(direction);
  const Step stop = onwards ? *after : *std::prev(here);
  for (const Difference& difference : bench.run()->differences) {
    if (difference.steps.front() == stop) return playback.show(difference.steps);
  }
  playback.seek(stop, Motion::Forward);
}

void showTable(Workbench& bench, TableId table) {
  chooseTopic(bench, Topic::Tables);
  Playback& playback = bench.run()->playback;
  const TableInfo& info = bench.run()->trace->table(table);
  if (!playback.lead().replay().table(table)) {
    if (info.created == Step{}) return bench.tell("window.table_unread");
    if (info.library) bench.showLibrary(LibraryTables::Shown);
    playback.seek(info.created);
  }
  playback.pause();
  if (!bench.run()->asking()) playback.lead().choose(table);
}

void showMatch(Workbench& bench) {
  Run& run = *bench.run();
  if (run.search.chosen >= run.search.matches.size()) return;
  run.search.found = run.search.matches[run.search.chosen];
  showTable(bench, run.search.found->table);
  run.search.foundAt = run.playback.step();
  run.search.foundIsInView = false;
  bench.keyboard().giveTo(Focus::Picture);
}

void startProfile(Workbench& bench, TableId plotted) {
  bench.tasks().start(
      TaskKind::Profile, bench.text()["window.profiling"],
      [&bench, plotted, trace = bench.run()->trace, text = bench.text()](Task& task) {
        return [&bench, view = viewOf(trace, text, plotted, task.stopToken())] {
          std::optional<ProfileView>& shown = bench.run()->profile;
          if (!shown) shown = view;
          shown->history = view.history;
          shown->plotted = view.plotted;
        };
      });
}

void goToEvidence(Workbench& bench, Step step) {
  bench.showTab(Tab::Tables);
  if (step == Step{}) return;
  Playback& playback = bench.run()->playback;
  const TableId table = playback.lead().events().at(step).operation.table;
  if (bench.run()->trace->table(table).library) bench.showLibrary(LibraryTables::Shown);
  playback.seek(step, Motion::Forward);
}

}  // namespace moonscope::window
