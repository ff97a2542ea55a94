// The transport buttons, and the run as a line with its rehashes, collisions and relocations.
#include <cmath>

#include "app/window/panels/panels.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/wording.h"
#include "core/text/words.h"

namespace moonscope::window {
namespace {

// The room that a mark needs: in one row with the other kinds, and in a lane of its own.
constexpr float markRoomInRow = 20;
constexpr float markRoomInLane = 9;
constexpr float legendSignWidth = 26;

struct MarkLook {
  Command command;
  Mechanism mechanism;
};

// By ordinal(Mark).
constexpr std::array markLooks{MarkLook{Command::NextRehash, Mechanism::Rehash},
                               MarkLook{Command::NextCollision, Mechanism::Collision},
                               MarkLook{Command::NextRelocation, Mechanism::Relocation}};

Color markColor(const Ui& ui, Mark mark) {
  return colorOf(ui.theme, markLooks.at(ordinal(mark)).mechanism);
}

void drawMark(const Ui& ui, Mark mark, Point at, float size) {
  const Color color = markColor(ui, mark);
  Painter painter = ui.painter(at);
  if (mark == Mark::Collision) {
    painter(scene::Box{around({}, size * 1.4F, size * 1.4F), size, color});
  } else if (mark == Mark::Relocation) {
    painter(scene::Triangle{{0, -size}, {size, size * 0.85F}, {-size, size * 0.85F}, color});
  } else {
    painter(scene::Triangle{{0, -size}, {size, 0.3F}, {-size, 0.3F}, color});
    painter(scene::Triangle{{0, size}, {size, -0.3F}, {-size, -0.3F}, color});
  }
}

void drawTransport(Ui& ui, Workbench& bench, Rect& row) {
  const bool playing = bench.run()->playback.playing();
  const auto key = [&](Command command, Look look) {
    const Rect place = row.cutLeft(42, 6);
    if (ui.button(place, "", look, hintFor(ui, command))) perform(bench, command);
    return ui.painter(place.centre());
  };
  const auto arrow = [&](Painter painter, float way) {
    painter(scene::Triangle{{-7 * way, -7}, {4.5F * way, 0}, {-7 * way, 7}, ui.theme.text});
    painter(scene::Box{around({6.5F * way, 0}, 3, 14), 0, ui.theme.text});
  };
  const auto chevron = [&](Painter painter, float way) {
    painter(scene::Line{{{-3 * way, -7}, {4 * way, 0}, {-3 * way, 7}}, {ui.theme.text, 2.4F}});
  };
  arrow(key(Command::ToStart, Look::Plain), -1);
  chevron(key(Command::StepBack, Look::Plain), -1);
  Painter play = key(Command::Play, Look::Chosen);
  if (playing) {
    for (const float left : {-7.0F, 2.0F}) play(scene::Box{{left, -8, 5, 16}, 0, ui.theme.panel});
  } else {
    play(scene::Triangle{{-5, -8.5F}, {8.5F, 0}, {-5, 8.5F}, ui.theme.panel});
  }
  chevron(key(Command::StepForward, Look::Plain), 1);
  arrow(key(Command::ToEnd, Look::Plain), 1);
  const Rect speed = row.cutLeft(54, 16);
  if (ui.button(speed, speedName(bench.settings().speed), Look::Quiet,
                hintFor(ui, Command::ChangeSpeed))) {
    openSpeedMenu(bench, speed.corner());
  }
}

std::span<const Step> between(std::span<const Step> steps, Step first, Step last) {
  return {std::lower_bound(steps.begin(), steps.end(), first),
          std::upper_bound(steps.begin(), steps.end(), std::max(last, first.previous()))};
}

// The view's steps along the line. Those on library tables count too: leaving them out for each
// of many marks would be slow.
class Axis {
 public:
  Axis(const Playback& playback, const TimelineRange& range) : playback_(playback), range_(range) {}

  static Step placeOf(const Playback& playback, Step step) {
    return {playback.lead().events().countShown(filterOf(playback), step)};
  }
  double shareOf(Step step) const { return range_.shareOf(placeOf(playback_, step)); }
  Step stepAt(double share) const {
    return playback_.lead().events().nthShown(filterOf(playback_), range_.stepAt(share).number);
  }

 private:
  static StepFilter filterOf(const Playback& playback) {
    return {.topic = playback.topic(), .library = LibraryTables::Shown};
  }

  const Playback& playback_;
  TimelineRange range_;
};

// Shaded by how many fall in each sliver.
void drawDensity(const Ui& ui, std::span<const Step> steps, const Axis& axis, Rect lane,
                 Color color) {
  constexpr float sliver = 3;
  const auto slivers = convert<int>(lane.width / sliver);
  Step first = axis.stepAt(0);
  for (int index = 0; index < slivers; ++index) {
    const Step last = axis.stepAt((index + 1.0) / slivers);
    const Rect place = lane.cutLeft(sliver);
    if (const auto count = convert<float>(between(steps, first, last).size()); count > 0) {
      const auto possible = convert<float>(last.number - first.number + 1);
      ui.fill(place, faded(color, 0.35F + 0.65F * std::sqrt(count / possible)));
    }
    first = last.next();
  }
}

// In one row while they fit, and then in a lane for each kind. Gives the mark under the mouse.
std::optional<Step> drawMarks(const Ui& ui, const Run& run, const Axis& axis, Rect area) {
  const auto inRange = [&](Mark mark) {
    return between(run.playback.marks(mark), axis.stepAt(0), axis.stepAt(1));
  };
  const auto fit = [&](std::size_t count, float each) {
    return convert<float>(count) * each <= area.width;
  };
  std::size_t total = 0;
  for (const Mark mark : allMarks) total += inRange(mark).size();
  const float laneHeight = area.height / allMarks.size();
  const bool oneRow = fit(total, markRoomInRow);
  std::optional<Step> pointed;
  for (const Mark mark : {Mark::Collision, Mark::Relocation, Mark::Rehash}) {
    const Rect lane = oneRow ? Rect{area}.cutBottom(16) : area.cutBottom(laneHeight);
    if (!fit(inRange(mark).size(), markRoomInLane)) {
      drawDensity(ui, inRange(mark), axis, lane.inset(0, 1), markColor(ui, mark));
      continue;
    }
    for (const Step step : inRange(mark)) {
      const Point at{lane.left + lane.width * convert<float>(axis.shareOf(step)), lane.centre().y};
      const bool hovered = around(at, 14, lane.height).contains(ui.mouse());
      if (hovered) pointed = step;
      drawMark(ui, mark, at, (oneRow ? 7 : 4.5F) + (hovered ? 1.5F : 0));
    }
  }
  return pointed;
}

Color pauseColor(const Ui& ui, const Run& run) {
  return run.differences.empty() ? ui.theme.good : ui.theme.bad;
}

void drawPause(const Ui& ui, const Run& run, Point at) {
  ui.fill(around(at, 4, 16), pauseColor(ui, run), 2);
}

void drawTrack(Ui& ui, Run& run, Rect area) {
  const Step step = run.playback.atEnd() ? run.trace->lastStep() : run.visibleStep();
  const Step end = Axis::placeOf(run.playback, run.trace->lastStep());
  if (!run.timeline.endsAt(end)) run.timeline = TimelineRange{end};
  const Step present = Axis::placeOf(run.playback, step);
  run.timeline.follow(present);
  // While predicting, the line ends at the present.
  const Axis axis{run.playback, run.predictor ? TimelineRange{present} : run.timeline};
  const Touch touch = ui.touch(area.inset(-10, 0));
  const std::optional<Step> pointedMark = drawMarks(ui, run, axis, area.cutTop(27, 4));
  const Rect track = area.cutTop(8);
  const auto xOf = [&](Step at) {
    return track.left + track.width * convert<float>(std::clamp(axis.shareOf(at), 0.0, 1.0));
  };
  ui.fill(track, ui.theme.raised, 4);
  ui.fill({track.left, track.top, xOf(step) - track.left, track.height},
          mix(ui.theme.raised, ui.theme.accent, 0.4F), 4);
  for (const Step pause : between(run.playback.pauses, axis.stepAt(0), axis.stepAt(1))) {
    drawPause(ui, run, {xOf(pause), track.centre().y});
  }
  ui.fill(around({xOf(step), track.centre().y}, 17, 17), ui.theme.text, 9);

  const double share = std::clamp((ui.mouse().x - track.left) / track.width, 0.0F, 1.0F);
  const Step pointed = pointedMark.value_or(axis.stepAt(share));
  if (touch.hovered && !touch.held)
    ui.tip(stepName(ui, std::max(run.playback.positionOf(pointed), 1U)));
  if (touch.pressed || (touch.drag.x != 0 && !run.predictor)) {
    run.playback.seek(pointed, touch.pressed && pointedMark ? Motion::Forward : Motion::None);
    if (share == 1 && run.playback.atLastEvent()) run.playback.toEnd(Direction::Forward);
  }
  if (touch.wheel != 0) run.timeline.zoom(std::pow(1.5, touch.wheel), share);
}

void drawLegend(Ui& ui, Workbench& bench, Rect row) {
  Run& run = *bench.run();

  if (run.playback.endOfLongResize() && !run.playback.playing() &&
      ui.buttonRight(row, ui.text["window.sweep"], Look::Plain, hintFor(ui, Command::Sweep))) {
    run.playback.sweep();
  }
  if (run.predictor) {
    ui.labelRight(row, score(ui.text, *run.predictor), ui.small, 8);
  } else if (run.timeline.zoomed()) {
    const auto positionAt = [&](double share) {
      return grouped(run.playback.positionOf(Axis{run.playback, run.timeline}.stepAt(share)));
    };
    const std::string range = ui.text("window.zoomed_range", fmt::arg("first", positionAt(0)),
                                      fmt::arg("last", positionAt(1)));
    const Rect place = row.cutRight(ui.width(range, ui.small) + 16, 8);
    if (ui.row(place).clicked) run.timeline = TimelineRange{run.trace->lastStep()};
    ui.label(place.inset(8, 0), range, ui.small.aligned(Align::Right));
  }
  if (!run.playback.pauses.empty() && !run.predictor) {
    const std::string& name =
        ui.text[run.differences.empty() ? "window.legend_stop" : "window.legend_difference"];
    const Pen pen = sans(14, pauseColor(ui, run));
    Rect place = row.cutLeft(std::min(ui.width(name, pen) + legendSignWidth + 8, row.width), 6);
    drawPause(ui, run, place.cutLeft(legendSignWidth).centre());
    ui.label(place, name, pen);
  }
  if (run.playback.topic() != Topic::Tables) return;
  for (const Mark mark : allMarks) {
    const MarkLook& look = markLooks.at(ordinal(mark));
    const Pen pen = sans(14, markColor(ui, mark));
    Rect place = row.cutLeft(ui.width(markName(ui.text, mark), pen) + legendSignWidth + 8, 6);
    if (row.width < -6) return;
    const Touch touch = ui.row(place);
    if (touch.hovered) ui.tip(hintFor(ui, look.command));
    if (touch.clicked) perform(bench, look.command);
    drawMark(ui, mark, place.cutLeft(legendSignWidth).centre(), 6.5F);
    ui.label(place, markName(ui.text, mark), pen);
  }
}

void drawPosition(Ui& ui, Workbench& bench, Rect area) {
  const Run& run = *bench.run();
  const std::string count = stepCount(ui.text, run);
  ui.label(area.cutTop(26), count,
           ui.shrunk(count, area.width, sans(16, ui.theme.text).aligned(Align::Right)));
  const Cursor& cursor = run.playback.lead();
  if (cursor.moment() == nullptr || run.playback.atEnd()) return;
  const Pen pen = mono(13, ui.theme.muted).aligned(Align::Right);
  const OperationSpan& operation = cursor.moment()->operation;
  std::string place = operation.table ? statementOf(cursor.events(), operation) : "";
  if (const Site* site = cursor.site(); site != nullptr && site->line != 0)
    place = lineName(ui, site->line) + (place.empty() ? "" : " · ") + place;
  ui.label(area.cutTop(22), place, pen);

  const std::string options = stepOptions(run, bench.script());
  const Touch touch = ui.row(area);
  ui.label(area, options, pen);
  if (touch.hovered) ui.tip(ui.text["window.step_options"]);
  if (!touch.clicked) return;
  bench.surroundings().clipboard.set(options);
  bench.tell("window.options_copied");
}

}  // namespace

void drawTimeline(Ui& ui, Workbench& bench, Rect area) {
  area = area.inset(16, 0);
  drawPosition(ui, bench, area.cutRight(std::min(area.width * 0.2F, 260.0F), 24).withHeight(70));
  Rect buttons = area.withHeight(40);
  drawTransport(ui, bench, buttons);
  area.cutLeft(buttons.left - area.left);
  area.cutTop(9);
  drawTrack(ui, *bench.run(), area.cutTop(50));
  drawLegend(ui, bench, area.cutTop(26).inset(-6, 0));
}

}  // namespace moonscope::window
