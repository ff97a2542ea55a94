#include "app/scene/table/pane.h"

#include "core/model/hash.h"

namespace moonscope::scene {

std::vector<NodeIndex> chainFrom(const Parts& parts, NodeIndex head, std::size_t most) {
  std::vector<NodeIndex> chain;
  for (NodeIndex node = head; node.value < parts.nodes.size() && chain.size() < most;
       node = parts[node].next) {
    chain.push_back(node);
  }
  return chain;
}

std::string indexText(Place place) {
  return place.inArray() ? fmt::format("[{}]", place.index) : std::to_string(place.index);
}

std::optional<Place> placeOfIndex(const Trace& trace, const TableState& state, std::int64_t index) {
  constexpr std::size_t longestSearch = 1024;
  if (index >= 1 && index <= state.array.size()) return Place::slot(convert<std::uint32_t>(index));
  if (state.nodes.empty()) return std::nullopt;
  const Key key{Value::integer(index)};
  const NodeIndex home = mainPosition(rulesFor(trace.info.version), key, state.nodes.size()).node;
  for (const NodeIndex node : chainFrom(state, home, longestSearch)) {
    if (state[node].key == key.value) return Place::at(node);
  }
  return std::nullopt;
}

}  // namespace moonscope::scene
