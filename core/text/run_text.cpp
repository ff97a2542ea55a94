#include "core/text/run_text.h"

#include "core/text/characters.h"
#include "core/text/literal.h"

namespace moonscope {

std::string runLabel(const Trace& trace, const Text& text) {
  return text("export.run", fmt::arg("release", trace.info.release),
              fmt::arg("seed", trace.info.seed));
}

std::vector<std::string> linesOf(std::string_view source) {
  if (source.starts_with(byteOrderMark)) source.remove_prefix(byteOrderMark.size());
  std::vector<std::string> lines;
  while (!source.empty()) {
    const std::string_view line = source.substr(0, source.find_first_of("\r\n"));
    lines.push_back(displayable(line));
    source.remove_prefix(line.size() + lineBreakAt(source, line.size()));
  }
  return lines;
}

}  // namespace moonscope
