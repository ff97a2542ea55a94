#include "app/window/panels/output_rows.h"

#include "app/ui/editor/text_grid.h"
#include "core/text/literal.h"

namespace moonscope::window {

std::string withoutTabs(std::string line) {
  for (std::size_t tab = 0; (tab = line.find('\t', tab)) != line.npos;) line.replace(tab, 1, "  ");
  return line;
}

std::vector<OutputRow> lastRowsOf(const Ui& ui, std::string_view output, float across, float size,
                                  std::size_t most) {
  constexpr std::size_t mostBytesWrapped = 2000;
  if (output.ends_with('\n')) output.remove_suffix(1);
  const auto columns = convert<std::size_t>(std::max(across / ui.width("0", mono(size, {})), 3.0F));
  std::string_view rest = tailOf(output, mostBytesWrapped);
  const std::size_t skipped = output.size() - rest.size();
  std::vector<OutputRow> rows;
  while (!rest.empty() && rows.size() <= most) {
    if (rest.ends_with('\r')) rest.remove_suffix(1);
    const std::size_t start = rest.find_last_of("\r\n") + 1;
    const std::string line = withoutTabs(displayable(rest.substr(start)));
    auto at = rows.begin();
    for (const TextGrid::Row& row : TextGrid::wrap(line, columns - 2)) {
      const std::string words = line.substr(row.begin, row.end - row.begin);
      at = std::next(rows.insert(at, {std::string(row.indent, ' ') + words, skipped + start}));
    }
    rest = rest.substr(0, start > 0 ? start - 1 : 0);
  }
  if (rows.size() <= most) return rows;
  rows.erase(rows.begin(), rows.end() - convert<std::ptrdiff_t>(most));
  rows.front().words.insert(0, "… ");
  return rows;
}

}  // namespace moonscope::window
