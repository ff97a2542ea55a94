// A buffer with its layout, its colours and the keys that edit it: the script, or a one-line field.
#pragma once

#include <functional>
#include <utility>

#include "app/ui/editor/text_grid.h"
#include "app/ui/input.h"
#include "core/text/lua_tokens.h"

namespace moonscope::window {

struct Clipboard {
  std::function<std::string()> get;
  std::function<void(const std::string&)> set;
};

enum class Editing : std::uint8_t { Lines, OneLine, ReadOnly };

// The rows that were on screen when the text was last drawn.
struct Viewport {
  std::size_t top = 0;
  std::size_t rows = 20;
  std::optional<std::size_t> wantedTop;        // until the next drawing
  std::pair<std::uint64_t, std::size_t> seen;  // the revision and the caret
};

class Editor {
 public:
  explicit Editor(Editing editing = Editing::OneLine, std::string bytes = {})
      : buffer(std::move(bytes)), editing_(editing) {}

  Editing editing() const { return editing_; }
  const std::string& bytes() const { return buffer.bytes(); }
  void setText(std::string text);  // forgets what could be undone

  void setColumns(std::size_t columns) { grid_.setColumns(columns); }
  const TextGrid& grid();
  const std::vector<Token>& tokens();

  void type(std::string_view text);
  // False for a key that is not for editing.
  bool press(KeyPress press, const Clipboard& clipboard);

  TextBuffer buffer;
  Viewport viewport;

 private:
  std::optional<std::size_t> destination(KeyPress press);
  std::size_t rowsAway(std::ptrdiff_t rows);
  std::size_t turnPage(int key);
  bool shortcut(KeyPress press, const Clipboard& clipboard);
  bool change(KeyPress press);
  void paste(std::string text);

  Editing editing_;
  TextGrid grid_;
  std::vector<Token> tokens_;
  std::uint64_t tokensRevision_ = 0;
  // Up and Down keep their column across short lines, while the caret is where they left it.
  std::size_t wantedColumn_ = 0;
  std::optional<std::size_t> wantedAt_;
};

}  // namespace moonscope::window
