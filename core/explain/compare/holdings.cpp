#include "core/explain/compare/holdings.h"

#include <algorithm>
#include <set>
#include <vector>

#include "core/trace/weakness.h"

namespace moonscope {
namespace {

Weakness weaknessOf(const Replay& replay, const TableState& table) {
  return weaknessUnder(replay.table(table.metatable).get(), replay.trace().strings);
}

bool leadsTo(const Replay& replay, Value from, Value goal, std::int64_t& budget) {
  std::vector<Value> pending{from};
  std::set<TableId> seen;
  while (!pending.empty() && --budget > 0) {
    const Value value = pending.back();
    pending.pop_back();
    if (value == goal) return true;
    if (!value.is(Kind::Table) || !seen.insert(value.asTable()).second) continue;
    const auto table = replay.table(value.asTable());
    if (!table || weaknessOf(replay, *table) != Weakness::None) continue;
    budget -= table->places();
    if (table->metatable) pending.push_back(Value::table(table->metatable));
    for (std::uint32_t slot = 0; slot < table->array.size(); ++slot) {
      pending.push_back(table->array[slot].value);
    }
    for (std::uint32_t index = 0; index < table->nodes.size(); ++index) {
      const NodeState& node = table->nodes[index];
      if (node.isLive()) pending.insert(pending.end(), {node.key, node.value});
    }
  }
  return false;
}

}  // namespace

Holdings holdingsFor(const Replay& replay, Fingerprints& fingerprint, const Operation& operation) {
  Holdings holdings;
  const auto table = replay.table(operation.table);
  if (!table) return holdings;
  const std::vector<Step>& clearings = replay.trace().clearings;
  const std::uint64_t asked = fingerprint(operation.key);
  const auto weigh = [&](Value key, Value value, Step written) {
    const bool isIndex = key.is(Kind::Integer) && key.asInteger() > 0;
    if (operation.kind == OperationKind::Length && !isIndex) return;
    const std::uint64_t print = fingerprint(key);
    if (operation.kind == OperationKind::Get && print != asked) return;
    const bool collected = std::ranges::binary_search(clearings, written);
    if (!value.isNil()) holdings.live += print;
    if (!value.isNil() || collected) holdings.withCollected += print;
    if (collected) ++holdings.collected;
  };
  for (std::uint32_t slot = 0; slot < table->array.size(); ++slot) {
    weigh(Value::integer(slot + 1), table->array[slot].value, table->array[slot].written);
  }
  for (std::uint32_t index = 0; index < table->nodes.size(); ++index) {
    const NodeState& node = table->nodes[index];
    weigh(node.key, node.value, node.written);
    if (node.dead && node.key == operation.key) holdings.keyIsDead = true;
  }
  return holdings;
}

bool hasKeyHeldByItsValue(const Replay& replay, TableId table) {
  const auto weak = replay.table(table);
  if (!weak || weaknessOf(replay, *weak) != Weakness::Keys) return false;
  std::int64_t budget = 100'000;
  for (std::uint32_t index = 0; index < weak->nodes.size(); ++index) {
    const NodeState& node = weak->nodes[index];
    const bool isObject = node.key.kind() > Kind::String;
    if (node.isLive() && isObject && leadsTo(replay, node.value, node.key, budget)) return true;
  }
  return false;
}

}  // namespace moonscope
