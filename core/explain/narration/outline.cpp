#include "core/explain/narration/outline.h"

namespace moonscope {
namespace {

Progress progressOf(const Spot& spot, std::size_t line) {
  if (line == spot.current) return Progress::Current;
  if ((spot.skipped >> line & 1U) != 0) return Progress::Skipped;
  return line < spot.current ? Progress::Done : Progress::Ahead;
}

std::string_view takeLine(std::string_view& lines) {
  const std::string_view line = lines.substr(0, lines.find('\n'));
  lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  return line;
}

}  // namespace

Outline outlineAt(const Spot& spot, const Text& text) {
  std::string_view lines = text[spot.outline];
  Outline outline;
  outline.title = takeLine(lines);
  outline.function = spot.function;
  for (std::size_t index = 0; !lines.empty(); ++index) {
    const std::string_view line = takeLine(lines);
    if ((spot.hidden >> index & 1U) != 0 && index != spot.current) continue;
    const std::size_t indent = line.find_first_not_of(' ');
    outline.lines.push_back(
        {std::string{line.substr(indent)}, convert<int>(indent / 2), progressOf(spot, index)});
  }
  return outline;
}

}  // namespace moonscope
