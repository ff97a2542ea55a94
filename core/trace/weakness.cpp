#include "core/trace/weakness.h"

#include <string_view>

namespace moonscope {

Weakness weaknessUnder(const TableState* metatable, const StringPool& strings) {
  const auto textOf = [&](Value value) {
    const bool known = value.is(Kind::String) && value.bits() < strings.size();
    return known ? strings[value.asString()] : std::string_view{};
  };
  for (std::uint32_t index = 0; metatable != nullptr && index < metatable->nodes.size(); ++index) {
    const NodeState& node = metatable->nodes[index];
    if (!node.isLive() || textOf(node.key) != "__mode") continue;
    // Lua reads it as a C string.
    const std::string_view mode = textOf(node.value).substr(0, textOf(node.value).find('\0'));
    const bool values = mode.find('v') != std::string_view::npos;
    if (mode.find('k') != std::string_view::npos) return values ? Weakness::Both : Weakness::Keys;
    return values ? Weakness::Values : Weakness::None;
  }
  return Weakness::None;
}

}  // namespace moonscope
