#include "app/scene/table/occupancy.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace moonscope::scene {
namespace {

constexpr std::uint32_t placesPerWord = 64;

std::uint64_t bitFor(std::uint32_t index, bool set) {
  return std::uint64_t{set ? 1U : 0U} << (index % placesPerWord);
}

}  // namespace

template <class T>
void Occupancy::readChanges(PagedVector<T>& known, const PagedVector<T>& now) {
  constexpr std::uint32_t pageSize = PagedVector<T>::pageSize;
  static_assert(pageSize % placesPerWord == 0);
  if (known.empty()) known = PagedVector<T>(now.size());
  words_.resize(now.size() / placesPerWord + 1);
  for (std::uint32_t first = 0; first < now.size(); first += pageSize) {
    if (!known.takePage(now, first)) continue;
    for (std::uint32_t index = first; index < std::min(first + pageSize, now.size()); ++index) {
      Word& word = words_[index / placesPerWord];
      if (index % placesPerWord == 0) word = {.headsUnusualChain = word.headsUnusualChain};
      read(index, now[index]);
    }
  }
}

void Occupancy::update(const PagedVector<SlotState>& slots) { readChanges(slots_, slots); }

void Occupancy::update(const PagedVector<NodeState>& nodes) {
  homes_.resize(nodes.size());
  chainLengths_.resize(nodes.size());
  readChanges(nodes_, nodes);
}

inline void Occupancy::read(std::uint32_t index, const SlotState& slot) {
  words_[index / placesPerWord].live |= bitFor(index, !slot.value.isNil());
}

inline void Occupancy::read(std::uint32_t index, const NodeState& node) {
  const NodeIndex home = node.isFree() ? NodeIndex{} : node.home;
  Word& word = words_[index / placesPerWord];
  word.live |= bitFor(index, node.isLive());
  word.emptied |= bitFor(index, !node.isLive() && !node.isFree());
  word.inMidChain |= bitFor(index, home && home.value != index && node.next);
  if (homes_[index] == home) return;
  changeLength(std::exchange(homes_[index], home), -1);
  changeLength(home, 1);
}

inline void Occupancy::changeLength(NodeIndex home, int change) {
  if (!home) return;
  const bool wasUnusual = chainLengths_[home.value] >= unusualChain;
  chainLengths_[home.value] += change;
  if (wasUnusual != (chainLengths_[home.value] >= unusualChain)) {
    words_[home.value / placesPerWord].headsUnusualChain ^= bitFor(home.value, true);
  }
}

void Occupancy::count(Tally& tally, std::uint32_t first, std::uint32_t end,
                      Measuring measuring) const {
  while (first < end) {
    const std::uint32_t offset = first % placesPerWord;
    const std::uint32_t places = std::min(end - first, placesPerWord - offset);
    const std::uint64_t mask = ~std::uint64_t{0} >> (placesPerWord - places) << offset;
    const Word& word = words_[first / placesPerWord];
    tally.places += places;
    tally.live += std::popcount(word.live & mask);
    tally.emptied += std::popcount(word.emptied & mask);
    tally.inMidChain += std::popcount(word.inMidChain & mask);
    const bool every = measuring == Measuring::EveryChain && !homes_.empty();
    std::uint64_t measured =
        (word.inMidChain | word.headsUnusualChain | (every ? word.live : 0)) & mask;
    for (; measured != 0; measured &= measured - 1) {
      if (const NodeIndex home = homes_[first - offset + std::countr_zero(measured)]) {
        tally.longestChain = std::max(tally.longestChain, chainLengths_[home.value]);
      }
    }
    first += places;
  }
}

Occupancy& OccupancyCache::entry(const PartKey& key) {
  // Both parts of a table, before and after a resize, and of the table shown before it.
  constexpr std::size_t mostParts = 6;
  const auto found = std::find_if(recent_.begin(), recent_.end(),
                                  [&](const auto& each) { return each.first == key; });
  if (found == recent_.end()) {
    recent_.emplace_front(key, Occupancy{});
  } else {
    recent_.splice(recent_.begin(), recent_, found);
  }
  if (recent_.size() > mostParts) recent_.pop_back();
  return recent_.front().second;
}

}  // namespace moonscope::scene
