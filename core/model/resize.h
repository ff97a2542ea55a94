// Making a table's parts, and making them again: creation, resize and rehash.
#pragma once

#include <utility>

#include "core/model/census.h"
#include "core/model/insert.h"

namespace moonscope::model {

// Returns the old nodes.
inline std::vector<Node> allocate(Table& table, const TableShape& shape) {
  table.array.resize(shape.arraySize);
  table.lastFree = shape.lastFree;
  table.hint = shape.hint;
  return std::exchange(table.nodes, std::vector<Node>(shape.nodeCount));
}

inline Table create(const Rules& rules, std::uint32_t arraySize, std::uint32_t hashKeys,
                    auto&& emit) {
  Table table;
  allocate(table, shapeFor(rules, arraySize, hashKeys));
  emit(event::Create{table.shape()});
  return table;
}

inline void reinsert(const Rules& rules, Table& table, Place from, Key key, Value value,
                     auto&& emit) {
  if (table.inArray(key.value)) {
    table.valueAt(slotOf(key.value)) = value;
    emit(event::Move{from, value, key.value, 0, 0, slotOf(key.value), true});
    return;
  }
  const Position position = mainPosition(rules, key, table.nodeCount());
  Node& home = table[position.node];
  const bool landed = home.value.isNil();
  emit(event::Move{from, value, key.value, position.hash, position.modulus,
                   Place::at(position.node), landed});
  if (landed) {
    home.key = key;
    home.value = value;
  } else {
    insertAt(rules, table, position.node, key, value, emit);
  }
}

[[gnu::noinline, gnu::flatten]] inline void resize(const Rules& rules, Table& table,
                                                   ResizeCause cause, const TableShape& shape,
                                                   auto&& emit) {
  std::vector<Value> cut;
  if (shape.arraySize < table.arraySize()) {
    cut.assign(table.array.begin() + shape.arraySize, table.array.end());
  }
  const std::vector<Node> old = allocate(table, shape);
  emit(event::Resize{cause, shape});

  std::uint32_t moved = 0;
  const auto carry = [&](Place from, Key key, Value value) {
    if (value.isNil()) return;
    reinsert(rules, table, from, key, value, emit);
    ++moved;
  };
  for (std::uint32_t offset = 0; offset < cut.size(); ++offset) {
    const std::uint32_t key = shape.arraySize + offset + 1;
    carry(Place::slot(key), Key{Value::integer(key)}, cut[offset]);
  }
  const auto oldCount = convert<std::uint32_t>(old.size());
  for (std::uint32_t turn = 0; turn < oldCount; ++turn) {
    const NodeIndex node{rules.reinsertsBackwards ? oldCount - 1 - turn : turn};
    carry(Place::at(node), old[node.value].key, old[node.value].value);
  }
  emit(event::Release{moved});
}

// Afterwards there is room for the new key.
[[gnu::noinline]] inline void rehash(const Rules& rules, Table& table, Value newKey, auto&& emit) {
  const event::Census census = takeCensus(rules, table, newKey);
  emit(census);
  const std::vector<event::TestSize> tests = testSizes(rules, census);
  for (const event::TestSize& test : tests) emit(test);
  const event::Decide decision = decideSizes(rules, table, census, tests);
  emit(decision);
  resize(rules, table, ResizeCause::Rehash, shapeFor(rules, decision.arraySize, decision.nodeCount),
         emit);
}

}  // namespace moonscope::model
