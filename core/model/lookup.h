// Finding a key: t[k] and next(t, k).
#pragma once

#include <optional>

#include "core/model/hash.h"
#include "core/model/table.h"

namespace moonscope::model {

inline constexpr auto silently = [](const auto& /*event*/) {};

// Without integers, 0 and -0 are one key that is stored as first written.
inline bool sameKey(Value stored, Value wanted) {
  constexpr Value minusZero = Value::real(-0.0);
  constexpr Value zero = Value::integer(0);
  return stored == wanted || (stored == minusZero && wanted == zero) ||
         (stored == zero && wanted == minusZero);
}

inline Key normalized(const Rules& rules, Key key, auto&& emit) {
  if (key.value.is(Kind::Float) && rules.hasIntegers()) [[unlikely]] {
    if (const auto integer = exactInteger(key.value.asFloat())) {
      key.value = Value::integer(*integer);
      emit(event::ConvertKey{key.value});
    }
  }
  return key;
}

struct ChainWalk {
  NodeIndex home;
  NodeIndex found;
};

// `matches` is given each node's key, from the main position on.
inline ChainWalk walkChain(const Rules& rules, const Table& table, Key key, auto&& matches,
                           auto&& emit) {
  if (table.nodes.empty() || key.value.isNil()) return {};
  const Position position = mainPosition(rules, key, table.nodeCount());
  emit(event::MainPosition{key.value, position.hash, position.modulus, position.node});
  for (NodeIndex node = position.node; node; node = table[node].next) {
    const Value stored = table[node].key.value;
    if (matches(stored)) return {position.node, node};
    if (!stored.isNil()) emit(event::Probe{node});
  }
  return {position.node, {}};
}

inline ChainWalk findNode(const Rules& rules, const Table& table, Key key, auto&& emit) {
  return walkChain(
      rules, table, key, [&](Value stored) { return sameKey(stored, key.value); }, emit);
}

inline void moveHint(Table& table, std::uint64_t to, auto&& emit) {
  const LengthHint hint{convert<std::uint32_t>(to)};
  if (table.hint == hint) return;
  table.hint = hint;
  emit(event::MoveHint{hint});
}

// In 5.4 even a read beyond alimit moves it, and so changes what # gives next.
inline Place reachSlot(const Rules& rules, Table& table, Value key, auto&& emit) {
  if (rules.lengthSearch == LengthSearch::FromLimit && key.bits() > table.hint.value) {
    moveHint(table, key.bits(), emit);
  }
  return slotOf(key);
}

inline Value get(const Rules& rules, Table& table, Key given, auto&& emit) {
  const Key key = normalized(rules, given, emit);
  Place place;
  if (table.inArray(key.value)) {
    place = reachSlot(rules, table, key.value, emit);
  } else if (const NodeIndex node = findNode(rules, table, key, emit).found) {
    place = Place::at(node);
  } else {
    emit(event::Miss{});
    return {};
  }
  const Value value = table.valueAt(place);
  emit(event::Read{place, value});
  return value;
}

// Both nil at the end of a traversal.
struct Entry {
  Value key;
  Value value;
};

// `from` counts array slots, then nodes.
inline Entry firstEntryFrom(const Table& table, std::uint32_t from, auto&& emit) {
  const std::uint32_t arraySize = table.arraySize();
  std::uint32_t at = from;
  for (; at < arraySize; ++at) {
    if (table.array[at].isNil()) continue;
    const Entry entry{Value::integer(at + 1), table.array[at]};
    emit(event::Visit{Place::slot(at + 1), entry.key, entry.value, at - from});
    return entry;
  }
  for (; at - arraySize < table.nodeCount(); ++at) {
    const NodeIndex node{at - arraySize};
    if (table[node].value.isNil()) continue;
    const Entry entry{table[node].key.value, table[node].value};
    emit(event::Visit{Place::at(node), entry.key, entry.value, at - from});
    return entry;
  }
  emit(event::Exhausted{at - from});
  return {};
}

// Gives nothing where Lua raises "invalid key". A dead key is matched by the address of the
// object given. Floats are not converted here, so next(t, 1.0) fails where t[1.0] works.
inline std::optional<Entry> next(const Rules& rules, const Table& table, Key previous,
                                 std::uint64_t address, auto&& emit) {
  if (previous.value.isNil()) return firstEntryFrom(table, 0, emit);
  if (table.inArray(previous.value)) {
    return firstEntryFrom(table, slotOf(previous.value).index, emit);
  }
  const auto matches = [&](Value stored) {
    return sameKey(stored, previous.value) || stored == Value{Kind::DeadKey, address} ||
           (rules.nextEquatesNumbers && stored.is(Kind::Integer) &&
            previous.value.is(Kind::Float) &&
            exactInteger(previous.value.asFloat()) == stored.asInteger());
  };
  const NodeIndex node = walkChain(rules, table, previous, matches, emit).found;
  if (!node) {
    emit(event::RejectKey{KeyFault::NotInTable});
    return std::nullopt;
  }
  emit(event::Resume{node});
  return firstEntryFrom(table, table.arraySize() + node.value + 1, emit);
}

}  // namespace moonscope::model
