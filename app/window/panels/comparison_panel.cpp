// Two runs side by side, under what first sets them apart.
#include "app/window/panels/output_rows.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

constexpr float differenceHeight = 94;
constexpr float topicsRowHeight = 36;
constexpr float sideHeaderHeight = 34;
constexpr float sideSourceShare = 0.3F;
constexpr float sideCaptionLines = 4;

// The last one reached, or else the first.
const Difference* differenceToTell(const Run& run) {
  const Difference* told = nullptr;
  for (const Difference& difference : run.differences) {
    if (told == nullptr || difference.steps.front() <= run.playback.step()) told = &difference;
  }
  return told;
}

void drawDifference(Ui& ui, Workbench& bench, Rect area) {
  Run& run = *bench.run();
  const Difference* told = differenceToTell(run);
  const bool here = told != nullptr && told == run.differenceHere();
  ui.fill(area, mix(ui.theme.panel, here ? ui.theme.bad : ui.theme.accent, here ? 0.12F : 0.05F),
          panelRadius);
  area = area.inset(cardMargin, 8);
  Rect row = area.cutTop(buttonHeight, 4);
  row.width += 10;
  if (ui.closeButton(row.cutRight(buttonHeight, 6).withHeight(buttonHeight))) stopComparing(bench);
  Rect buttons = row.withHeight(buttonHeight);
  for (std::size_t index = run.differences.size(); index-- > 0;) {
    const Difference& difference = run.differences[index];
    const std::string& name =
        ui.text[index == 0 ? "window.first_difference" : "window.visible_difference"];
    if (ui.buttonRight(buttons, name,
                       &difference == run.differenceHere() ? Look::Halt : Look::Plain,
                       hintFor(ui, Command::GoToStop))) {
      run.playback.show(difference.steps);
    }
  }
  row.width = buttons.width;
  ui.label(row, told != nullptr ? told->title : ui.text["window.no_difference"],
           bold(17, here ? ui.theme.bad : ui.theme.text));
  const std::string output = run.playback.comparison()->outputVerdict(ui.text);
  ui.squeeze(area, told != nullptr && !told->why.empty() ? told->why + " " + output : output,
             sans(15, ui.theme.text));
}

// At a difference, what sets the side apart; else its step. A slide has words enough in the reason.
Narration captionOf(const Ui& ui, const Workbench& bench, std::size_t side) {
  const Difference* told = bench.run()->differenceHere();
  if (told == nullptr) return narrationAt(ui.text, bench.run()->playback, side);
  return {.body = bench.presenting() && !told->why.empty() ? "" : told->sides.at(side)};
}

// Its latest lines, side by side.
void drawSideOutput(Ui& ui, std::string_view printed, Rect row) {
  constexpr std::size_t mostLines = 12;
  constexpr float gap = 10;
  const Pen pen = ui.legible(mono(14, ui.theme.text));
  ui.labelLeft(row, ui.text["window.output"], ui.note, gap);
  std::vector<OutputRow> lines = lastRowsOf(ui, printed, row.width, pen.size, mostLines);
  auto first = lines.end();
  for (float room = row.width; first != lines.begin(); --first) {
    room -= ui.width(std::prev(first)->words, pen) + 2 * gap;
    if (room < -2 * gap) break;
  }
  for (auto line = first; line != lines.end(); ++line) {
    if (line != first) ui.rule(row.cutLeft(1, gap - 1).inset(0, 4));
    ui.labelLeft(row, line->words, pen, gap);
  }
}

void drawSide(Ui& ui, Workbench& bench, std::size_t side, Rect area, float captionHeight) {
  const Run& run = *bench.run();
  const Cursor& cursor = run.playback.sides()[side];
  const bool differs = run.differenceHere() != nullptr;
  ui.frame(area, ui.theme.panel, differs ? faded(ui.theme.bad, 0.7F) : Color{}, panelRadius);
  Rect header = area.cutTop(sideHeaderHeight).inset(cardMargin, 0).moved({0, 4});
  const std::uint32_t position = cursor.events().countShown(run.playback.filter(), cursor.step());
  ui.labelRight(header, stepName(ui, position + (run.playback.atEnd() ? 1 : 0)), ui.note, 12);
  ui.label(header, run.playback.comparison()->name(side), bold(16, ui.theme.accent));
  if (!cursor.trace().outputText.empty()) {
    const Rect row = area.cutBottom(lineHeight(ui.legible(ui.body)) + 4);
    drawSideOutput(ui, run.printedBy(side), row.inset(cardMargin, 2));
  }
  Rect caption = area.cutBottom(captionHeight).inset(cardMargin, 0);
  drawPicture(ui, bench, side, area.inset(2, 0));
  ui.rule(caption.cutTop(1, 4));
  const std::optional<Result<SourceView>> source = bench.cSource(side);
  if (source && *source)
    return drawSource(ui, *bench.run(), side, **source, caption.inset(2 - cardMargin, 0),
                      std::max(ui.leastText, 13.0F));
  Narration told = captionOf(ui, bench, side);
  if (source) told.body = source->failure().message;
  ui.paragraph(caption, told.title, bold(16, colorOf(ui.theme, told.mechanism)));
  ui.squeeze(caption, told.body, sans(15, ui.theme.text));
}

}  // namespace

void drawComparison(Ui& ui, Workbench& bench, Rect area) {
  if (bench.run()->playback.topic() == Topic::Tables) {
    drawDifference(ui, bench, area.cutTop(differenceHeight, gutter));
  } else {
    Rect row = area.cutTop(topicsRowHeight, gutter);
    ui.panel(row);
    if (ui.closeButton(row.cutRight(row.height).inset(3, 3))) stopComparing(bench);
    drawTopics(ui, bench, row);
  }
  drawSides(ui, bench, area);
}

void drawSides(Ui& ui, Workbench& bench, Rect area) {
  if (bench.run()->playback.topic() == Topic::Stack) return drawPairedListings(ui, bench, area);
  const float across = (area.width - gutter) / 2;
  // The captions keep their height from step to step, unless the words need more.
  const float words = across - 2 * cardMargin;
  const bool bare = bench.presenting() && bench.run()->differenceHere() != nullptr;
  float down = bare ? 0 : sideCaptionLines * lineHeight(ui.legible(ui.body));
  for (const std::size_t side : {0U, 1U}) {
    const Narration told = captionOf(ui, bench, side);
    down = std::max(
        down, ui.height(told.title, words, bold(16, {})) + ui.height(told.body, words, ui.body));
  }
  if (bench.settings().showsSource) down = std::max(down, area.height * sideSourceShare);
  down = std::min(down + 10, area.height / 2);
  drawSide(ui, bench, 0, area.cutLeft(across, gutter), down);
  drawSide(ui, bench, 1, area, down);
}

}  // namespace moonscope::window
