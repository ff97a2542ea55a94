// The script, the Run button, how the run ended, and the console.
#include <algorithm>

#include "app/ui/editor/text_views.h"
#include "app/window/panels/finder_panel.h"
#include "app/window/panels/output_rows.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/command_menus.h"
#include "app/workbench/actions/console_run.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/navigation.h"
#include "app/workbench/wording.h"
#include "core/text/literal.h"
#include "core/text/outcome.h"

namespace moonscope::window {
namespace {

constexpr float scriptHeaderHeight = 40;
constexpr float consoleHeight = 44;
constexpr float largerCodeSize = 15;  // for a short script
constexpr float largerCodeRow = 23;
constexpr float runButtonWidth = 70;
constexpr float replyIndent = 21;
constexpr float replyRowHeight = 18;
constexpr std::size_t mostReplyRows = 3;

void drawScriptHeader(Ui& ui, Workbench& bench, Rect row) {
  if (Task* loading = bench.tasks().find(TaskKind::Load)) {
    if (ui.button(row.cutRight(runButtonWidth, 8), ui.text["window.stop"], Look::Halt))
      loading->stop();
  } else if (ui.button(row.cutRight(runButtonWidth, 8), ui.text["window.run"], Look::Go,
                       hintFor(ui, Command::Run))) {
    perform(bench, Command::Run);
  }
  row.cutLeft(6);
  if (const SourceId source = bench.shownSourceId(); source != mainSource) {
    if (ui.buttonRight(row, ui.text["window.script"], Look::Quiet,
                       hintFor(ui, Command::EditScript)))
      bench.keyboard().giveTo(Focus::Script);
    ui.label(row, bench.run()->trace->source(source).name, bold(14, ui.theme.accent));
    return;
  }
  if (bench.stale()) {
    ui.labelRight(row, ui.text["window.stale"], sans(13, ui.theme.relocation), 8);
  } else if (bench.keyboard().focus() == Focus::Script &&
             bench.keyboard().finder.shown == Finder::Shown::Nothing) {
    ui.labelRight(row, ui.text["window.leave_editor"], ui.small, 8);
  }
  ui.label(row, bench.script().name + (bench.script().edited() ? " •" : ""),
           bold(14, ui.theme.muted));
}

// An error can be the answer to a question.
bool showsOutcome(const Workbench& bench) {
  return bench.run() &&
         (!bench.mode().predicts() || (bench.run()->playback.atEnd() && !bench.run()->asking()));
}

void drawOutcome(Ui& ui, Workbench& bench, Rect& area) {
  const Outcome& outcome = bench.run()->trace->outcome;
  const bool failed = outcome.ending != Ending::Finished;
  if (!failed && outcome.refusals.empty()) return;
  constexpr std::array headings{
      "window.refused",       "window.script_error", "window.reached_limit", "window.reached_limit",
      "window.reached_limit", "window.stopped",      "window.crashed"};
  std::string heading = ui.text[headings.at(ordinal(outcome.ending))];
  if (failed && outcome.line != 0) heading += " · " + lineName(ui, outcome.line);
  std::string message = whyItEnded(ui.text, outcome);
  for (const Refusal& refusal : outcome.refusals) {
    message += (message.empty() ? "" : "\n") + describeRefusal(ui.text, refusal);
  }
  const bool atLimit = isLimit(outcome.ending);
  const Color color = outcome.ending == Ending::ScriptError || outcome.ending == Ending::Crashed
                          ? ui.theme.bad
                          : ui.theme.relocation;
  const Pen pen = sans(14, ui.theme.text);
  const float needed = ui.height(message, area.width - 46, pen) + 44;
  Rect box = area.cutBottom(std::min(needed, area.height * 0.5F), 6).inset(10, 0);
  ui.frame(box, faded(color, 0.1F), faded(color, 0.6F));
  box = box.inset(8, 5);
  Rect top = box.cutTop(28, 2);
  if (atLimit || !outcome.refusals.empty()) {
    if (ui.buttonRight(top, ui.text[atLimit ? "window.limits" : "window.allow"]))
      openRunOptions(bench);
  } else if (!bench.run()->playback.atEnd() && ui.buttonRight(top, ui.text["window.go_there"])) {
    perform(bench, Command::ToEnd);
  }
  ui.label(top, heading, bold(14, color));
  ui.scroll("outcome", box, 0, [&](Rect& column) { ui.paragraph(column, message, pen); });
}

// As at Lua's own prompt, what a call prints comes before its results, so the last lines show.
// An error is in the outcome's box or in a notice.
void drawReply(Ui& ui, Workbench& bench, Rect& area) {
  const std::optional<ConsoleReply> reply = lastConsoleReply(bench);
  if (!reply || reply->failed || reply->result.empty()) return;
  const Pen pen = mono(13, ui.theme.text);
  const std::vector<OutputRow> rows =
      lastRowsOf(ui, reply->result, area.width - 2 * replyIndent, pen.size, mostReplyRows);
  Rect box = area.cutBottom(replyRowHeight * convert<float>(rows.size() + 1))
                 .inset(replyIndent, 0)
                 .moved({0, 4});
  ui.label(box.cutTop(replyRowHeight), "> " + reply->line, mono(pen.size, ui.theme.muted));
  for (const OutputRow& row : rows) ui.label(box.cutTop(replyRowHeight), row.words, pen);
}

bool fitsInLargerType(TextExtent extent, Rect area) {
  constexpr float columnsBesides = 6;
  return convert<float>(extent.lines + 1) * largerCodeRow <= area.height &&
         (convert<float>(extent.columns) + columnsBesides) * largerCodeSize * 0.6F <= area.width;
}

CodeMarks marksFor(Workbench& bench) {
  Finder& finder = bench.keyboard().finder;
  CodeMarks marks = litLines(bench);
  marks.focused = bench.keyboard().focus() == Focus::Script;
  marks.hasCaret = marks.focused && finder.fieldInFocus() == nullptr;
  if (finder.shown != Finder::Shown::Nothing && bench.shownSourceId() == mainSource) {
    marks.matches = finder.matches(bench.script().editor.buffer);
    marks.matchLength = finder.sought.bytes().size();
  }
  if (!bench.run() || bench.stale()) return marks;
  const Run& run = *bench.run();
  const SourceId source = bench.shownSourceId();
  if (run.profile && !bench.mode().predicts()) {
    marks.heatOfLine = [&heat = run.profile->heat, source](std::uint32_t line) {
      const auto found = heat.find({source, line});
      return found != heat.end() ? found->second : 0;
    };
  }
  return marks;
}

}  // namespace

CodeMarks litLines(const Workbench& bench) {
  CodeMarks marks;
  if (!bench.run() || bench.stale()) return marks;
  const auto [source, line] = bench.run()->litLine();
  const bool failed =
      bench.run()->playback.atEnd() && bench.run()->trace->outcome.ending != Ending::Finished;
  if (source == bench.shownSourceId()) (failed ? marks.errorLine : marks.currentLine) = line;
  const SourceLine caller = bench.run()->callerLine();
  if (caller.first == bench.shownSourceId()) marks.callerLine = caller.second;
  return marks;
}

void drawConsole(Ui& ui, Keyboard& keyboard, Rect area, float size, std::string_view hint) {
  const FieldLook look{keyboard.focus() == Focus::Console, hint, size};
  if (drawField(ui, area, keyboard.console, look)) keyboard.giveTo(Focus::Console);
}

void drawScript(Ui& ui, Workbench& bench, Rect area) {
  ui.panel(area);
  if (bench.keyboard().focus() == Focus::Script)
    ui.frame(area, {}, faded(ui.theme.accent, 0.6F), panelRadius);
  drawScriptHeader(ui, bench, area.cutTop(scriptHeaderHeight).inset(10, 6));
  drawConsole(ui, bench.keyboard(), area.cutBottom(consoleHeight).inset(10, 7), 14,
              ui.text["window.console_hint"]);
  drawReply(ui, bench, area);
  if (showsOutcome(bench)) drawOutcome(ui, bench, area);
  drawFinder(ui, bench, area);

  const SourceId source = bench.shownSourceId();
  CodeMarks marks = marksFor(bench);
  if (bench.run() && fitsInLargerType(bench.run()->scriptExtent, area)) {
    marks.size = largerCodeSize;
    marks.rowHeight = largerCodeRow;
  }
  const CodeClicks clicks = drawCode(ui, area.inset(2, 0), bench.shownSource(), marks);
  if (clicks.inText && source == mainSource) bench.keyboard().giveTo(Focus::Script);
  if (clicks.wantsMenu && source == mainSource) openScriptMenu(bench, ui.mouse());
  if (!bench.run() || bench.stale()) return;
  if (clicks.marginLine) {
    goToLine(bench, source, *clicks.marginLine, IfNone::SaySo);
  } else if (clicks.textLine && *clicks.textLine != marks.currentLine && !bench.mode().predicts()) {
    goToLine(bench, source, *clicks.textLine, IfNone::Stay);
  }
}

}  // namespace moonscope::window
