#include "core/explain/narration/borders.h"

#include <algorithm>

namespace moonscope {

std::optional<std::vector<std::int64_t>> bordersOf(const TableState& table,
                                                   std::uint32_t mostPlaces) {
  if (table.places() > mostPlaces) return std::nullopt;
  std::vector<std::int64_t> keys{0};
  for (std::uint32_t slot = 0; slot < table.array.size(); ++slot) {
    if (!table.array[slot].value.isNil()) keys.push_back(slot + 1);
  }
  const std::size_t inArray = keys.size();
  for (std::uint32_t index = 0; index < table.nodes.size(); ++index) {
    const NodeState& node = table.nodes[index];
    if (node.isLive() && node.key.is(Kind::Integer) && node.key.asInteger() > 0) {
      keys.push_back(node.key.asInteger());
    }
  }
  std::sort(keys.begin() + inArray, keys.end());

  std::vector<std::int64_t> borders;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (index + 1 == keys.size() || keys[index + 1] - 1 != keys[index]) {
      borders.push_back(keys[index]);
    }
  }
  return borders;
}

}  // namespace moonscope
