// What each place of a large part holds, in a few bits, so that a map can count all of them in
// every frame. It is brought up to date by reading only the pages that have changed.
#pragma once

#include <cstdint>
#include <list>
#include <tuple>
#include <vector>

#include "core/trace/state/table_state.h"

namespace moonscope::scene {

enum class Age : std::uint8_t { Current, Old };

// Chance alone makes a chain this long in about one node of 100,000.
inline constexpr std::uint32_t unusualChain = 8;

struct Tally {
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
  void update(const PagedVector<NodeState>& nodes);
  // Adds the places from `first` up to, but without, `end`.
  void count(Tally& tally, std::uint32_t first, std::uint32_t end, Measuring measuring) const;

 private:
  // One bit for each of 64 places.
  struct Word {
    std::uint64_t live = 0;
    std::uint64_t emptied = 0;
    std::uint64_t inMidChain = 0;
    std::uint64_t headsUnusualChain = 0;
  };

  template <class T>
  void readChanges(PagedVector<T>& known, const PagedVector<T>& now);
  void read(std::uint32_t index, const SlotState& slot);
  void read(std::uint32_t index, const NodeState& node);
  void changeLength(NodeIndex home, int change);

  // Holding the pages makes a writer copy them, so a page that is still shared is unchanged.
  PagedVector<SlotState> slots_;
  PagedVector<NodeState> nodes_;
  std::vector<Word> words_;
  std::vector<NodeIndex> homes_;
  std::vector<std::uint32_t> chainLengths_;  // by main position
};

// Those of the parts drawn last. It makes no picture different, only quicker.
class OccupancyCache {
 public:
  template <class T>
  const Occupancy& of(TableId table, Age age, const PagedVector<T>& part) {
    Occupancy& occupancy =
        entry({table, std::is_same_v<T, NodeState> ? Part::Hash : Part::Array, age, part.size()});
    occupancy.update(part);
    return occupancy;
  }

 private:
  using PartKey = std::tuple<TableId, Part, Age, std::uint32_t>;

  Occupancy& entry(const PartKey& key);

  std::list<std::pair<PartKey, Occupancy>> recent_;
};

}  // namespace moonscope::scene
