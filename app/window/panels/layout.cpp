// Where each panel goes.
#include "app/window/panels/panels.h"

namespace moonscope::window {
namespace {

// In points.
constexpr float toolbarHeight = 52;
constexpr float timelineHeight = 92;
constexpr float topicsHeight = 32;
constexpr float leastListsHeight = 130;
constexpr float narrowestLeft = 230;
constexpr float narrowestRight = 220;
// Shares of the room. A column that has been dragged may take more than one that has not.
constexpr float leastScriptShare = 0.35F;
constexpr float mostLeftShare = 0.25F;
constexpr float mostRightShare = 0.31F;
constexpr float mostDraggedShare = 0.5F;
// The sizes that the layouts are drawn for, and the least that they can do with.
constexpr Point windowSize{1600, 900};
constexpr Point smallestWindow{1040, 560};
constexpr Point slideSize{1280, 720};
constexpr Point smallestSlide{800, 540};

// How far the gap between two panels is being dragged.
Point dragOf(Ui& ui, const char* name, Rect gap, Pointer pointer, PanelSizes& sizes) {
  const Touch touch = ui.touch(gap, name);
  if (touch.hovered || touch.held) {
    ui.point(pointer);
    ui.fill(gap.inset(gutter / 2 - 1.5F, gutter / 2 - 1.5F), faded(ui.theme.accent, 0.6F), 1.5F);
  }
  if (touch.doubleClicked) sizes = {};
  return touch.drag;
}

// The saved size stays as it is unless it is dragged, so a small window does not spoil it.
float resized(float& saved, float drag, float least, float most) {
  const float size = keptWithin(saved, least, most);
  if (drag != 0) saved = keptWithin(size + drag, least, most);
  return size;
}

void drawLeftColumn(Ui& ui, Workbench& bench, Rect area) {
  PanelSizes& sizes = bench.settings().panels;
  const float height = area.height;
  const float mostShare = 1 - leastListsHeight / height;
  drawScript(ui, bench,
             area.cutTop(height * resized(sizes.script, 0, leastScriptShare, mostShare)));
  const float drag = dragOf(ui, "script edge", area.cutTop(gutter), Pointer::Upright, sizes).y;
  resized(sizes.script, drag / height, leastScriptShare, mostShare);
  ui.panel(area);
  if (bench.run()) drawLists(ui, bench, area);
}

void drawStage(Ui& ui, Workbench& bench, Rect area) {
  if (!bench.run()) return ui.panel(area);
  if (bench.mode().tab() == Tab::Profile) return drawProfile(ui, bench, area);
  if (bench.run()->playback.comparison() != nullptr) return drawComparison(ui, bench, area);
  PanelSizes& sizes = bench.settings().panels;
  const float widest =
      area.width * (sizes.right == PanelSizes{}.right ? mostRightShare : mostDraggedShare);
  drawNarration(ui, bench, area.cutRight(resized(sizes.right, 0, narrowestRight, widest)));
  const float drag = dragOf(ui, "right edge", area.cutRight(gutter), Pointer::Sideways, sizes).x;
  resized(sizes.right, -drag, narrowestRight, widest);
  if (bench.lesson() != nullptr) drawLesson(ui, bench, area);
  ui.panel(area);
  drawTopics(ui, bench, area.cutTop(topicsHeight));
  area.cutBottom(6);
  drawPicture(ui, bench, 0, area);
}

void drawPanels(Ui& ui, Workbench& bench) {
  Rect area = ui.screen();
  drawToolbar(ui, bench, area.cutTop(toolbarHeight));
  area = area.inset(gutter, gutter);
  const Rect timeline = area.cutBottom(timelineHeight, gutter);
  ui.panel(timeline);
  if (bench.run()) drawTimeline(ui, bench, timeline);

  PanelSizes& sizes = bench.settings().panels;
  const float widest =
      area.width * (sizes.left == PanelSizes{}.left ? mostLeftShare : mostDraggedShare);
  drawLeftColumn(ui, bench, area.cutLeft(resized(sizes.left, 0, narrowestLeft, widest)));
  const float drag = dragOf(ui, "left edge", area.cutLeft(gutter), Pointer::Sideways, sizes).x;
  resized(sizes.left, drag, narrowestLeft, widest);
  drawStage(ui, bench, area);
  drawNotices(ui, bench.notices(), bench.tasks(), area);
}

}  // namespace

float densityFor(const Workbench& bench, Point pixels, float screenDensity) {
  const auto toShow = [&](Point size) { return std::min(pixels.x / size.x, pixels.y / size.y); };
  const float textSize = bench.settings().textSize;
  if (bench.presenting() && bench.run())
    return std::min(toShow(slideSize) * textSize, toShow(smallestSlide));
  const float natural = std::clamp(toShow(windowSize), 0.85F * screenDensity, 1.2F * screenDensity);
  return std::min(natural * textSize, toShow(smallestWindow));
}

std::string hintFor(const Ui& ui, Command command) {
  return fmt::format("{}  ·  {}", ui.text[entryOf(command).label], keyHint(command));
}

std::string stepName(const Ui& ui, Step step) {
  return ui.text("window.step", fmt::arg("step", grouped(step.number)));
}

std::string lineName(const Ui& ui, std::uint32_t line) {
  if (line == 0) return ui.text["words.no_line"];
  return ui.text("window.line", fmt::arg("line", line));
}

void drawWindow(Ui& ui, Workbench& bench) {
  // A field that is pressed takes the keys back as it is drawn.
  const bool uncovered = std::holds_alternative<std::monostate>(bench.overlay());
  const bool typing =
      bench.keyboard().focus() == Focus::Script || bench.keyboard().focus() == Focus::Console;
  if (ui.anyPress() && uncovered && typing) bench.keyboard().stopTyping();
  if (bench.presenting() && bench.run()) {
    drawPresentation(ui, bench, ui.screen());
    drawNotices(ui, bench.notices(), bench.tasks(), ui.screen());
  } else {
    drawPanels(ui, bench);
  }
  drawOverlay(ui, bench.overlay());
}

}  // namespace moonscope::window
