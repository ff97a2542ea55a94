#include "app/ui/editor/editor.h"

#include <algorithm>
#include <utility>

#include "app/ui/editor/line_edits.h"
#include "app/ui/keys.h"
#include "core/base/numeric.h"
#include "core/text/literal.h"

namespace moonscope::window {

void Editor::setText(std::string text) {
  buffer = TextBuffer{std::move(text)};
  buffer.moveTo(bytes().size());
}

const TextGrid& Editor::grid() {
  grid_.update(buffer);
  return grid_;
}

const std::vector<Token>& Editor::tokens() {
  if (std::exchange(tokensRevision_, buffer.revision()) != buffer.revision()) {
    tokens_ = highlight(std::string_view{bytes()}.substr(buffer.start()));
    tokens_.insert(tokens_.begin(), buffer.start(), Token::Plain);
  }
  return tokens_;
}

void Editor::type(std::string_view text) {
  if (editing_ == Editing::ReadOnly) return;
  buffer.type(text);
}

bool Editor::press(KeyPress press, const Clipboard& clipboard) {
  const bool shift = hasShift(press);
  const bool sideways = press.key == keys::left || press.key == keys::right;
  if (sideways && !shift && !buffer.selection().empty()) {
    buffer.moveTo(press.key == keys::left ? buffer.selectionBegin() : buffer.selectionEnd());
  } else if (const std::optional<std::size_t> offset = destination(press)) {
    shift ? buffer.selectTo(*offset) : buffer.moveTo(*offset);
  } else if (!(hasControl(press) && shortcut(press, clipboard)) && !change(press)) {
    return false;
  }
  return true;
}

std::optional<std::size_t> Editor::destination(KeyPress press) {
  const bool control = hasControl(press);
  const std::size_t caret = buffer.caret();
  switch (press.key) {
    case keys::left:
      return control ? buffer.wordBefore(caret) : buffer.before(caret);
    case keys::right:
      return control ? buffer.wordAfter(caret) : buffer.after(caret);
    case keys::home:
      return control ? buffer.start() : buffer.lineStart(caret);
    case keys::end:
      return control ? bytes().size() : buffer.lineEnd(caret);
    case keys::up:
    case keys::down:
      if (editing_ == Editing::OneLine) return std::nullopt;
      return rowsAway(press.key == keys::down ? 1 : -1);
    case keys::pageUp:
    case keys::pageDown:
      if (editing_ == Editing::OneLine) return std::nullopt;
      return turnPage(press.key);
    default:
      return std::nullopt;
  }
}

std::size_t Editor::rowsAway(std::ptrdiff_t rows) {
  const TextGrid::Cell cell = grid().cellOf(buffer, buffer.caret());
  if (wantedAt_ != buffer.caret()) wantedColumn_ = cell.column;
  const std::ptrdiff_t row = convert<std::ptrdiff_t>(cell.row) + rows;
  if (row < 0) return buffer.start();
  wantedAt_ = grid_.offsetAt(buffer, {convert<std::size_t>(row), wantedColumn_});
  return *wantedAt_;
}

// The text and the caret move together, and one row stays in view.
std::size_t Editor::turnPage(int key) {
  const std::size_t page = std::max<std::size_t>(viewport.rows, 2) - 1;
  const std::size_t top = viewport.wantedTop.value_or(viewport.top);
  const bool down = key == keys::pageDown;
  viewport.wantedTop =
      down ? std::min(top + page, grid().rows().size()) : top - std::min(top, page);
  return rowsAway(convert<std::ptrdiff_t>(page) * (down ? 1 : -1));
}

bool Editor::shortcut(KeyPress press, const Clipboard& clipboard) {
  const int key = press.key;
  const bool writable = editing_ != Editing::ReadOnly;
  if (key == 'A') {
    buffer.selectAll();
  } else if (key == 'C' || key == 'X') {
    if (!buffer.selection().empty()) clipboard.set(displayable(buffer.selection()));
    if (key == 'X' && writable) buffer.insert("");
  } else if (key == 'V') {
    if (writable) paste(clipboard.get());
  } else if (key == 'Y' || (key == 'Z' && hasShift(press))) {
    buffer.redo();
  } else if (key == 'Z') {
    // An empty field has nothing to take back, so the key goes on to the script.
    if (editing_ == Editing::OneLine && bytes().empty()) return false;
    buffer.undo();
  } else {
    return false;
  }
  return true;
}

void Editor::paste(std::string text) {
  if (editing_ == Editing::OneLine) {
    std::erase(text, '\r');
    std::replace(text.begin(), text.end(), '\n', ' ');
  }
  if (!text.empty()) buffer.insert(text);
}

bool Editor::change(KeyPress press) {
  const int key = press.key;
  if (editing_ == Editing::ReadOnly) return false;
  if (key == keys::backspace || key == keys::forwardDelete) {
    const int towards = key == keys::forwardDelete ? keys::right : keys::left;
    if (buffer.selection().empty()) buffer.selectTo(*destination({towards, press.modifiers}));
    buffer.insert("");
    return true;
  }
  if (editing_ != Editing::Lines || hasControl(press)) return false;
  if (key == keys::enter) {
    const std::size_t begin = buffer.lineStart(buffer.selectionBegin());
    const std::string line = bytes().substr(begin, buffer.selectionBegin() - begin);
    buffer.insert("\n" + line.substr(0, line.find_first_not_of(" \t")));
  } else if (key == keys::tab && (hasShift(press) || !buffer.selection().empty())) {
    hasShift(press) ? unindentLines(buffer) : indentLines(buffer);
  } else if (key == keys::tab) {
    buffer.insert(oneIndent);
  } else {
    return false;
  }
  return true;
}

}  // namespace moonscope::window
