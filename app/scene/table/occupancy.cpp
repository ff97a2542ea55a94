#include "app/scene/table/occupancy.h"

#include <algorithm>
#include <bit>

namespace moonscope::scene {
namespace {

constexpr std::uint32_t placesPerWord = NodeBits::nodes;

std::uint32_t wordsFor(std::uint32_t places) {
  return (places + placesPerWord - 1) / placesPerWord;
}

// Visits each index on the pages of `now` that `known` did not share.
template <class T>
void forEachChanged(PagedVector<T>& known, const PagedVector<T>& now, auto visit) {
  constexpr std::uint32_t pageSize = PagedVector<T>::pageSize;
  if (known.empty()) known = PagedVector<T>(now.size());
  for (std::uint32_t first = 0; first < now.size(); first += pageSize) {
    if (!known.takePage(now, first)) continue;
    for (std::uint32_t index = first; index < std::min(first + pageSize, now.size()); ++index)
      visit(index);
  }
}

// Replay does not survey a small part.
Parts surveyed(const PagedVector<NodeState>& nodes) {
  Parts parts{
      {}, PagedVector<NodeState>(nodes.size()), PagedVector<NodeBits>(wordsFor(nodes.size()))};
  for (std::uint32_t index = 0; index < nodes.size(); ++index)
    parts.replace(NodeIndex{index}, nodes[index]);
  return parts;
}

}  // namespace

void Occupancy::update(const PagedVector<SlotState>& slots) {
  static_assert(PagedVector<SlotState>::pageSize % placesPerWord == 0);
  words_.resize(wordsFor(slots.size()));
  forEachChanged(slots_, slots, [&](std::uint32_t index) {
    std::uint64_t& live = words_[index / placesPerWord].live;
    if (index % placesPerWord == 0) live = 0;
    live |= convert<std::uint64_t>(!slots[index].value.isNil()) << index % placesPerWord;
  });
}

void Occupancy::update(const Parts& parts) {
  if (parts.survey.empty() && !parts.nodes.empty()) update(surveyed(parts.nodes));
  nodes_ = &parts.nodes;
  if (parts.survey.empty()) return;
  words_.resize(parts.survey.size());
  homes_.resize(words_.size() * placesPerWord);
  chainLengths_.resize(homes_.size());
  forEachChanged(survey_, parts.survey, [this](std::uint32_t word) { readChains(word); });
}

void Occupancy::readChains(std::uint32_t word) {
  const NodeBits& bits = survey_[word];
  const std::uint32_t first = word * placesPerWord;
  std::fill_n(chainLengths_.begin() + first, placesPerWord, 0);
  std::uint64_t unusual = 0;
  for (std::uint64_t rest = bits.inMidChain | bits.headsLongChain; rest != 0; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    const NodeState& node = (*nodes_)[first + bit];
    homes_[first + bit] = node.chain();
    chainLengths_[first + bit] = std::min<std::uint16_t>(node.chainLength, UINT8_MAX);
    unusual |= convert<std::uint64_t>(node.chainLength >= unusualChain) << bit;
  }
  words_[word] = {bits.live, bits.emptied, bits.inMidChain, unusual};
}

void Occupancy::count(TileCounts& counts, std::uint32_t first, std::uint32_t end,
                      Measuring measuring) const {
  while (first < end) {
    const std::uint32_t offset = first % placesPerWord;
    const std::uint32_t places = std::min(end - first, placesPerWord - offset);
    const std::uint64_t mask = ~std::uint64_t{0} >> (placesPerWord - places) << offset;
    const NodeBits& word = words_[first / placesPerWord];
    counts.places += places;
    counts.live += std::popcount(word.live & mask);
    counts.emptied += std::popcount(word.emptied & mask);
    counts.inMidChain += std::popcount(word.inMidChain & mask);
    const std::uint64_t marked = word.inMidChain | word.headsLongChain;
    const bool every = measuring == Measuring::EveryChain && nodes_ != nullptr;
    for (std::uint64_t rest = (marked | (every ? word.live : 0)) & mask; rest != 0;
         rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const std::uint32_t index = first - offset + bit;
      if (const NodeIndex home =
              (marked >> bit & 1U) != 0 ? homes_[index] : (*nodes_)[index].home) {
        counts.longestChain =
            std::max<std::uint32_t>(counts.longestChain, chainLengths_[home.value]);
      }
    }
    first += places;
  }
}

const Occupancy& OccupancyCache::of(TableId table, Part part, Age age, const Parts& parts) {
  // Both parts of a table, before and after a resize, and of the table shown before it.
  constexpr std::size_t mostParts = 6;
  const PartKey key{table, part, age, part == Part::Hash ? parts.nodes.size() : parts.array.size()};
  const auto found = std::ranges::find(recent_, key, &std::pair<PartKey, Occupancy>::first);
  if (found == recent_.end()) {
    recent_.emplace_front(key, Occupancy{});
  } else {
    recent_.splice(recent_.begin(), recent_, found);
  }
  if (recent_.size() > mostParts) recent_.pop_back();
  Occupancy& occupancy = recent_.front().second;
  part == Part::Hash ? occupancy.update(parts) : occupancy.update(parts.array);
  return occupancy;
}

}  // namespace moonscope::scene
