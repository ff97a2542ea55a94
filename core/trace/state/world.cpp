#include "core/trace/state/world.h"

#include <bit>
#include <utility>

namespace moonscope {
namespace {

constexpr std::uint32_t fewestNodesSurveyed = 1024;

std::uint64_t bytesOf(const TableState* table) {
  if (table == nullptr) return 0;
  // With the page lists, the counts of owners and what the allocator adds.
  constexpr std::size_t overhead = 128;
  return sizeof(TableState) + overhead + table->array.size() * sizeof(SlotState) +
         table->nodes.size() * sizeof(NodeState);
}

NodeState& nodeIn(Parts& parts, NodeIndex node) {
  require(node.value < parts.nodes.size(), "it names a node outside the hash part");
  return parts.nodes.edit(node.value);
}

void requireNodeOrNone(const Parts& parts, NodeIndex node) {
  require(!node || node.value < parts.nodes.size(), "it names a node outside the hash part");
}

void setCursors(TableState& table, NodeIndex lastFree, LengthHint hint) {
  require(!lastFree || lastFree.value <= table.nodes.size(), "lastfree is outside the hash part");
  require(!hint || hint.value <= table.array.size(), "the length hint is outside the array");
  table.lastFree = lastFree;
  table.hint = hint;
}

void reshape(TableState& table, const TableShape& shape) {
  require(shape.arraySize <= largestCount && shape.nodeCount <= largestCount,
          "a part has more than 2^28 places");
  require(std::popcount(shape.nodeCount) <= 1, "the node count is not a power of two");
  if (shape.arraySize != table.array.size()) table.array.resize(shape.arraySize);
  table.nodes = PagedVector<NodeState>(shape.nodeCount);
  table.survey = PagedVector<NodeBits>(
      shape.nodeCount < fewestNodesSurveyed ? 0 : shape.nodeCount / NodeBits::nodes);
  table.liveNodes = 0;
  setCursors(table, shape.lastFree, shape.hint);
}

// Returns the value that was there.
Value replace(Value& held, Value value, std::uint32_t& live) {
  live += (value.isNil() ? 0 : 1) - (held.isNil() ? 0 : 1);
  return std::exchange(held, value);
}

Value setValue(TableState& table, Place place, Value value, Step step) {
  if (place.inArray()) {
    require(table.has(place), "it names a slot outside the array");
    SlotState& slot = table.array.edit(place.index - 1);
    slot.written = step;
    return replace(slot.value, value, table.liveSlots);
  }
  NodeState& node = nodeIn(table, place.node());
  require(!node.key.isNil() && !node.dead, "it stores a value in a node without a key");
  node.written = step;
  const Value previous = replace(node.value, value, table.liveNodes);
  if (previous.isNil() != value.isNil()) table.resurvey(place.node());
  return previous;
}

void occupy(TableState& table, const event::Insert& insert, Step step) {
  const NodeState& node = nodeIn(table, insert.node);
  require(!node.isLive(), "it puts a key in a node that is taken");
  require(!insert.key.isNil(), "it inserts a nil key");
  require(insert.home.value < table.nodes.size(), "its main position is outside the hash part");
  table.replace(insert.node, {{insert.key, insert.value, node.next, insert.home},
                              0,
                              table.isResizing() ? table.carried : step,
                              step});
  table.liveNodes += insert.value.isNil() ? 0 : 1;
}

void takeFromOld(TableState& table, const event::Move& move) {
  Parts& old = table.old;
  require(old.has(move.from) && old.keyAt(move.from) == move.key &&
              old.valueAt(move.from) == move.value && !move.value.isNil(),
          "the entry it moves is not in the old part");
  if (move.from.inArray()) {
    require(move.from.index > table.array.size(), "it moves a slot that the array keeps");
    table.carried = std::exchange(old.array.edit(move.from.index - 1), {}).written;
    --table.liveSlots;
  } else {
    const NodeState& node = old[move.from.node()];
    table.carried = node.written;
    old.overwrite(move.from.node(), {{.next = node.next}});
  }
}

}  // namespace

void World::unshare(std::shared_ptr<TableState>& table) {
  table = std::allocate_shared<TableState>(CountedAllocator<TableState>{}, *table);
  unsharedBytes_ += bytesOf(table.get());
}

void World::put(TableId id, std::shared_ptr<TableState> table) {
  require(id.value < largestCount, "its table id is above 2^28");
  if (id.value >= tables_.size()) tables_.resize(std::bit_ceil(id.value + 1));
  bytes_ += bytesOf(table.get()) - bytesOf(find(id));
  tableCount_ += (table ? 1 : 0) - (find(id) != nullptr ? 1 : 0);
  tables_.edit(id.value) = std::move(table);
  ++edits_;
}

void World::apply(TableId id, Step /*step*/, const event::Create& create) {
  require(find(id) == nullptr, "it creates a table that exists");
  auto table = std::allocate_shared<TableState>(CountedAllocator<TableState>{});
  reshape(*table, create.shape);
  put(id, std::move(table));
}

void World::apply(TableId id, Step step, const event::Write& write) {
  const Value previous = setValue(edit(id), write.place, write.value, step);
  require(previous == write.previous, "its previous value is not what the table holds");
}

void World::apply(TableId id, Step /*step*/, const event::FreeScan& scan) {
  TableState& table = edit(id);
  requireNodeOrNone(table, scan.found);
  setCursors(table, scan.lastFree, table.hint);
}

void World::apply(TableId id, Step /*step*/, const event::Link& link) {
  TableState& table = edit(id);
  requireNodeOrNone(table, link.next);
  nodeIn(table, link.node).next = link.next;
  table.resurvey(link.node);
}

void World::apply(TableId id, Step step, const event::Relocate& relocate) {
  TableState& table = edit(id);
  NodeState guest = nodeIn(table, relocate.from);
  require(guest.key == relocate.key && guest.isLive(), "the key it moves is not in that node");
  guest.arrived = step;
  table.overwrite(relocate.from, {});
  require(nodeIn(table, relocate.to).isFree(), "its target is not free");
  table.overwrite(relocate.to, guest);
}

void World::apply(TableId id, Step step, const event::Insert& insert) {
  occupy(edit(id), insert, step);
}

void World::apply(TableId id, Step step, const event::Census& /*census*/) {
  TableState& table = edit(id);
  ++table.rehashes;
  table.lastCensus = step;
}

void World::apply(TableId id, Step step, const event::Resize& resize) {
  TableState& table = edit(id);
  require(!table.isResizing(), "it resizes a table that is being resized");
  bytes_ -= bytesOf(&table);
  table.former = table.shape();
  table.old.array = table.array;
  table.old.nodes = std::move(table.nodes);
  table.old.survey = std::move(table.survey);
  table.resizing = step;
  reshape(table, resize.shape);
  bytes_ += bytesOf(&table);
}

void World::apply(TableId id, Step step, const event::Move& move) {
  TableState& table = edit(id);
  takeFromOld(table, move);
  require(table.has(move.to), "its target is outside the table");
  if (move.to.inArray()) {
    setValue(table, move.to, move.value, table.carried);
  } else if (move.landed) {
    occupy(table, {move.to.node(), move.key, move.value, move.to.node()}, step);
  }
}

void World::apply(TableId id, Step /*step*/, const event::Release& /*release*/) {
  TableState& table = edit(id);
  require(table.isResizing(), "it ends a resize that did not begin");
  table.old = {};
  table.resizing = {};
}

void World::apply(TableId id, Step /*step*/, const event::MoveHint& move) {
  TableState& table = edit(id);
  setCursors(table, table.lastFree, move.hint);
}

void World::apply(TableId id, Step /*step*/, const event::SetMetatable& set) {
  edit(id).metatable = set.metatable;
}

void World::apply(TableId id, Step step, const event::ClearWeak& clear) {
  require(!setValue(edit(id), clear.place, {}, step).isNil(), "it clears a place with no value");
}

void World::apply(TableId id, Step /*step*/, const event::KillKey& kill) {
  NodeState& node = nodeIn(edit(id), kill.node);
  require(!node.isLive() && !node.isFree(), "it kills the key of a node that is not cleared");
  node.dead = true;
}

void World::apply(TableId id, Step /*step*/, const event::Free& /*free*/) {
  require(find(id) != nullptr, "its table does not exist at this step");
  put(id, nullptr);
}

void World::apply(TableId id, Step step, const event::Snapshot& snapshot) {
  require(snapshot.array.size() == snapshot.shape.arraySize &&
              snapshot.nodes.size() == snapshot.shape.nodeCount,
          "its contents do not have the sizes it states");
  auto table = std::allocate_shared<TableState>(CountedAllocator<TableState>{});
  if (const TableState* earlier = find(id)) table->rehashes = earlier->rehashes;
  table->metatable = snapshot.metatable;
  reshape(*table, snapshot.shape);
  for (std::uint32_t slot = 0; slot < snapshot.shape.arraySize; ++slot) {
    setValue(*table, Place::slot(slot + 1), snapshot.array[slot], step);
  }
  for (std::uint32_t index = 0; index < snapshot.shape.nodeCount; ++index) {
    const NodeImage& image = snapshot.nodes[index];
    requireNodeOrNone(*table, image.next);
    requireNodeOrNone(*table, image.home);
    require(image.value.isNil() || (image.home && !image.key.isNil() && !image.dead),
            "a node has a value but no key or main position");
    table->replace(NodeIndex{index}, {image, 0, step, step});
    table->liveNodes += image.value.isNil() ? 0 : 1;
  }
  put(id, std::move(table));
}

void World::apply(TableId /*id*/, Step step, const event::Objects& objects) {
  editObjects().apply(step, objects);
}

}  // namespace moonscope
