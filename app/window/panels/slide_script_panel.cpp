// On a slide: the script around its lit line, the latest output or the console's result, and the
// C source.
#include <algorithm>

#include "app/scene/source/source_card.h"
#include "app/window/panels/output_rows.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/console_run.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

constexpr float slideRowHeight = 28;
constexpr float slidePadding = 6;

// Of a byte that has been printed.
Stream streamAt(const Trace& trace, std::size_t offset) {
  return std::prev(std::ranges::upper_bound(trace.outputs, offset, {}, &Output::offset))->stream;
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

// The latest output, or the console's line with its result.
void drawSlideOutput(Ui& ui, Workbench& bench, Rect area) {
  area = area.inset(14, slidePadding);
  const Run& run = *bench.run();
  const std::optional<ConsoleReply> reply = lastConsoleReply(bench);
  const bool replies = reply && (!reply->result.empty() || run.output.empty());
  const std::string_view printed = replies ? reply->result : run.printedBy(0);
  const auto rows = convert<std::size_t>(std::max(area.height / slideRowHeight, 1.0F));
  Rect row = area.cutTop(slideRowHeight);
  if (replies) {
    const Pen asked = mono(leastSlideText, ui.theme.muted);
    const std::string line = "> " + reply->line;
    const float most = rows == 1 && !printed.empty() ? row.width / 2 : row.width;
    ui.label(row.cutLeft(std::min(ui.width(line, asked) + 1, most), 20), line, asked);
  } else {
    const Pen heading = sans(leastSlideText, ui.theme.muted);
    ui.labelLeft(row, ui.text["window.output"], heading, 12);
    if (printed.empty() && !run.playback.atEnd())
      ui.label(row, ui.text["window.nothing_yet"], sans(heading.size, faded(heading.color, 0.7F)));
  }
  if (rows > 1) row = area.cutTop(slideRowHeight);
  // A single row has the start of the last line.
  constexpr float unwrapped = 1e5F;
  for (const OutputRow& each : lastRowsOf(ui, printed, rows > 1 ? row.width : unwrapped,
                                          leastSlideText, std::max<std::size_t>(rows - 1, 1))) {
    const bool isError =
        replies ? reply->failed : streamAt(*run.trace, each.offset) == Stream::Error;
    ui.label(row, each.words, mono(leastSlideText, isError ? ui.theme.bad : ui.theme.text));
    row = area.cutTop(slideRowHeight);
  }
}

}  // namespace moonscope::window
