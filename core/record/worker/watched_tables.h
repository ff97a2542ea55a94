// The model of every table that the script has touched, kept in step with the collector.
#pragma once

#include "core/record/worker/memory_check.h"
#include "core/record/worker/record_pool.h"

namespace moonscope::worker {

class WatchedTables {
 public:
  WatchedTables(Identities& identities, MemoryCheck& check, const RawGlobal& global)
      : identities_(identities), check_(check), global_(global) {}

  static bool isWatched(Address table) { return tagOf(table).detail != 0; }

  // Ready for an operation: read if it is new to us, and checked if unseen code has run.
  Watched& at(Address table) {
    if (!isWatched(table)) [[unlikely]]
      check_.readFirst(add(table));
    Watched& watched = tables_[tagOf(table).detail];
    if (check_.isStale(watched)) [[unlikely]]
      check_.whole(watched);
    return watched;
  }
  Watched& add(Address table);

  // From the allocator, in the middle of a collection.
  void onFree(const Tag& tag);
  void onAllocation() {
    if (global_ && global_.white() != white_) [[unlikely]]
      noteCollection();
  }

  void noteCollection();
  // Until an object gets a finalizer, no difference is put down to one.
  void noteMetatable(Raw object, Address metatable);

  // Whether the next two have anything to do.
  bool needsAttention() const { return attention_ || global_.white() != white_; }
  // Before the last operation is checked: has a finalizer run since?
  void lookForFinalizers(lua_State* running);
  // After it is checked: report what the collector freed, cleared and killed.
  void reportCollector();

  void checkAll();

 private:
  template <class Visit>
  void forEachLive(Visit visit);

  Identities& identities_;
  MemoryCheck& check_;
  const RawGlobal& global_;
  RecordPool<Watched> tables_;
  std::vector<std::uint32_t> freed_;
  std::uint8_t white_ = 0;
  bool attention_ = false;
  bool collected_ = false;
  bool finalizers_ = false;
  Address nextToFinalize_ = 0;
  lua_State* lastRunning_ = nullptr;
  lua_State* inFinalizer_ = nullptr;
};

}  // namespace moonscope::worker
