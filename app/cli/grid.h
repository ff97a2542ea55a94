// Columns of text that line up in a terminal, Chinese included.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace moonscope::cli {

using Cells = std::vector<std::string>;

// `alignments` has '<' or '>' for each column. Each row is asked for twice and none is kept.
void writeGrid(std::ostream& out, std::string_view alignments, const Cells& heading,
               std::size_t rows, const std::function<Cells(std::size_t)>& rowAt);

}  // namespace moonscope::cli
