// Two runs side by side, under what first sets them apart.
#include "app/window/panels/panels.h"
#include "app/workbench/actions/modes.h"

namespace moonscope::window {
namespace {

constexpr float differenceHeight = 94;
constexpr float topicsRowHeight = 36;
constexpr float sideHeaderHeight = 34;
constexpr float sideCaptionHeight = 104;

bool isAt(const Run& run, const Difference& difference) {
  const std::vector<Cursor>& sides = run.playback.sides();
  return difference.steps == Steps{sides[0].step(), sides[1].step()};
}

// The last one reached, or else the first.
const Difference* differenceToTell(const Run& run) {
  const Difference* told = nullptr;
  for (const Difference& difference : run.differences) {
    if (told == nullptr || difference.steps.front() <= run.playback.step()) told = &difference;
  }
  return told;
}

void drawDifference(Ui& ui, Workbench& bench, Rect area, float scale) {
  Run& run = *bench.run();
  const Difference* told = differenceToTell(run);
  const bool here = told != nullptr && isAt(run, *told);
  ui.fill(area, mix(ui.theme.panel, here ? ui.theme.bad : ui.theme.accent, here ? 0.12F : 0.05F),
          panelRadius);
  area = area.inset(cardMargin, 8);
  Rect row = area.cutTop(buttonHeight * scale, 4);
  row.width += 10;
  if (ui.closeButton(row.cutRight(buttonHeight, 6).withHeight(buttonHeight))) stopComparing(bench);
  Rect buttons = row.withHeight(buttonHeight);
  for (std::size_t index = run.differences.size(); index-- > 0;) {
    const Difference& difference = run.differences[index];
    const std::string& name =
        ui.text[index == 0 ? "window.first_difference" : "window.visible_difference"];
    if (ui.buttonRight(buttons, name, isAt(run, difference) ? Look::Halt : Look::Plain,
                       hintFor(ui, Command::GoToStop))) {
      run.playback.show(difference.steps);
    }
  }
  row.width = buttons.width;
  ui.label(row, told != nullptr ? told->title : ui.text["window.no_difference"],
           bold(17 * scale, here ? ui.theme.bad : ui.theme.text));
  const std::string output = run.playback.comparison()->outputVerdict(ui.text);
  ui.squeeze(area, told != nullptr && !told->why.empty() ? told->why + " " + output : output,
             sans(15 * scale, ui.theme.text));
}

void drawSide(Ui& ui, Workbench& bench, std::size_t side, Rect area, float scale) {
  const Run& run = *bench.run();
  const Cursor& cursor = run.playback.sides()[side];
  const Difference* told = differenceToTell(run);
  const bool differs = told != nullptr && isAt(run, *told);
  ui.frame(area, ui.theme.panel, differs ? faded(ui.theme.bad, 0.7F) : Color{}, panelRadius);
  Rect header = area.cutTop(sideHeaderHeight * scale).inset(cardMargin, 0).moved({0, 4});
  ui.labelLeft(header, run.playback.comparison()->name(side), bold(16 * scale, ui.theme.accent),
               12);
  Rect caption = area.cutBottom(sideCaptionHeight * scale).inset(cardMargin, 6);
  drawPicture(ui, bench, side, area.inset(2, 0), std::min(scale, 1.1F));
  if (cursor.moment() == nullptr) return;

  const Narration narration =
      narrate(*cursor.moment(), cursor.events(), ui.text, Detail::WordsOnly);
  ui.labelRight(header, stepName(ui, cursor.step()), sans(14 * scale, ui.theme.muted));
  ui.rule(caption.cutTop(1, 4));
  if (differs) return ui.squeeze(caption, told->sides.at(side), sans(16 * scale, ui.theme.text));
  const Color color = colorOf(ui.theme, narration.mechanism);
  ui.label(caption.cutTop(24 * scale), narration.title, bold(16 * scale, color));
  ui.squeeze(caption, narration.body, sans(15 * scale, ui.theme.text));
}

}  // namespace

void drawComparison(Ui& ui, Workbench& bench, Rect area, float scale) {
  if (bench.run()->playback.topic() == Topic::Tables) {
    drawDifference(ui, bench, area.cutTop(differenceHeight * scale, gutter), scale);
  } else {
    Rect row = area.cutTop(topicsRowHeight, gutter);
    ui.panel(row);
    if (ui.closeButton(row.cutRight(row.height).inset(3, 3))) stopComparing(bench);
    drawTopics(ui, bench, row);
  }
  drawSide(ui, bench, 0, area.cutLeft((area.width - gutter) / 2, gutter), scale);
  drawSide(ui, bench, 1, area, scale);
}

}  // namespace moonscope::window
