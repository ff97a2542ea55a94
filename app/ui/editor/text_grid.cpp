#include "app/ui/editor/text_grid.h"

#include <algorithm>
#include <utility>

#include "core/base/numeric.h"

namespace moonscope::window {

std::size_t columnAfter(Character character, std::size_t column) {
  constexpr std::size_t tabWidth = 4;
  if (character.code == '\t') return (column / tabWidth + 1) * tabWidth;
  return column + (character.isWide() ? 2 : 1);
}

void TextGrid::setColumns(std::size_t columns) {
  columns = std::max<std::size_t>(columns, 8);
  if (std::exchange(columns_, columns) != columns) revision_ = 0;
}

void TextGrid::update(const TextBuffer& buffer) {
  if (std::exchange(revision_, buffer.revision()) == buffer.revision()) return;
  rows_.clear();
  std::uint32_t line = 1;
  for (std::size_t begin = buffer.start();; ++line) {
    const std::size_t end = buffer.lineEnd(begin);
    addLine(buffer.bytes(), begin, end, line);
    if (end == buffer.bytes().size()) return;
    begin = buffer.after(end);
  }
}

std::vector<TextGrid::Row> TextGrid::wrap(std::string_view line, std::size_t columns) {
  TextGrid grid;
  grid.setColumns(columns);
  grid.addLine(line, 0, line.size(), 1);
  return std::move(grid.rows_);
}

void TextGrid::addLine(std::string_view text, std::size_t begin, std::size_t end,
                       std::uint32_t line) {
  const std::size_t leading = text.substr(begin, end - begin).find_first_not_of(' ');
  const auto hanging = convert<std::uint32_t>(std::min(leading, columns_ / 3) + 2);
  Row row{begin, end, line, 0};
  std::size_t afterSpace = begin;
  for (std::size_t offset = begin, column = 0; offset < end;) {
    const Character character = characterAt(text, offset);
    column = columnAfter(character, column);
    if (column > columns_ && character.code != ' ') {
      row.end = offset =
          afterSpace > row.begin && afterSpace > begin + leading ? afterSpace : offset;
      rows_.push_back(std::exchange(row, {offset, end, line, hanging}));
      column = hanging;
      continue;
    }
    offset += character.length;
    if (character.code == ' ' || character.isWide()) afterSpace = offset;
  }
  rows_.push_back(row);
}

std::size_t TextGrid::firstRowOf(std::uint32_t line) const {
  const auto found = std::partition_point(rows_.begin(), rows_.end() - 1,
                                          [line](const Row& row) { return row.line < line; });
  return convert<std::size_t>(found - rows_.begin());
}

TextGrid::Cell TextGrid::cellOf(const TextBuffer& buffer, std::size_t offset) const {
  const auto row = std::prev(std::partition_point(
      rows_.begin() + 1, rows_.end(), [offset](const Row& each) { return each.begin <= offset; }));
  Cell cell{convert<std::size_t>(row - rows_.begin()), row->indent};
  for (std::size_t at = row->begin; at < offset; at = buffer.after(at)) {
    cell.column = columnAfter(characterAt(buffer.bytes(), at), cell.column);
  }
  return cell;
}

std::size_t TextGrid::offsetAt(const TextBuffer& buffer, Cell cell) const {
  if (cell.row >= rows_.size()) return buffer.bytes().size();
  const Row& row = rows_[cell.row];
  // The end of a wrapped row is the start of the next.
  const bool wraps = cell.row + 1 < rows_.size() && rows_[cell.row + 1].indent != 0;
  const std::size_t last = wraps ? buffer.before(row.end) : row.end;
  std::size_t offset = row.begin;
  for (std::size_t column = row.indent; offset < last; offset = buffer.after(offset)) {
    column = columnAfter(characterAt(buffer.bytes(), offset), column);
    if (column > cell.column) break;
  }
  return offset;
}

}  // namespace moonscope::window
