#include "core/record/worker/watched_tables.h"

#include "core/record/process/channel.h"

namespace moonscope::worker {

Watched& WatchedTables::add(Address table) {
  const TableId id = identities_.tableAt(table);
  tagOf(table).detail = tables_.add();
  Watched& watched = tables_[tagOf(table).detail];
  watched.address = table;
  watched.id = id;
  watched.checkedAt = check_.unseenRuns();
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
  collected_ = attention_ = true;
}

void WatchedTables::noteMetatable(Raw object, Address metatable) {
  const Raw finalizer = global_.metaField(metatable, MetaField::Gc);
  // 5.1 looks for __gc only when it collects, so there a userdata can get one later.
  const bool marked = since(LuaVersion::Lua52) ? !finalizer.isNil() : object.tag == LUA_TUSERDATA;
  // A C function shows itself through the API, if it touches a table.
  if (marked && (!finalizer.isFunction() || finalizer.isLuaFunction())) {
    finalizers_ = attention_ = true;
  }
}

// Finalizers run with hooks off. They show only in the list of objects that wait for theirs.
void WatchedTables::lookForFinalizers(lua_State* running) {
  onAllocation();
  if (!finalizers_) return;
  // A finalizer can resume a coroutine, which is seen, and then go on unseen.
  if (running != lastRunning_ && lastRunning_ != nullptr && inFinalizer_ == nullptr &&
      !RawThread{lastRunning_}.allowsHooks()) {
    inFinalizer_ = lastRunning_;
  }
  const Address waiting = global_.nextToFinalize();
  if (collected_ || waiting != nextToFinalize_ || inFinalizer_ != nullptr) {
    check_.noteUnseenCode(SnapshotCause::Finalizer);
  }
  if (running == inFinalizer_) inFinalizer_ = nullptr;
  nextToFinalize_ = waiting;
  lastRunning_ = running;
}

template <class Visit>
void WatchedTables::forEachLive(Visit visit) {
  for (std::uint32_t number = 1; number <= tables_.size(); ++number) {
    Watched& table = tables_[number];
    if (table.address != 0 && !global_.isDead(table.address)) visit(table);
  }
}

void WatchedTables::reportCollector() {
  if (std::exchange(collected_, false)) {
    forEachLive([&](Watched& table) { check_.afterCollection(table); });
  }
  for (const std::uint32_t number : freed_) {
    channel.begin({OperationKind::Observe, tables_[number].id, check_.site(), {}, {}, false});
    channel.add(event::Free{});
    tables_.remove(number);
  }
  freed_.clear();
  attention_ = finalizers_;
}

void WatchedTables::checkAll() {
  forEachLive([&](Watched& table) { check_.whole(table); });
}

}  // namespace moonscope::worker
