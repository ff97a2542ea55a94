// One table at one step, as replay rebuilds it from events.
#pragma once

#include <utility>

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
  // How many keys have this node as their main position. Only a surveyed part counts them.
  std::uint16_t chainLength = 0;
  Step written;  // the last step that stored or cleared the value
  Step arrived;  // the step that brought the key to this node

  bool isFree() const { return key.isNil() && !dead; }
  bool isLive() const { return !value.isNil(); }
  NodeIndex chain() const { return isFree() ? NodeIndex{} : home; }
  bool operator==(const NodeState&) const = default;
};

// One bit for each of 64 nodes.
struct NodeBits {
  static constexpr std::uint32_t nodes = 64;
  static constexpr std::uint32_t longChain = 3;

  std::uint64_t live = 0;
  std::uint64_t emptied = 0;
  std::uint64_t inMidChain = 0;  // neither first nor last
  std::uint64_t headsLongChain = 0;

  bool operator==(const NodeBits&) const = default;
};

struct Parts {
  PagedVector<SlotState> array;  // index 0 holds key 1
  PagedVector<NodeState> nodes;
  // Kept as nodes change, where they are too many to read for each picture. Otherwise empty.
  PagedVector<NodeBits> survey;

  bool has(Place place) const {
    return place.inArray() ? place.index - 1 < array.size() : place.index < nodes.size();
  }
  // Positions count the slots and then the nodes from 0, in the order of `next`.
  std::uint32_t places() const { return array.size() + nodes.size(); }
  Place placeAt(std::uint32_t position) const {
    return position < array.size() ? Place::slot(position + 1)
                                   : Place::at(NodeIndex{position - array.size()});
  }
  std::uint32_t positionOf(Place place) const {
    return place.inArray() ? place.index - 1 : array.size() + place.index;
  }
  const NodeState& operator[](NodeIndex node) const { return nodes[node.value]; }
  Value valueAt(Place place) const {
    return place.inArray() ? array[place.index - 1].value : nodes[place.index].value;
  }
  Value keyAt(Place place) const {
    return place.inArray() ? Value::integer(place.index) : nodes[place.index].key;
  }

  // Call after changing a node in any way but its main position.
  void resurvey(NodeIndex index) {
    if (survey.empty()) return;
    const NodeState& node = nodes[index.value];
    NodeBits& bits = survey.edit(index.value / NodeBits::nodes);
    const std::uint64_t bit = std::uint64_t{1} << index.value % NodeBits::nodes;
    const auto with = [bit](std::uint64_t word, bool set) { return (word & ~bit) | bit * set; };
    bits = {with(bits.live, node.isLive()), with(bits.emptied, !node.isLive() && !node.isFree()),
            with(bits.inMidChain, node.next && node.chain() && node.home != index),
            with(bits.headsLongChain, node.chainLength >= NodeBits::longChain)};
  }

  // Leaves every chainLength as it is, as for a key that only moves.
  void overwrite(NodeIndex index, NodeState content) {
    NodeState& node = nodes.edit(index.value);
    content.chainLength = node.chainLength;
    node = content;
    resurvey(index);
  }

  // Also counts the key that leaves and the one that arrives.
  void replace(NodeIndex index, const NodeState& content) {
    if (!survey.empty()) {
      changeLength(nodes[index.value].chain(), -1);
      changeLength(content.chain(), 1);
    }
    overwrite(index, content);
  }

 private:
  void changeLength(NodeIndex head, int change) {
    if (!head) return;
    std::uint16_t& length = nodes.edit(head.value).chainLength;
    const std::uint16_t before = std::exchange(length, length + change);
    if (std::max(before, length) >= NodeBits::longChain) resurvey(head);
  }
};

struct TableHeader {
  NodeIndex lastFree;
  LengthHint hint;
  TableId metatable;
  std::uint32_t liveSlots = 0;
  std::uint32_t liveNodes = 0;
  std::uint32_t rehashes = 0;
  Step lastCensus;    // where the latest rehash began
  Step resizing;      // from a Resize until its Release, that Resize's step; otherwise 0
  TableShape former;  // before the latest resize
  Step carried;       // when the value that a resize is carrying was written

  bool operator==(const TableHeader&) const = default;
};

struct TableState : TableHeader, Parts {
  TableShape shape() const { return {array.size(), nodes.size(), lastFree, hint}; }
  std::uint32_t liveKeys() const { return liveSlots + liveNodes; }
  bool isResizing() const { return resizing != Step{}; }

  // While resizing: the parts being emptied. An entry that has left is blank here, but for its
  // link and its chainLength. Slots within the new array size never move, and appear in both.
  Parts old;
};

}  // namespace moonscope
