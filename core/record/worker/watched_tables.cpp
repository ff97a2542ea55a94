#include "core/record/worker/watched_tables.h"

#include "core/record/process/channel.h"

namespace moonscope::worker {

Watched& WatchedTables::add(Address table) {
  const TableId id = identities_.tableAt(table);
  tagOf(table).detail = tables_.add();
  Watched& watched = tables_[tagOf(table).detail];
  watched.address = table;
  watched.id = id;
  watched.collectionsSeen = check_.collections();
  return watched;
}

void WatchedTables::onFree(const Tag& tag) {
  if (tag.detail == 0) return;
  tables_[tag.detail].address = 0;
  freed_.push_back(tag.detail);
  attention_ = true;
}

void WatchedTables::noteCollection() {
  white_ = global_.white();
  check_.noteCollection();
  collected_ = attention_ = true;
}

// Nothing is known of its past, so it may be the metatable of any table.
void WatchedTables::readFirst(Address table) {
  Watched& watched = add(table);
  check_.readFirst(watched);
  watched.isMetatable = true;
  noteMetatable(watched, watched.metatable);
  expose(watched);
}

void WatchedTables::noteMetatable(Watched& table, Address metatable) {
  if (metatable == 0) return;
  if (isWatched(metatable)) at(metatable).isMetatable = true;
  table.wasWeak = table.wasWeak || global_.metaField(metatable, MetaField::Mode).isString();
  if (table.wasWeak) expose(table);
}

// Another key with the hash of "__mode" only costs a search.
void WatchedTables::noteMetatableField(Key key) {
  const Address mode = global_.nameOf(MetaField::Mode);
  modeChanged_ = modeChanged_ || key.hash == load<std::uint32_t>(mode + at::stringHash);
}

bool WatchedTables::isLive(const Watched& table) const {
  return table.address != 0 && !global_.isDead(table.address);
}

template <class Visit>
void WatchedTables::forEachLive(Visit visit) {
  forEach([&](Watched& table) {
    if (isLive(table)) visit(table);
  });
}

void WatchedTables::checkExposed() {
  if (std::exchange(modeChanged_, false)) {
    forEachLive([&](Watched& table) {
      if (check_.isWeak(table)) expose(table);
    });
  }
  for (const auto [table, id] : std::exchange(exposed_, {})) {
    if (table->id != id || !isLive(*table)) continue;
    check_.afterCollection(*table);
    table->isExposed = false;
    if (table->wasWeak || table->hasClearedKeys) expose(*table);
  }
}

void WatchedTables::reportCollector() {
  if (std::exchange(collected_, false)) checkExposed();
  for (const std::uint32_t number : freed_) {
    channel.begin({OperationKind::Observe, tables_[number].id, check_.site(), {}, {}, false});
    channel.add(event::Free{});
    tables_.remove(number);
  }
  freed_.clear();
  attention_ = false;
}

void WatchedTables::checkAll() {
  forEachLive([&](Watched& table) { check_.whole(table); });
}

}  // namespace moonscope::worker
