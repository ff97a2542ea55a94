// The model's table: plain data, changed by the functions in lookup.h, store.h, resize.h and
// length.h. Each of those takes `emit`, a callable that receives every event as it happens.
//
// Invariants, between operations:
// - The node count is 0 or a power of two.
// - An integer key within the array is never in a node with a value.
// - A key outside its main position can be reached from there through `next`.
// - Every node from lastFree upwards has a key.
#pragma once

#include <cstdint>
#include <vector>

#include "core/lua/rules.h"
#include "core/model/events.h"

namespace moonscope::model {

struct Node {
  Key key;
  Value value;
  NodeIndex next;
};

struct Table {
  std::uint32_t arraySize() const { return convert<std::uint32_t>(array.size()); }
  std::uint32_t nodeCount() const { return convert<std::uint32_t>(nodes.size()); }
  TableShape shape() const { return {arraySize(), nodeCount(), lastFree, hint}; }

  bool inArray(Value key) const { return key.is(Kind::Integer) && key.bits() - 1 < array.size(); }
  bool has(Place place) const {
    return place.inArray() ? place.index - 1 < array.size() : place.index < nodes.size();
  }
  Node& operator[](NodeIndex node) { return nodes[node.value]; }
  const Node& operator[](NodeIndex node) const { return nodes[node.value]; }
  Value& valueAt(Place place) {
    return place.inArray() ? array[place.index - 1] : nodes[place.index].value;
  }

  std::vector<Value> array;
  std::vector<Node> nodes;
  NodeIndex lastFree;
  LengthHint hint;
};

inline Place slotOf(Value key) { return Place::slot(convert<std::uint32_t>(key.bits())); }

}  // namespace moonscope::model
