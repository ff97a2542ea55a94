#include "app/ui/editor/line_edits.h"

#include <algorithm>

namespace moonscope::window {
namespace {

struct TouchedLine {
  std::size_t indent() const { return std::min(text.find_first_not_of(" \t"), text.size()); }
  bool isBlank() const { return indent() == text.size(); }
  std::string_view code() const { return text.substr(indent()); }

  // Taking the dashes from --[[ or --- would change what is a comment.
  bool isCommentedOut() const {
    return code().starts_with("--") && !code().starts_with("--[") && !code().starts_with("---");
  }

  std::size_t begin = 0;
  std::string_view text;
};

struct Splice {
  std::size_t offset = 0;
  std::size_t removed = 0;
  std::string_view inserted;
};

// A selection that ends at the start of a line leaves that line out.
std::vector<TouchedLine> touchedLines(const TextBuffer& buffer) {
  std::vector<TouchedLine> lines;
  std::size_t at = buffer.lineStart(buffer.selectionBegin());
  do {
    const std::size_t end = buffer.lineEnd(at);
    lines.push_back({at, std::string_view{buffer.bytes()}.substr(at, end - at)});
    at = buffer.after(end);
  } while (at < buffer.selectionEnd());
  return lines;
}

void applySplices(TextBuffer& buffer, const std::vector<Splice>& splices) {
  if (splices.empty()) return;
  const auto moved = [&](std::size_t offset) {
    std::size_t result = offset;
    for (const Splice& splice : splices) {
      // A selection takes in what is put at its start, and a caret is pushed along.
      if (splice.offset > offset || (splice.offset == offset && !buffer.selection().empty())) break;
      result = result + splice.inserted.size() - std::min(splice.removed, offset - splice.offset);
    }
    return result;
  };
  const std::size_t anchor = moved(buffer.anchor());
  const std::size_t caret = moved(buffer.caret());
  std::string changed;
  std::size_t end = splices.front().offset;
  for (const Splice& splice : splices) {
    changed.append(buffer.bytes(), end, splice.offset - end).append(splice.inserted);
    end = splice.offset + splice.removed;
  }
  buffer.replace(splices.front().offset, end, std::move(changed));
  buffer.select(anchor, caret);
}

}  // namespace

void indentLines(TextBuffer& buffer) {
  std::vector<Splice> splices;
  for (const TouchedLine& line : touchedLines(buffer)) {
    if (!line.text.empty())
      splices.push_back({line.begin, 0, line.text.starts_with('\t') ? "\t" : oneIndent});
  }
  applySplices(buffer, splices);
}

void unindentLines(TextBuffer& buffer) {
  std::vector<Splice> splices;
  for (const TouchedLine& line : touchedLines(buffer)) {
    if (line.indent() > 0)
      splices.push_back({line.begin, line.text.starts_with(oneIndent) ? oneIndent.size() : 1, ""});
  }
  applySplices(buffer, splices);
}

void toggleComment(TextBuffer& buffer) {
  std::vector<TouchedLine> lines = touchedLines(buffer);
  if (!std::ranges::all_of(lines, &TouchedLine::isBlank))
    std::erase_if(lines, [](const TouchedLine& line) { return line.isBlank(); });
  const bool commented = std::ranges::all_of(lines, &TouchedLine::isCommentedOut);
  const std::size_t column = std::ranges::min(lines, {}, &TouchedLine::indent).indent();
  std::vector<Splice> splices;
  splices.reserve(lines.size());
  for (const TouchedLine& line : lines) {
    const std::size_t mark = line.code().starts_with("-- ") ? 3 : 2;
    splices.push_back(commented ? Splice{line.begin + line.indent(), mark, ""}
                                : Splice{line.begin + column, 0, "-- "});
  }
  applySplices(buffer, splices);
}

}  // namespace moonscope::window
