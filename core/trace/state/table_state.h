// One table at one step, as replay rebuilds it from events.
#pragma once

#include "core/model/events.h"
#include "core/trace/state/paged_vector.h"
#include "core/trace/step.h"

namespace moonscope {

struct SlotState {
  Value value;
  Step written;  // the last step that stored or cleared the value

  bool operator==(const SlotState&) const = default;
};

struct NodeState : NodeImage {
  Step written;  // the last step that stored or cleared the value
  Step arrived;  // the step that brought the key to this node

  bool isFree() const { return key.isNil() && !dead; }
  bool isLive() const { return !value.isNil(); }
  bool operator==(const NodeState&) const = default;
};

struct Parts {
  PagedVector<SlotState> array;  // index 0 holds key 1
  PagedVector<NodeState> nodes;

  bool has(Place place) const {
    return place.inArray() ? place.index - 1 < array.size() : place.index < nodes.size();
  }
  const NodeState& operator[](NodeIndex node) const { return nodes[node.value]; }
  Value valueAt(Place place) const {
    return place.inArray() ? array[place.index - 1].value : nodes[place.index].value;
  }
  Value keyAt(Place place) const {
    return place.inArray() ? Value::integer(place.index) : nodes[place.index].key;
  }
};

struct TableHeader {
  NodeIndex lastFree;
  LengthHint hint;
  TableId metatable;
  std::uint32_t liveSlots = 0;
  std::uint32_t liveNodes = 0;
  std::uint32_t rehashes = 0;
  Step lastCensus;  // where the latest rehash began
  Step resizing;    // from a Resize until its Release, that Resize's step; otherwise 0
  Shape former;     // before the latest resize
  Step carried;     // when the value that a resize is carrying was written

  bool operator==(const TableHeader&) const = default;
};

struct TableState : TableHeader, Parts {
  Shape shape() const { return {array.size(), nodes.size(), lastFree, hint}; }
  bool isResizing() const { return resizing != Step{}; }

  // While resizing: the parts being emptied. An entry that has left is blank here, but for its
  // link. Slots within the new array size never move, and appear in both.
  Parts old;
};

}  // namespace moonscope
