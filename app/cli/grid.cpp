#include "app/cli/grid.h"

#include <fmt/core.h>

#include <ostream>

namespace moonscope::cli {
namespace {

// fmt pads by display width, and no character is wider than it has bytes.
std::size_t displayWidth(const std::string& cell) {
  return 2 * cell.size() - fmt::formatted_size("{:{}}", cell, cell.size());
}

}  // namespace

void writeGrid(std::ostream& out, std::string_view alignments, const Cells& heading,
               std::size_t rows, const std::function<Cells(std::size_t)>& rowAt) {
  const auto forEachRow = [&](const auto& handle) {
    if (!heading.empty()) handle(heading);
    for (std::size_t row = 0; row < rows && out; ++row) handle(rowAt(row));
  };
  std::vector<std::size_t> widths(alignments.size());
  forEachRow([&](const Cells& cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (cells[column].size() <= widths.at(column)) continue;
      widths[column] = std::max(widths[column], displayWidth(cells[column]));
    }
  });
  std::string line;
  forEachRow([&](const Cells& cells) {
    line.clear();
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::size_t padding = widths[column] - displayWidth(cells[column]);
      const bool right = alignments[column] == '>';
      line.append(right ? padding + 2 : 2, ' ').append(cells[column]);
      line.append(right ? 0 : padding, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << line << '\n';
  });
}

}  // namespace moonscope::cli
