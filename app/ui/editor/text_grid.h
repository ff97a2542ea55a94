// Where each character of a buffer falls on a grid of equal cells, with long lines wrapped.
#pragma once

#include <limits>

#include "app/ui/editor/text_buffer.h"
#include "core/text/characters.h"

namespace moonscope::window {

// The column after a character that starts at `column`.
std::size_t columnAfter(Character character, std::size_t column);

class TextGrid {
 public:
  static constexpr std::size_t unwrapped = std::numeric_limits<std::size_t>::max();

  struct Row {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t line = 1;
    std::uint32_t indent = 0;  // 0 exactly on a line's first row
  };
  struct Cell {
    std::size_t row = 0;
    std::size_t column = 0;
  };

  void setColumns(std::size_t columns);
  // Cheap unless the text or the width has changed.
  void update(const TextBuffer& buffer);

  const std::vector<Row>& rows() const { return rows_; }
  std::size_t firstRowOf(std::uint32_t line) const;
  Cell cellOf(const TextBuffer& buffer, std::size_t offset) const;
  std::size_t offsetAt(const TextBuffer& buffer, Cell cell) const;

  // The rows of one line that is in no buffer.
  static std::vector<Row> wrap(std::string_view line, std::size_t columns);

 private:
  void addLine(std::string_view text, std::size_t begin, std::size_t end, std::uint32_t line);

  std::vector<Row> rows_;
  std::size_t columns_ = unwrapped;
  std::uint64_t revision_ = 0;
};

}  // namespace moonscope::window
