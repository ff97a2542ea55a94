// Storing a value: t[k] = v, and a constructor's items.
#pragma once

#include <cmath>
#include <span>

#include "core/model/lookup.h"
#include "core/model/resize.h"

namespace moonscope::model {

// Whether the table's metatable has a __newindex, which takes over for keys without a value.
enum class NewIndex : std::uint8_t { Absent, Present };

enum class Stored : std::uint8_t { Done, Diverted, Rejected };

inline void write(Table& table, Place place, Value value, auto&& emit) {
  emit(event::Write{place, value, std::exchange(table.valueAt(place), value)});
}

inline std::optional<KeyFault> faultOf(Value key) {
  if (key.isNil()) return KeyFault::Nil;
  if (key.is(Kind::Float) && std::isnan(key.asFloat())) return KeyFault::NotANumber;
  return std::nullopt;
}

// `home` is none when there is no hash part.
[[gnu::noinline, gnu::flatten]] inline void addKey(const Rules& rules, Table& table, NodeIndex home,
                                                   Key key, Value value, auto&& emit) {
  if (!home) {
    emit(event::FreeScan{});
  } else if (insertAt(rules, table, home, key, value, emit)) {
    return;
  }
  rehash(rules, table, key.value, emit);
  if (table.inArray(key.value)) {
    write(table, slotOf(key.value), value, emit);
    return;
  }
  const Position position = mainPosition(rules, key, table.nodeCount());
  emit(event::MainPosition{key.value, position.hash, position.modulus, position.node});
  insertAt(rules, table, position.node, key, value, emit);
}

inline Stored overwrite(Table& table, Place place, Value value, NewIndex newIndex, auto&& emit) {
  if (newIndex == NewIndex::Present && table.valueAt(place).isNil()) {
    emit(event::Read{place, {}});
    return Stored::Diverted;
  }
  write(table, place, value, emit);
  return Stored::Done;
}

inline Stored set(const Rules& rules, Table& table, Key given, Value value, NewIndex newIndex,
                  auto&& emit) {
  const Key key = normalized(rules, given, emit);
  if (table.inArray(key.value)) {
    return overwrite(table, reachSlot(rules, table, key.value, emit), value, newIndex, emit);
  }
  const std::optional<KeyFault> fault = faultOf(key.value);
  const ChainWalk walk = fault ? ChainWalk{} : findNode(rules, table, key, emit);
  if (walk.found) return overwrite(table, Place::at(walk.found), value, newIndex, emit);

  const bool diverted = newIndex == NewIndex::Present;
  const bool attempted = !diverted || rules.insertsBeforeNewIndex;
  if (attempted && fault) {
    emit(event::RejectKey{*fault});
    return Stored::Rejected;
  }
  if (!attempted || (value.isNil() && !rules.insertsNilValues)) {
    emit(event::Miss{});
  } else {
    addKey(rules, table, walk.home, key, diverted ? Value{} : value, emit);
  }
  return diverted ? Stored::Diverted : Stored::Done;
}

// Stores a constructor's items after the `stored` ones before them: last first, nils included.
// Growing the array for them rebuilds the hash part too.
inline void setList(const Rules& rules, Table& table, std::uint32_t stored,
                    std::span<const Value> items, auto&& emit) {
  const auto last = convert<std::uint32_t>(stored + items.size());
  if (last > table.arraySize()) {
    resize(rules, table, ResizeCause::Constructor, shapeFor(rules, last, table.nodeCount()), emit);
  }
  for (std::uint32_t key = last; key > stored; --key) {
    write(table, Place::slot(key), items[key - stored - 1], emit);
  }
}

}  // namespace moonscope::model
