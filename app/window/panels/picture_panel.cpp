// The table: paints the scene, and lets the mouse pan, zoom, ask about slots and follow links.
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "app/scene/source/source_card.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/exploring.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/navigation.h"
#include "app/workbench/wording.h"
#include "core/explain/narration/story.h"

namespace moonscope::window {
namespace {

template <class Item>
const Item* itemAt(const std::vector<Item>& items, Point point) {
  for (const Item& item : items) {
    if (item.rect.contains(point)) return &item;
  }
  return nullptr;
}

void ring(const Ui& ui, Point origin, const Rect& rect, Color color, float width) {
  ui.painter(origin)(scene::Box{rect.inset(-3, -3), 9, {}, {color, width}});
}

void pointAtSlot(Ui& ui, Workbench& bench, std::size_t side, const scene::Target& target,
                 const Touch& touch) {
  Run& run = *bench.run();
  ui.point(Pointer::Hand);
  if (run.asking()) {
    if (touch.clicked) answer(bench, checkClick(run.predictor->question(), target.place));
    return;
  }
  const Replay& replay = run.playback.sides()[side].replay();
  const auto table = replay.table(target.table);
  if (!table || !table->has(target.place)) return;
  if (touch.clicked || touch.rightClicked) {
    // The first entry opens under the mouse, so a double click jumps.
    return openSlotMenu(bench, side, target.table, target.place, ui.mouse() - Point{20, 20});
  }
  const Story story = storyOf(replay, target.table, target.place, ui.text, bench.library());
  ui.tip(fmt::format("{}", fmt::join(story.lines, "\n")), story.title);
}

void useMouse(Ui& ui, Workbench& bench, std::size_t side, const scene::Scene& scene, Rect area) {
  Run& run = *bench.run();
  CameraRig& rig = run.rigs[side];
  const Touch touch = ui.touch(area);
  const Point mouse = ui.mouse() - area.corner();
  const float factor = std::pow(1.3F, touch.wheel);
  if (touch.wheel != 0 && !changeBreadth(run, factor)) rig.zoom(factor, mouse);
  if (touch.drag.x != 0 || touch.drag.y != 0) rig.pan(touch.drag);
  if (!touch.hovered || touch.held) return;
  if (showsGraph(run.playback.topic()))
    return pointAtObjects(ui, bench, scene, touch, area.corner());
  const scene::TableLink* link =
      run.asking() || touch.rightClicked ? nullptr : itemAt(scene.links, mouse);
  if (link != nullptr) {
    ui.point(Pointer::Hand);
    ring(ui, area.corner(), link->rect, ui.theme.accent, 1.2F);
    if (touch.clicked)
      side == 0 ? showTable(bench, link->table) : run.playback.sides()[side].choose(link->table);
  } else if (const scene::Target* target = itemAt(scene.targets, mouse)) {
    ring(ui, area.corner(), target->rect, faded(ui.theme.text, 0.5F), 1.2F);
    pointAtSlot(ui, bench, side, *target, touch);
  }
}

void drawCameraButton(Ui& ui, Workbench& bench, const CameraRig& rig, const scene::Scene& scene,
                      Rect area) {
  constexpr float mapped = 6;  // a table that needs this much zoom is too small to read
  if (rig.fitted() && !(scene.focus && scene.largestZoom > mapped)) return;
  const Command offer = rig.fitted() ? Command::ZoomToAction : Command::Fit;
  const std::string& label = ui.text[entryOf(offer).label];
  // Just under the table, beside the board's heading, so that it covers no cell.
  constexpr float rowHeight = 42;
  const float bottom = std::min(scene.viewport.bottom() + rowHeight, area.height);
  area = area.cutTop(bottom).inset(12, 6);
  const Rect place = area.cutRight(ui.buttonWidth(label), 8).cutBottom(buttonHeight);
  ui.layer("camera", place.inset(-4, -4), [&] {
    ui.fill(place.inset(-1.5F, -1.5F), ui.theme.accent, 8);
    if (ui.button(place, label, Look::Plain, hintFor(ui, offer))) perform(bench, offer);
  });
}

void drawEmptyPicture(Ui& ui, const Run& run, Rect area) {
  const bool failed = run.trace->outcome.ending != Ending::Finished;
  if (const Topic topic = run.playback.topic(); topic != Topic::Tables) {
    const std::string words =
        ui.text("window.topic_is_empty", fmt::arg("topic", topicName(ui.text, topic)));
    ui.label(area.inset(cardMargin, 0), words, sans(16, ui.theme.muted).aligned(Align::Centre));
    return;
  }
  if (run.playback.comparison() != nullptr && !run.playback.atEnd()) return;
  Rect middle = area.inset(cardMargin, 0).withHeight(64);
  ui.label(middle.cutTop(32), ui.text["window.no_steps"],
           bold(20, ui.theme.text).aligned(Align::Centre));
  ui.label(middle, ui.text(failed ? "window.no_steps_failed" : "window.no_steps_hint"),
           sans(16, ui.theme.muted).aligned(Align::Centre));
}

// What the search found, while the step stays the same.
std::optional<Place> foundPlace(const Run& run, const scene::Subject& subject) {
  if (!run.search.found || run.search.foundAt != run.playback.step() ||
      run.search.found->table != subject.table)
    return std::nullopt;
  return run.search.found->place;
}

void labelPointers(Workbench& bench, std::size_t side, scene::Subject& subject) {
  SourceReader& reader = bench.run()->readers[side];
  const Step step = bench.run()->playback.sides()[side].step();
  if (std::exchange(reader.pointedAt, step) != step) reader.previousPointers = reader.pointers;
  const std::optional<Result<SourceView>> source = bench.cSource(side);
  reader.pointers = source && *source ? scene::pointersOf(**source) : std::vector<scene::Pointer>{};
  subject.pointers = reader.pointers;
  subject.previousPointers = reader.previousPointers;
}

}  // namespace

void drawPicture(Ui& ui, Workbench& bench, std::size_t side, Rect area) {
  Run& run = *bench.run();
  const Cursor& cursor = run.playback.sides()[side];
  if (cursor.moment() == nullptr) return drawEmptyPicture(ui, run, area);
  scene::Subject subject{cursor.replay(),   cursor.pictured(),    cursor.picturedTable(),
                         cursor.progress(), scene::Showing::Step, cursor.fadingTable(),
                         cursor.topic};
  if (run.asking()) {
    subject.showing = scene::Showing::Question;
    subject.table = run.predictor->question().table;
  }
  // Nothing is being worked out there, and a question must not be given away.
  const bool atRest = run.playback.atEnd() || run.page() == Guide::Page::Question;
  const Step step = subject.moment->step;
  if (atRest) subject.moment = nullptr;
  if (showsGraph(cursor.topic) && run.page() == Guide::Page::Question)
    subject.showing = scene::Showing::Question;
  run.explorer.exploration.hidesFates = bench.mode().predicts();
  subject.exploration = &run.explorer.exploration;
  if (cursor.pictured() == cursor.moment()) labelPointers(bench, side, subject);
  CameraRig& rig = run.rigs[side];
  scene::View view{area.width, area.height, 1, rig.camera(), true, ui.leastText};
  const std::optional<Place> found = side == 0 ? foundPlace(run, subject) : std::nullopt;
  if (found && !std::exchange(run.search.foundIsInView, true)) {
    view.camera = scene::cameraOn(subject, view, *found);
    rig.cutTo(view.camera, subject.table, step);
  }
  const scene::Scene scene = scene::buildScene(
      subject, view, {ui.theme, ui.text, ui.glyphs(), &run.occupancies[side], &run.explorer.cache});
  run.explorer.targets = scene.objects;
  run.explorer.hasMore = scene.hasMore;
  rig.observe(scene, showsGraph(cursor.topic) ? TableId{} : subject.table, step);
  ui.layer(side == 0 ? "picture" : "other picture", area, [&] {
    ui.paint(scene.shapes, area.corner());
    for (const scene::Target& target : scene.targets) {
      if (target.place == found && target.table == subject.table)
        ring(ui, area.corner(), target.rect, ui.theme.active, 2.5F);
    }
    useMouse(ui, bench, side, scene, area);
    drawCameraButton(ui, bench, rig, scene, area);
  });
}

}  // namespace moonscope::window
