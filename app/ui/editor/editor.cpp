#include "app/ui/editor/editor.h"

#include <GLFW/glfw3.h>

#include <utility>

#include "core/text/literal.h"

namespace moonscope::window {
namespace {

constexpr std::string_view oneIndent = "  ";

}  // namespace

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
  const bool control = (press.modifiers & GLFW_MOD_CONTROL) != 0;
  const bool shift = (press.modifiers & GLFW_MOD_SHIFT) != 0;
  const bool sideways = press.key == GLFW_KEY_LEFT || press.key == GLFW_KEY_RIGHT;
  if (sideways && !shift && !buffer.selection().empty()) {
    buffer.moveTo(press.key == GLFW_KEY_LEFT ? buffer.selectionBegin() : buffer.selectionEnd());
  } else if (const std::optional<std::size_t> offset = destination(press.key, control)) {
    buffer.moveTo(*offset, shift);
  } else if (!(control && shortcut(press.key, shift, clipboard)) &&
             !change(press.key, control, shift)) {
    return false;
  }
  return true;
}

std::optional<std::size_t> Editor::destination(int key, bool control) {
  const std::size_t caret = buffer.caret();
  switch (key) {
    case GLFW_KEY_LEFT:
      return control ? buffer.wordBefore(caret) : buffer.before(caret);
    case GLFW_KEY_RIGHT:
      return control ? buffer.wordAfter(caret) : buffer.after(caret);
    case GLFW_KEY_HOME:
      return control ? buffer.start() : buffer.lineStart(caret);
    case GLFW_KEY_END:
      return control ? bytes().size() : buffer.lineEnd(caret);
    case GLFW_KEY_UP:
    case GLFW_KEY_DOWN:
      if (editing_ == Editing::OneLine) return std::nullopt;
      return onNeighbouringRow(key == GLFW_KEY_DOWN);
    default:
      return std::nullopt;
  }
}

std::size_t Editor::onNeighbouringRow(bool down) {
  const TextGrid::Cell cell = grid().cellOf(buffer, buffer.caret());
  if (wantedAt_ != buffer.caret()) wantedColumn_ = cell.column;
  if (!down && cell.row == 0) return buffer.start();
  wantedAt_ = grid_.offsetAt(buffer, {down ? cell.row + 1 : cell.row - 1, wantedColumn_});
  return *wantedAt_;
}

bool Editor::shortcut(int key, bool shift, const Clipboard& clipboard) {
  const bool writable = editing_ != Editing::ReadOnly;
  if (key == GLFW_KEY_A) {
    buffer.selectAll();
  } else if (key == GLFW_KEY_C || key == GLFW_KEY_X) {
    if (!buffer.selection().empty()) clipboard.set(displayable(buffer.selection()));
    if (key == GLFW_KEY_X && writable) buffer.insert("");
  } else if (key == GLFW_KEY_V) {
    if (writable) paste(clipboard.get());
  } else if (key == GLFW_KEY_Y || (key == GLFW_KEY_Z && shift)) {
    buffer.redo();
  } else if (key == GLFW_KEY_Z) {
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

bool Editor::change(int key, bool control, bool shift) {
  if (editing_ == Editing::ReadOnly) return false;
  if (key == GLFW_KEY_BACKSPACE || key == GLFW_KEY_DELETE) {
    const int towards = key == GLFW_KEY_DELETE ? GLFW_KEY_RIGHT : GLFW_KEY_LEFT;
    if (buffer.selection().empty()) buffer.moveTo(*destination(towards, control), true);
    buffer.insert("");
    return true;
  }
  if (editing_ != Editing::Lines || control) return false;
  if (key == GLFW_KEY_ENTER) {
    const std::size_t begin = buffer.lineStart(buffer.selectionBegin());
    const std::string line = bytes().substr(begin, buffer.selectionBegin() - begin);
    buffer.insert("\n" + line.substr(0, line.find_first_not_of(" \t")));
  } else if (key == GLFW_KEY_TAB && (shift || !buffer.selection().empty())) {
    indentLines(shift);
  } else if (key == GLFW_KEY_TAB) {
    buffer.insert(oneIndent);
  } else {
    return false;
  }
  return true;
}

void Editor::indentLines(bool outwards) {
  const std::size_t begin = buffer.lineStart(buffer.selectionBegin());
  const std::size_t end = buffer.lineEnd(
      buffer.selection().empty() ? buffer.caret() : buffer.before(buffer.selectionEnd()));
  std::string changed;
  for (std::size_t at = begin; at <= end;) {
    const std::size_t stop = buffer.lineEnd(at);
    std::string_view line = std::string_view{bytes()}.substr(at, stop - at);
    if (!outwards && !line.empty()) changed += oneIndent;
    if (outwards) {
      const std::size_t spaces = line.substr(0, oneIndent.size()).find_first_not_of(' ');
      line.remove_prefix(
          line.starts_with('\t') ? 1 : std::min({spaces, oneIndent.size(), line.size()}));
    }
    changed += line;
    if (stop == end) break;
    changed += '\n';
    at = buffer.after(stop);
  }
  buffer.select(begin, end);
  buffer.insert(changed);
  buffer.select(begin, buffer.caret());
}

}  // namespace moonscope::window
