#include "core/trace/state/journal.h"

namespace moonscope {
namespace {

template <class E, class... Among>
constexpr bool isOneOf = (std::is_same_v<E, Among> || ...);

// What an event can change.
struct Footprint {
  bool wholeTable = false;
  bool header = false;
  std::optional<Place> place;
  std::optional<Place> secondPlace;
  bool secondInOldParts = false;
};

template <class E>
Footprint footprintOf(const E& change) {
  using namespace event;
  if constexpr (isOneOf<E, Write, ClearWeak>) return {.header = true, .place = change.place};
  if constexpr (isOneOf<E, Link, Insert, KillKey>)
    return {.header = true, .place = Place::at(change.node)};
  if constexpr (isOneOf<E, Relocate>)
    return {false, true, Place::at(change.to), Place::at(change.from)};
  if constexpr (isOneOf<E, Move>) return {false, true, change.to, change.from, true};
  return {.wholeTable = isOneOf<E, Create, Resize, event::Release, Snapshot, Free>,
          .header = isOneOf<E, FreeScan, Census, MoveHint, SetMetatable>};
}

NodeState contentOf(const Parts& parts, Place place) {
  if (!place.inArray()) return parts[place.node()];
  const SlotState& slot = parts.array[place.index - 1];
  return {{.value = slot.value}, 0, slot.written};
}

}  // namespace

void Journal::save(const World& world, TableId table, const Event& event) {
  if (entries_.size() == capacity) entries_.pop_front();
  const Footprint footprint = std::visit([](const auto& each) { return footprintOf(each); }, event);
  Entry& entry = entries_.emplace_back();
  entry.table = table;
  entry.replacesTable = footprint.wholeTable;
  if (footprint.wholeTable) entry.whole = world.share(table);
  if (const auto* objects = std::get_if<event::Objects>(&event))
    entry.objects = std::make_shared<ObjectStates::Saved>(world.objects().save(*objects));
  if (!footprint.header) return;

  const TableState& state = *world.find(table);
  entry.header.emplace(state);
  if (footprint.place)
    entry.places[0] = {false, *footprint.place, contentOf(state, *footprint.place)};
  if (const auto place = footprint.secondPlace) {
    const bool old = footprint.secondInOldParts;
    entry.places[1] = {old, *place, old ? contentOf(state.old, *place) : contentOf(state, *place)};
  }
}

void Journal::restore(World& world) const {
  const Entry& entry = entries_.back();
  if (entry.replacesTable) {
    world.put(entry.table, entry.whole ? std::make_shared<TableState>(*entry.whole) : nullptr);
  }
  if (entry.objects) world.editObjects().restore(*entry.objects);
  if (!entry.header) return;

  TableState& state = world.edit(entry.table);
  TableHeader& header = state;
  header = *entry.header;
  for (const std::optional<SavedPlace>& saved : entry.places) {
    if (!saved) continue;
    Parts& current = state;
    Parts& parts = saved->inOldParts ? state.old : current;
    if (saved->place.inArray()) {
      parts.array.edit(saved->place.index - 1) = {saved->content.value, saved->content.written};
    } else if (saved->inOldParts) {
      parts.overwrite(saved->place.node(), saved->content);
    } else {
      parts.replace(saved->place.node(), saved->content);
    }
  }
}

}  // namespace moonscope
