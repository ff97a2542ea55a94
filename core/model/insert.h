// Giving a new key a node, with its collision cases.
#pragma once

#include <utility>

#include "core/model/hash.h"
#include "core/model/table.h"

namespace moonscope::model {

// Only a node that never had a key is free, and lastFree never climbs back.
inline NodeIndex findFreeNode(Table& table, auto&& emit) {
  std::uint32_t above = table.lastFree ? table.lastFree.value : table.nodeCount();
  NodeIndex found;
  while (above > 0 && !found) {
    if (table.nodes[--above].key.value.isNil()) found = NodeIndex{above};
  }
  if (table.lastFree) table.lastFree = NodeIndex{above};
  emit(event::FreeScan{found, table.lastFree});
  return found;
}

inline void link(Table& table, NodeIndex node, NodeIndex next, auto&& emit) {
  table[node].next = next;
  emit(event::Link{node, next});
}

inline void evictGuest(Table& table, NodeIndex node, NodeIndex guestHome, NodeIndex free,
                       auto&& emit) {
  NodeIndex predecessor = guestHome;
  while (table[predecessor].next && table[predecessor].next != node) {
    predecessor = table[predecessor].next;
  }
  link(table, predecessor, free, emit);
  table[free] = std::exchange(table[node], Node{});
  emit(event::Relocate{table[free].key.value, node, free});
}

inline void chainBehind(Table& table, NodeIndex home, NodeIndex free, auto&& emit) {
  if (table[home].next) link(table, free, table[home].next, emit);
  link(table, home, free, emit);
}

// False if no node is free; the table then needs a rehash.
inline bool insertAt(const Rules& rules, Table& table, NodeIndex home, Key key, Value value,
                     auto&& emit) {
  NodeIndex node = home;
  if (!table[home].value.isNil()) {
    const Key occupant = table[home].key;
    const NodeIndex occupantHome = mainPosition(rules, occupant, table.nodeCount()).node;
    emit(event::Collision{key.value, home, occupant.value, occupantHome});
    const NodeIndex free = findFreeNode(table, emit);
    if (!free) return false;
    if (occupantHome == home) {
      chainBehind(table, home, free, emit);
      node = free;
    } else {
      evictGuest(table, home, occupantHome, free, emit);
    }
  }
  table[node].key = key;
  table[node].value = value;
  emit(event::Insert{node, key.value, value, home});
  return true;
}

}  // namespace moonscope::model
