// Where each panel goes.
#include "app/window/panels/panels.h"
#include "app/workbench/commands.h"

namespace moonscope::window {
namespace {

constexpr float gutter = 12;

// How far the gap between two panels is being dragged.
Point dragOf(Ui& ui, const char* name, Area gap, Pointer pointer, PanelSizes& sizes) {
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
  const float size = std::max(std::min(saved, most), least);
  if (drag != 0) saved = std::max(std::min(size + drag, most), least);
  return size;
}

void drawLeftColumn(Ui& ui, Workbench& bench, Area area) {
  PanelSizes& sizes = bench.settings.panels;
  const float height = area.height;
  drawScript(ui, bench, area.cutTop(height * resized(sizes.script, 0, 0.35F, 1 - 130 / height)));
  const float drag = dragOf(ui, "script edge", area.cutTop(gutter), Pointer::Upright, sizes).y;
  resized(sizes.script, drag / height, 0.35F, 1 - 130 / height);
  ui.panel(area);
  if (bench.run) drawLists(ui, bench, area);
}

void drawStage(Ui& ui, Workbench& bench, Area area) {
  if (bench.tab == Tab::Profile) return drawProfile(ui, bench, area);
  if (bench.run->playback.comparison() != nullptr) return drawComparison(ui, bench, area);
  PanelSizes& sizes = bench.settings.panels;
  const float widest = area.width * (sizes.right == PanelSizes{}.right ? 0.31F : 0.5F);
  drawNarration(ui, bench, area.cutRight(resized(sizes.right, 0, 220, widest)));
  const float drag = dragOf(ui, "right edge", area.cutRight(gutter), Pointer::Sideways, sizes).x;
  resized(sizes.right, -drag, 220, widest);
  if (bench.lesson() != nullptr) drawLesson(ui, bench, area);
  ui.panel(area);
  drawTopics(ui, bench, area.cutTop(32));
  area.cutBottom(6);
  drawPicture(ui, bench, 0, area);
}

void drawPanels(Ui& ui, Workbench& bench) {
  Area area = ui.screen();
  drawToolbar(ui, bench, area.cutTop(52));
  area = area.inset(gutter, gutter);
  const Area timeline = area.cutBottom(92, gutter);
  ui.panel(timeline);
  if (bench.run) drawTimeline(ui, bench, timeline);

  PanelSizes& sizes = bench.settings.panels;
  const float widest = area.width * (sizes.left == PanelSizes{}.left ? 0.25F : 0.5F);
  drawLeftColumn(ui, bench, area.cutLeft(resized(sizes.left, 0, 230, widest)));
  const float drag = dragOf(ui, "left edge", area.cutLeft(gutter), Pointer::Sideways, sizes).x;
  resized(sizes.left, drag, 230, widest);
  if (bench.run) {
    drawStage(ui, bench, area);
  } else {
    ui.panel(area);
  }
  drawNotices(ui, bench, area);
}

}  // namespace

float densityFor(const Workbench& bench, Point pixels, float screenDensity) {
  const auto toShow = [&](float across, float down) {
    return std::min(pixels.x / across, pixels.y / down);
  };
  const float textSize = bench.settings.textSize;
  if (bench.presenting && bench.run)
    return std::min(toShow(1280, 720) * textSize, toShow(800, 540));
  const float natural = std::clamp(toShow(1600, 900), 0.85F * screenDensity, 1.2F * screenDensity);
  return std::min(natural * textSize, toShow(1040, 560));
}

std::string hintFor(const Ui& ui, std::string_view command) {
  return fmt::format("{}  ·  {}", ui.text[command], keyHint(command));
}

void drawWindow(Ui& ui, Workbench& bench) {
  // A field that is pressed takes the keys back as it is drawn.
  const bool uncovered = std::holds_alternative<std::monostate>(bench.overlay);
  const bool typing = bench.focus == Focus::Script || bench.focus == Focus::Console;
  if (ui.anyPress() && uncovered && typing) bench.focus = Focus::Picture;
  if (bench.presenting && bench.run) {
    drawPresentation(ui, bench, ui.screen());
    drawNotices(ui, bench, ui.screen());
  } else {
    drawPanels(ui, bench);
  }
  drawOverlay(ui, bench);
}

}  // namespace moonscope::window
