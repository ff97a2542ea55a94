#include "app/window/panels/finder_panel.h"

#include "app/ui/editor/text_views.h"
#include "app/workbench/actions/editing.h"

namespace moonscope::window {
namespace {

constexpr float finderRowHeight = 28;
constexpr float finderGap = 4;

void drawFinderField(Ui& ui, Keyboard& keyboard, Rect area, Finder::Field field) {
  Finder& finder = keyboard.finder;
  const bool seeks = field == Finder::Field::Sought;
  const FieldLook look{keyboard.focus() == Focus::Script && finder.focus == field,
                       ui.text[seeks ? "editor.find_hint" : "editor.replace_hint"], 13};
  if (drawField(ui, area, seeks ? finder.sought : finder.replacement, look)) finder.focus = field;
}

void drawMatchCount(const Ui& ui, Finder& finder, const TextBuffer& script, Rect& row) {
  if (finder.sought.bytes().empty()) return;
  const std::size_t count = finder.matches(script).size();
  const std::optional<std::size_t> inHand = finder.matchInHand(script);
  const std::string words = (inHand ? grouped(*inHand + 1) + "/" : "") + grouped(count);
  ui.labelRight(row, words, sans(13, count == 0 ? ui.theme.bad : ui.theme.muted), 6);
}

void drawFindRow(Ui& ui, Workbench& bench, Rect row) {
  Finder& finder = bench.keyboard().finder;
  if (ui.closeButton(row.cutRight(24))) finder.close();
  const std::string again = hintFor(ui, Command::FindAgain);
  if (ui.button(row.cutRight(24), "↓", Look::Quiet, again)) findAgain(bench, Direction::Forward);
  if (ui.button(row.cutRight(24), "↑", Look::Quiet, again)) findAgain(bench, Direction::Backward);
  if (ui.button(row.cutRight(30, finderGap), "Aa", finder.matchesCase ? Look::Chosen : Look::Quiet,
                hintFor(ui, Command::MatchCase)))
    toggleMatchCase(bench);
  drawMatchCount(ui, finder, bench.script().editor.buffer, row);
  drawFinderField(ui, bench.keyboard(), row, Finder::Field::Sought);
}

void drawReplaceRow(Ui& ui, Workbench& bench, Rect row) {
  if (ui.buttonRight(row, ui.text["editor.all"], Look::Plain, hintFor(ui, Command::ReplaceAll)))
    replaceEveryMatch(bench);
  if (ui.buttonRight(row, ui.text["editor.replace_one"]))
    bench.keyboard().finder.replaceOne(bench.script().editor.buffer);
  drawFinderField(ui, bench.keyboard(), row, Finder::Field::Replacement);
}

}  // namespace

void drawFinder(Ui& ui, Workbench& bench, Rect& area) {
  Finder& finder = bench.keyboard().finder;
  if (finder.shown == Finder::Shown::Nothing) return;
  const bool replaces = finder.shown == Finder::Shown::FindAndReplace;
  Rect bar = area.cutTop((finderRowHeight + finderGap) * (replaces ? 2.0F : 1.0F)).inset(10, 0);
  const bool uncovered = std::holds_alternative<std::monostate>(bench.overlay());
  if (ui.anyPress() && uncovered && bar.contains(ui.mouse())) {
    const Finder::Field field = finder.focus;
    editScript(bench);
    finder.focus = field;
  }
  drawFindRow(ui, bench, bar.cutTop(finderRowHeight, finderGap));
  if (replaces) drawReplaceRow(ui, bench, bar.cutTop(finderRowHeight));
}

}  // namespace moonscope::window
