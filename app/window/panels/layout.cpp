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
constexpr float widthForSource = 560;
// What the script's panel needs for each column and line, and besides.
constexpr Point scriptCell{7.8F, 17};
constexpr Point aroundScript{52, 96};
// Shares of the room. A column that has been dragged may take more than one that has not.
constexpr float leastScriptShare = 0.35F;
constexpr float mostLeftShare = 0.25F;
constexpr float mostWideScriptShare = 0.34F;
constexpr float mostRightShare = 0.31F;
constexpr float mostSourceShare = 0.4F;
constexpr float mostDraggedShare = 0.5F;
// The sizes that the layouts are drawn for, and the least that they can do with.
constexpr Point windowSize{1600, 900};
constexpr Point smallestWindow{1040, 560};
constexpr Point slideSize{1024, 768};
constexpr Point smallestSlide{900, 640};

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

// Until its edges are dragged, the script's panel grows for the script as it last ran.
Point roomForScript(const Workbench& bench) {
  const TextExtent extent = bench.run() ? bench.run()->scriptExtent : TextExtent{};
  return aroundScript + Point{scriptCell.x * convert<float>(extent.columns),
                              scriptCell.y * convert<float>(extent.lines)};
}

void drawLeftColumn(Ui& ui, Workbench& bench, Rect area) {
  PanelSizes& sizes = bench.settings().panels;
  const float height = area.height;
  const float mostShare = 1 - leastListsHeight / height;
  float share = sizes.script;
  if (share == PanelSizes{}.script) share = std::max(share, roomForScript(bench).y / height);
  share = keptWithin(share, leastScriptShare, mostShare);
  drawScript(ui, bench, area.cutTop(height * share));
  const float drag = dragOf(ui, "script edge", area.cutTop(gutter), Pointer::Upright, sizes).y;
  if (drag != 0) sizes.script = keptWithin(share + drag / height, leastScriptShare, mostShare);
  ui.panel(area);
  if (bench.run()) drawLists(ui, bench, area);
}

void drawStage(Ui& ui, Workbench& bench, Rect area) {
  if (!bench.run()) return ui.panel(area);
  if (bench.mode().tab() == Tab::Profile) return drawProfile(ui, bench, area);
  if (bench.run()->playback.comparison() != nullptr) return drawComparison(ui, bench, area);
  PanelSizes& sizes = bench.settings().panels;
  const float widest = area.width * mostDraggedShare;
  float right = sizes.right;
  if (right == PanelSizes{}.right) {
    right = bench.settings().showsSource ? std::min(widthForSource, area.width * mostSourceShare)
                                         : std::min(right, area.width * mostRightShare);
  }
  right = keptWithin(right, narrowestRight, widest);
  drawNarration(ui, bench, area.cutRight(right));
  const float drag = dragOf(ui, "right edge", area.cutRight(gutter), Pointer::Sideways, sizes).x;
  if (drag != 0) sizes.right = keptWithin(right - drag, narrowestRight, widest);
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
  const float widest = area.width * mostDraggedShare;
  float left = sizes.left;
  if (left == PanelSizes{}.left) {
    left = keptWithin(roomForScript(bench).x, std::min(left, area.width * mostLeftShare),
                      area.width * mostWideScriptShare);
  }
  left = keptWithin(left, narrowestLeft, widest);
  drawLeftColumn(ui, bench, area.cutLeft(left));
  const float drag = dragOf(ui, "left edge", area.cutLeft(gutter), Pointer::Sideways, sizes).x;
  if (drag != 0) sizes.left = keptWithin(left + drag, narrowestLeft, widest);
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

std::string stepName(const Ui& ui, std::uint32_t position) {
  return ui.text("window.step", fmt::arg("step", grouped(position)));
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
    ui.leastText = leastSlideText;
    drawPresentation(ui, bench, ui.screen());
    // Menus are for the lecturer.
    if (!uncovered) ui.leastText = 0;
  } else {
    drawPanels(ui, bench);
  }
  drawOverlay(ui, bench.overlay());
}

}  // namespace moonscope::window
