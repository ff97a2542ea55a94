#include "core/record/worker/memory_check.h"

#include <algorithm>

#include "core/model/lookup.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {
namespace {

// Strings count as plain values in weak tables, and are never removed from them.
bool isRemovable(Value value) {
  return value.kind() >= Kind::Table && !value.is(Kind::LightUserdata);
}

bool hasMortalKey(const model::Node& node) {
  return node.value.isNil() && node.key.value.kind() >= Kind::String &&
         !node.key.value.is(Kind::DeadKey);
}

}  // namespace

[[gnu::flatten]] void MemoryCheck::whole(Watched& table) {
  if (linked.traits.weakKeysDangle) isWeak(table);
  bool intact = header(table);
  for (std::uint32_t key = 1; intact && key <= table.model.arraySize(); ++key) {
    intact = place(table, Place::slot(key));
  }
  for (NodeIndex node{0}; intact && node.value < table.model.nodeCount(); ++node.value) {
    // Each key's tag is a wait for memory, in a large table.
    const NodeIndex ahead{(node.value + 16) & (table.model.nodeCount() - 1)};
    prefetch(RawTable{table.address}.node(ahead).key.bits - sizeof(Tag));
    intact = place(table, Place::at(node));
  }
  table.collectionsSeen = collections_;
}

void MemoryCheck::afterCollection(Watched& table) {
  if (isWeak(table)) {
    whole(table);
  } else if (table.hasClearedKeys && header(table)) {
    for (NodeIndex node{0}; node.value < table.model.nodeCount(); ++node.value) {
      if (hasMortalKey(table.model[node]) && !place(table, Place::at(node))) return;
    }
    const std::vector<model::Node>& nodes = table.model.nodes;
    table.hasClearedKeys = std::any_of(nodes.begin(), nodes.end(), hasMortalKey);
  }
}

void MemoryCheck::chainOf(Watched& table, Key key) {
  if (table.model.nodes.empty() || key.value.kind() < Kind::String) return;
  NodeIndex node = mainPosition(rules_, key, table.model.nodeCount()).node;
  for (; node; node = table.model[node].next) {
    if (table.model[node].value.isNil() && !place(table, Place::at(node))) return;
  }
}

void MemoryCheck::wrongResult(Watched& table) { differs(table, Discrepancy::Result); }

void MemoryCheck::readFirst(Watched& table) {
  const bool preexisting = !tagOf(table.address).duringScript;
  snapshot(table, preexisting ? SnapshotCause::Preexisting : SnapshotCause::Mismatch);
  if (!preexisting) channel.add(event::Mismatch{Discrepancy::Header});
}

bool MemoryCheck::isWeak(Watched& table) const {
  const Address metatable = RawTable{table.address}.metatable();
  table.wasWeak = table.wasWeak || global_.metaField(metatable, MetaField::Mode).isString();
  return table.wasWeak;
}

// Before 5.3 the collector does not visit a table with weak keys and values, so the key of a
// cleared node there can be freed without being marked dead.
bool MemoryCheck::dangles(const RawNode& node) const {
  if (!node.value.isNil() || !node.key.isCollectable() || node.key.isDeadKey()) return false;
  // The main thread lasts as long as the state, whose block it lies in without a tag of its own.
  if (node.key.tag == LUA_TTHREAD && node.key.bits == identities_.numbering().mainThread())
    return false;
  return tagOf(node.key.bits).role == Role::Unknown ||
         load<std::uint8_t>(node.key.bits + at::objectTag) != node.key.tag;
}

[[gnu::noinline]] bool MemoryCheck::reconcile(Watched& table, Place place) {
  if (adoptCollected(table, place)) return true;
  if (linked.traits.weakKeysDangle && table.wasWeak && !place.inArray()) {
    // A new object has taken a dangling key's address, and with it the node.
    const RawNode node = RawTable{table.address}.node(place.node());
    model::Node& expected = table.model[place.node()];
    if (node.value.isNil() && expected.value.isNil() && node.next == expected.next &&
        node.key.isCollectable() && expected.key.value.kind() >= Kind::String) {
      // That excuses this key alone.
      expected.key.value = keyIn(table, node);
      whole(table);
      snapshot(table, SnapshotCause::Collector);
      return false;
    }
  }
  differs(table, Discrepancy::Content);
  return false;
}

// The collector clears values in weak tables, and kills the keys of cleared nodes in any table.
bool MemoryCheck::adoptCollected(Watched& table, Place place) {
  const RawTable real{table.address};
  const Raw held = place.inArray() ? real.slot(place.index) : real.node(place.node()).value;
  if (!held.isNil()) return false;

  Value& value = table.model.valueAt(place);
  const bool removable =
      isRemovable(value) || (!place.inArray() && isRemovable(table.model[place.node()].key.value));
  if (!value.isNil() && removable && table.collectionsSeen != collections_ && isWeak(table)) {
    beginReport(table);
    channel.add(event::ClearWeak{place});
    reportedStep_ = channel.step();
    value = {};
    table.hasClearedKeys = true;
  }
  if (!place.inArray() && hasMortalKey(table.model[place.node()])) {
    const Value key = keyIn(table, real.node(place.node()));
    if (key.is(Kind::DeadKey)) {
      beginReport(table);
      channel.add(event::KillKey{place.node()});
      reportedStep_ = channel.step();
      table.model[place.node()].key.value = key;
    }
  }
  return samePlace(table, place);
}

[[gnu::noinline]] void MemoryCheck::differs(Watched& table, Discrepancy discrepancy) {
  beginReport(table);
  channel.add(event::Mismatch{discrepancy});
  reportedStep_ = channel.step();
  snapshot(table, SnapshotCause::Mismatch);
}

void MemoryCheck::snapshot(Watched& table, SnapshotCause cause) {
  const RawTable real{table.address};
  isWeak(table);
  table.metatable = real.metatable();
  table.collectionsSeen = collections_;
  event::Snapshot found{cause, real.shape(), identities_.tableAt(table.metatable), {}, {}};
  for (std::uint32_t key = 1; key <= found.shape.arraySize; ++key) {
    found.array.push_back(identities_.valueOf(real.slot(key)));
  }
  table.model = {found.array, {}, found.shape.lastFree, found.shape.hint};
  for (NodeIndex index{0}; index.value < found.shape.nodeCount; ++index.value) {
    const RawNode node = real.node(index);
    const Value stored = keyIn(table, node);
    const bool dead = stored.is(Kind::DeadKey);
    const Key key = dead ? Key{stored} : identities_.keyOf(node.key);
    table.model.nodes.push_back({key, identities_.valueOf(node.value), node.next});
    table.hasClearedKeys = table.hasClearedKeys || hasMortalKey(table.model.nodes.back());
    NodeImage image{dead ? Value{} : stored, table.model.nodes.back().value, node.next, {}, dead};
    if (!image.key.isNil()) image.home = mainPosition(rules_, key, found.shape.nodeCount).node;
    found.nodes.push_back(image);
  }
  beginReport(table);
  channel.add(found);
}

// Findings in one table, one after another, are one operation.
void MemoryCheck::beginReport(const Watched& table) {
  if (reportedTable_ == table.id && reportedStep_ == channel.step()) return;
  reportedTable_ = table.id;
  channel.begin({OperationKind::Observe, table.id, site_, {}, {}, false});
}

}  // namespace moonscope::worker
