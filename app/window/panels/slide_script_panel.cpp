// On a slide: the script around its lit line, the latest output or the console's result, and the
// C source.
#include <algorithm>

#include "app/scene/source/source_card.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/console_run.h"
#include "app/workbench/wording.h"
#include "core/text/run_text.h"

namespace moonscope::window {
namespace {

constexpr float slideRowHeight = 28;
constexpr float slidePadding = 6;

struct PrintedRow {
  std::string words;
  Color color;
};

// The latest lines of output, or the console's line with the first lines of its result.
std::vector<PrintedRow> printedRows(const Ui& ui, Workbench& bench, std::size_t most) {
  constexpr std::size_t longestReply = 2000;
  const Run& run = *bench.run();
  std::vector<PrintedRow> rows;
  const std::optional<ConsoleReply> reply = lastConsoleReply(bench);
  if (reply && (!reply->result.empty() || run.output.empty())) {
    if (most > 1 || reply->result.empty()) rows.push_back({"> " + reply->line, ui.theme.muted});
    for (std::string& line : linesOf(reply->result.substr(0, longestReply))) {
      if (rows.size() < most)
        rows.push_back({std::move(line), reply->failed ? ui.theme.bad : ui.theme.text});
    }
    return rows;
  }
  const std::size_t count = run.outputLinesShown();
  for (std::size_t index = count - std::min(count, most); index < count; ++index) {
    const bool isError = run.output[index].stream == Stream::Error;
    rows.push_back({run.textOf(index), isError ? ui.theme.bad : ui.theme.text});
  }
  return rows;
}

}  // namespace

float slideRows(int count) { return convert<float>(count) * slideRowHeight + 2 * slidePadding; }

void drawSlideScript(Ui& ui, Workbench& bench, Rect area) {
  CodeMarks marks = litLines(bench);
  marks.size = leastSlideText;
  marks.rowHeight = slideRowHeight;
  area = area.inset(0, slidePadding);
  area.height = std::floor(area.height / slideRowHeight) * slideRowHeight;
  drawCode(ui, area, bench.shownSource(), marks);
}

void drawSlideSource(Ui& ui, Workbench& bench, Rect area) {
  ui.panel(area);
  const std::optional<Result<SourceView>> source = bench.cSource(0);
  if (!source) return;
  if (*source) return drawSource(ui, *bench.run(), 0, **source, area.inset(0, 3), leastSlideText);
  area = area.inset(14, slidePadding);
  const Outline outline =
      narrationAt(ui.text, bench.run()->playback, 0, Detail::WithOutline).outline;
  ui.scroll("outline", area, 0, [&](Rect& column) {
    ui.paragraph(column, scene::standIn(outline, source->failure()), ui.body);
  });
}

void drawSlideOutput(Ui& ui, Workbench& bench, Rect area) {
  area = area.inset(14, slidePadding);
  const auto most = convert<std::size_t>(std::max(area.height / slideRowHeight, 1.0F));
  const std::vector<PrintedRow> rows = printedRows(ui, bench, most);
  const Pen label = sans(leastSlideText, ui.theme.muted);
  // The heading gives way to what it names.
  Rect row = area.cutTop(slideRowHeight);
  if (rows.size() < most || most == 1) ui.labelLeft(row, ui.text["window.output"], label, 12);
  if (rows.empty())
    ui.label(row, ui.text["window.nothing_yet"], sans(label.size, faded(label.color, 0.7F)));
  if (rows.size() < most) row = area.cutTop(slideRowHeight);
  for (const PrintedRow& printed : rows) {
    ui.label(row, withoutTabs(printed.words), mono(leastSlideText, printed.color));
    row = area.cutTop(slideRowHeight);
  }
}

}  // namespace moonscope::window
