// What recent events overwrote, so that a step back costs no more than a step forward.
// It saves memory contents and has no inverse logic of its own for any event.
#pragma once

#include <deque>
#include <optional>

#include "core/trace/state/world.h"

namespace moonscope {

class Journal {
 public:
  static constexpr std::uint32_t capacity = 1U << 14U;

  std::size_t size() const { return entries_.size(); }
  void clear() { entries_.clear(); }

  // Call before the event is applied.
  void save(const World& world, TableId table, const Event& event);
  // Restores the newest entry. `drop` then forgets it.
  void restore(World& world) const;
  bool changedAnything() const { return entries_.back().replacesTable || entries_.back().header; }
  void drop() { entries_.pop_back(); }

 private:
  struct SavedPlace {
    bool inOldParts = false;
    Place place;
    NodeState content;  // for a slot, only its value and step
  };

  struct Entry {
    TableId table;
    bool replacesTable = false;
    std::shared_ptr<const TableState> whole;
    std::optional<TableHeader> header;
    std::array<std::optional<SavedPlace>, 2> places;
    std::shared_ptr<const ObjectStates::Saved> objects;
  };

  std::deque<Entry> entries_;
};

}  // namespace moonscope
