#include "app/workbench/actions/editing.h"

#include "app/ui/editor/line_edits.h"
#include "app/ui/keys.h"
#include "app/workbench/actions/menus.h"

namespace moonscope::window {

void editScript(Workbench& bench) {
  bench.stopPresenting();
  bench.keyboard().giveTo(Focus::Script);
}

void pressInScript(Workbench& bench, KeyPress key) {
  editScript(bench);
  bench.script().editor.press(key, bench.surroundings().clipboard);
}

void commentLines(Workbench& bench) {
  editScript(bench);
  toggleComment(bench.script().editor.buffer);
}

void askForLine(Workbench& bench) {
  const Text& text = bench.text();
  const std::uint32_t last = bench.script().editor.grid().rows().back().line;
  Form form{text["editor.go_to_line"], text["editor.go"]};
  const Form::FieldId field = form.addField(text["editor.line_number"], "");
  form.submit = [=, &bench](const Form& filled) -> Result<> {
    std::uint32_t line = 0;
    const Result<> read = readNumber(filled.field(field), 1U, last, bench.text(), line);
    if (!read) return read.failure();
    Editor& script = bench.script().editor;
    script.buffer.moveTo(script.grid().rows()[script.grid().firstRowOf(line)].begin);
    editScript(bench);
    return {};
  };
  bench.overlay() = std::move(form);
}

void openFinder(Workbench& bench, Finder::Shown shown) {
  editScript(bench);
  bench.keyboard().finder.open(shown, bench.script().editor.buffer);
}

void findAgain(Workbench& bench, Direction direction) {
  Finder& finder = bench.keyboard().finder;
  if (finder.sought.bytes().empty()) return openFinder(bench, Finder::Shown::Find);
  if (bench.keyboard().focus() != Focus::Script) editScript(bench);
  finder.shown = std::max(finder.shown, Finder::Shown::Find);
  TextBuffer& script = bench.script().editor.buffer;
  direction == Direction::Forward ? finder.selectNext(script) : finder.selectPrevious(script);
}

void toggleMatchCase(Workbench& bench) {
  Finder& finder = bench.keyboard().finder;
  if (finder.shown == Finder::Shown::Nothing) return;
  finder.matchesCase = !finder.matchesCase;
  finder.selectNearest(bench.script().editor.buffer);
}

void replaceEveryMatch(Workbench& bench) {
  Finder& finder = bench.keyboard().finder;
  // Nothing is replaced by a text that cannot be seen.
  if (finder.shown != Finder::Shown::FindAndReplace)
    return openFinder(bench, Finder::Shown::FindAndReplace);
  const std::size_t count = finder.replaceEvery(bench.script().editor.buffer);
  bench.notices().show({bench.text().counted("editor.replaced", count)});
}

bool pressInFinder(Workbench& bench, KeyPress key) {
  using enum Finder::Field;
  Finder& finder = bench.keyboard().finder;
  Editor& script = bench.script().editor;
  const TextBuffer& field = finder.fieldInFocus()->buffer;
  const bool reverts = hasControl(key) && (key.key == 'Z' || key.key == 'Y');
  if (reverts && !field.canUndo() && !field.canRedo())
    return script.press(key, bench.surroundings().clipboard);
  if (hasControl(key) || hasAlt(key)) return false;
  if (key == KeyPress{keys::enter, 0} && finder.focus == Replacement) {
    finder.replaceOne(script.buffer);
  } else if (key.key == keys::enter || key.key == keys::down || key.key == keys::up) {
    const bool back = key.key == keys::up || hasShift(key);
    findAgain(bench, back ? Direction::Backward : Direction::Forward);
  } else if (key.key == keys::tab) {
    finder.shown = Finder::Shown::FindAndReplace;
    finder.focus = finder.focus == Sought ? Replacement : Sought;
    finder.fieldInFocus()->buffer.selectAll();
  } else {
    return false;
  }
  return true;
}

}  // namespace moonscope::window
