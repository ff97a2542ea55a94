#include "core/model/census.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace moonscope::model {
namespace {

void addToBin(event::Census& census, std::size_t bin, std::uint32_t keys) {
  if (keys == 0) return;
  if (census.bins.size() <= bin) census.bins.resize(bin + 1);
  census.bins[bin] += keys;
}

void countKey(const Rules& rules, event::Census& census, Value key) {
  ++census.total;
  if (key.is(Kind::Integer) && key.bits() - 1 < std::uint64_t{1} << rules.arrayKeyBits) {
    addToBin(census, std::bit_width(key.bits() - 1), 1);
  }
}

void countArray(const Table& table, event::Census& census) {
  std::size_t slot = 0;
  for (std::size_t bin = 0; slot < table.array.size(); ++bin) {
    const std::size_t end = std::min(std::size_t{1} << bin, table.array.size());
    std::uint32_t keys = 0;
    for (; slot < end; ++slot) keys += table.array[slot].isNil() ? 0 : 1;
    addToBin(census, bin, keys);
    census.total += keys;
  }
}

// The node that tables without a hash part share has no value either.
bool hasValuelessNode(const Table& table) {
  return table.nodes.empty() || std::any_of(table.nodes.begin(), table.nodes.end(),
                                            [](const Node& node) { return node.value.isNil(); });
}

std::uint32_t nodesFor(std::uint32_t keys) { return keys == 0 ? 0 : std::bit_ceil(keys); }

}  // namespace

event::Census takeCensus(const Rules& rules, const Table& table, Value newKey) {
  event::Census census;
  census.key = newKey;
  countKey(rules, census, newKey);
  for (const Node& node : table.nodes) {
    if (!node.value.isNil()) countKey(rules, census, node.key.value);
  }
  census.arrayCounted = rules.alwaysCountsArray || !census.bins.empty();
  if (census.arrayCounted) countArray(table, census);
  return census;
}

std::vector<event::TestSize> testSizes(const Rules& rules, const event::Census& census) {
  const std::uint32_t candidates = std::accumulate(census.bins.begin(), census.bins.end(), 0U);
  std::vector<event::TestSize> tests;
  std::uint32_t keys = 0;
  for (std::uint32_t bin = 0; bin < 32 && candidates >= rules.keysNeededFor(1U << bin); ++bin) {
    const std::uint32_t inBin = bin < census.bins.size() ? census.bins[bin] : 0;
    keys += inBin;
    tests.push_back({1U << bin, keys, inBin > 0 && keys >= rules.keysNeededFor(1U << bin)});
  }
  return tests;
}

event::Decide decideSizes(const Rules& rules, const Table& table, const event::Census& census,
                          const std::vector<event::TestSize>& tests) {
  event::Decide decision;
  if (!census.arrayCounted) decision.arraySize = table.arraySize();
  for (const event::TestSize& test : tests) {
    if (!test.fits) continue;
    decision.arraySize = test.size;
    decision.arrayKeys = test.keys;
  }
  decision.hashKeys = census.total - decision.arrayKeys;
  if (rules.addsSpareNodes && hasValuelessNode(table)) decision.spare = decision.hashKeys / 4;
  decision.nodeCount = nodesFor(decision.hashKeys + decision.spare);
  return decision;
}

TableShape shapeFor(const Rules& rules, std::uint32_t arraySize, std::uint32_t hashKeys) {
  TableShape shape{arraySize, nodesFor(hashKeys), {}, {}};
  if (shape.nodeCount >= rules.fewestNodesWithLastFree) shape.lastFree = NodeIndex{shape.nodeCount};
  if (arraySize > 0 && rules.lengthSearch == LengthSearch::FromLimit) {
    shape.hint = LengthHint{arraySize};
  } else if (arraySize > 0 && rules.lengthSearch == LengthSearch::FromHint) {
    shape.hint = LengthHint{arraySize / 2};
  }
  return shape;
}

}  // namespace moonscope::model
