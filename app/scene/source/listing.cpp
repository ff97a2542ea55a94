#include "app/scene/source/listing.h"

#include <algorithm>

namespace moonscope::scene {
namespace {

constexpr std::size_t columnsForFullIndent = 60;
constexpr std::size_t hangingIndent = 2;
constexpr std::size_t shortestCommentShown = 10;

// Where the line's last comment begins, if code stands before it; else where the line ends.
std::size_t endOfCode(ListedLine line, std::size_t first) {
  const std::string& text = line.file->line(line.number);
  const std::span<const CToken> tokens = line.file->tokens(line.number);
  const bool trails = !tokens.empty() && tokens.back().kind == CTokenKind::Comment &&
                      tokens.back().column > first &&
                      tokens.back().column + tokens.back().length > text.find_last_not_of(' ');
  return text.find_last_not_of(' ', trails ? tokens.back().column - 1 : text.npos) + 1;
}

// After a space if there is one, or else after a bracket or comma.
std::size_t breakBefore(const std::string& text, std::size_t from, std::size_t limit) {
  for (const char* after : {" ", "(,"}) {
    const std::size_t found = text.find_last_of(after, after[0] == ' ' ? limit : limit - 1);
    if (found != text.npos && found > from + (limit - from) / 3) return std::min(found + 1, limit);
  }
  return limit;
}

}  // namespace

std::vector<ListingRow> rowsOf(ListedLine line, std::size_t columns) {
  const std::string& text = line.file->line(line.number);
  const std::size_t first = text.find_first_not_of(' ');
  if (first == text.npos) return {{line}};
  columns = std::max(columns, 2 * shortestCommentShown);
  const std::size_t indent =
      std::min(columns < columnsForFullIndent ? first / 2 : first, columns / 4);
  const std::size_t code = endOfCode(line, first);
  std::vector<ListingRow> rows;
  for (std::size_t from = first; from < code; from = text.find_first_not_of(' ', rows.back().to)) {
    const bool continues = !rows.empty();
    ListingRow row{line, from, text.size(), indent + (continues ? hangingIndent : 0), continues};
    const std::size_t limit = from + columns - row.indent;
    if (code > limit) {
      row.to = breakBefore(text, from, limit);
    } else if (text.size() > limit) {
      row.isCut = code < limit && code < text.find_last_not_of(' ');
      row.to = limit - code > shortestCommentShown ? limit - 1 : code;
    }
    rows.push_back(row);
  }
  return rows;
}

}  // namespace moonscope::scene
