// A table as it lies in the interpreter's memory.
#pragma once

#include "core/model/events.h"
#include "core/record/worker/raw/value.h"

namespace moonscope::worker {

struct RawNode {
  Raw key;
  Raw value;
  NodeIndex next;
};

class RawTable {
 public:
  // Tables without a hash part all point to one empty node.
  static inline Address sharedEmptyNode = 0;

  explicit RawTable(Address address) : address_(address) {}

  Address metatable() const { return load(address_ + at::tableMetatable); }
  Address firstNode() const { return load(address_ + at::tableNodes); }

  std::uint32_t arraySize() const {
    const auto stored = load<std::uint32_t>(address_ + at::tableArraySize);
    const bool holdsHint =
        linked.rules.lengthSearch == LengthSearch::FromLimit && (flags() & 0x80U) != 0;
    return holdsHint ? std::bit_ceil(stored) : stored;
  }

  std::uint32_t nodeCount() const {
    if (firstNode() == sharedEmptyNode) return 0;
    return 1U << load<std::uint8_t>(address_ + at::tableLog2Nodes);
  }

  TableShape shape() const {
    TableShape shape{arraySize(), nodeCount(), {}, {}};
    if (shape.nodeCount >= linked.rules.fewestNodesWithLastFree) {
      shape.lastFree =
          indexOf(load(linked.traits.lastFreeBeforeNodes ? firstNode() - sizeof(Address)
                                                         : address_ + at::tableLastFree));
    }
    if (shape.arraySize > 0 && linked.rules.lengthSearch != LengthSearch::FromEnd) {
      shape.hint = LengthHint{
          load<std::uint32_t>(linked.traits.splitsArray ? array() : address_ + at::tableArraySize)};
    }
    return shape;
  }

  // 5.5 keeps values downwards from the hint, and their tags upwards from it.
  Address slotAddress(std::uint32_t key) const {
    return linked.traits.splitsArray ? array() - key * sizeof(Address)
                                     : array() + (key - 1) * at::valueBytes;
  }
  Address slotTagAddress(std::uint32_t key) const {
    return linked.traits.splitsArray ? array() + sizeof(std::uint32_t) + key - 1
                                     : slotAddress(key) + at::valueTag;
  }
  Raw slot(std::uint32_t key) const { return Raw::tagged(slotAddress(key), slotTagAddress(key)); }

  Address nodeAddress(NodeIndex index) const { return firstNode() + index.value * at::nodeBytes; }
  RawNode node(NodeIndex index) const {
    const Address node = nodeAddress(index);
    return {Raw::tagged(node + at::nodeKey, node + at::nodeKeyTag), Raw::at(node),
            linkAt(node + at::nodeNext, index)};
  }

  // The value for an interned string, such as a metamethod's name.
  Raw field(Address name) const {
    if (nodeCount() == 0) return {};
    for (NodeIndex index{load<std::uint32_t>(name + at::stringHash) & (nodeCount() - 1)}; index;) {
      const RawNode candidate = node(index);
      if (candidate.key.isString() && candidate.key.bits == name) return candidate.value;
      index = candidate.next;
    }
    return {};
  }

 private:
  std::uint8_t flags() const { return load<std::uint8_t>(address_ + at::tableFlags); }
  Address array() const { return load(address_ + at::tableArray); }
  NodeIndex linkAt(Address link, NodeIndex from) const {
    if constexpr (linksByOffset) {
      const auto offset = load<std::uint32_t>(link);
      return offset != 0 ? NodeIndex{from.value + offset} : NodeIndex{};
    }
    return load(link) != 0 ? indexOf(load(link)) : NodeIndex{};
  }
  NodeIndex indexOf(Address node) const {
    return NodeIndex{convert<std::uint32_t>((node - firstNode()) / at::nodeBytes)};
  }

  Address address_;
};

}  // namespace moonscope::worker
