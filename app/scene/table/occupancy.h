// What each place of a large part holds, in a few bits, so that a map can count all of them in
// every frame. It follows a hash part's survey, and the pages of an array that have changed.
#pragma once

#include <cstdint>
#include <list>
#include <tuple>
#include <vector>

#include "app/scene/view.h"
#include "core/trace/state/table_state.h"

namespace moonscope::scene {

// Chance alone makes a chain this long in about one node of 100,000.
inline constexpr std::uint32_t unusualChain = 8;

struct TileCounts {
  std::uint32_t places = 0;
  std::uint32_t live = 0;
  std::uint32_t emptied = 0;
  std::uint32_t inMidChain = 0;  // neither first nor last, so the chain has three nodes or more
  std::uint32_t longestChain = 0;
};

// Measuring a chain is a random read, and the ends of ordinary chains are too many for that.
enum class Measuring : std::uint8_t { EveryChain, UnusualChains };

class Occupancy {
 public:
  void update(const PagedVector<SlotState>& slots);
  void update(const Parts& parts);
  // Adds the places from `first` up to, but without, `end`. A chain of one or two may count as 0.
  void count(TileCounts& counts, std::uint32_t first, std::uint32_t end, Measuring measuring) const;

 private:
  void readChains(std::uint32_t word);

  const PagedVector<NodeState>* nodes_ = nullptr;  // those of the latest update
  // Holding the pages makes a writer copy them, so a page that is still shared is unchanged.
  PagedVector<SlotState> slots_;
  PagedVector<NodeBits> survey_;
  std::vector<NodeBits> words_;  // where only an unusual chain counts as long
  // Copied from the nodes that a word marks, as the nodes are too large to read in every frame.
  std::vector<NodeIndex> homes_;
  std::vector<std::uint8_t> chainLengths_;
};

// Those of the parts drawn last. It makes no picture different, only quicker.
class OccupancyCache {
 public:
  // The result lasts as long as `parts` stays as it is.
  const Occupancy& of(TableId table, Part part, Age age, const Parts& parts);

 private:
  using PartKey = std::tuple<TableId, Part, Age, std::uint32_t>;

  std::list<std::pair<PartKey, Occupancy>> recent_;
};

}  // namespace moonscope::scene
