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

  // Ready for an operation: read, if it is new to us.
  Watched& at(Address table) {
    if (!isWatched(table)) [[unlikely]]
      readFirst(table);
    return tables_[tagOf(table).detail];
  }
  Watched& add(Address table);

  // From the allocator, in the middle of a collection.
  void onFree(const Tag& tag);
  void onAllocation() {
    if (global_ && global_.white() != white_) [[unlikely]]
      noteCollection();
  }

  void noteCollection();
  // The collector changes only tables that are weak or have cleared keys. Only those are compared
  // after a collection, so that its cost does not follow the size of the heap.
  void expose(Watched& table) {
    if (!std::exchange(table.isExposed, true)) exposed_.push_back({&table, table.id});
  }
  void noteMetatable(Watched& table, Address metatable);
  void noteMetatableField(Key key);

  // Whether reportCollector has anything to do.
  bool needsAttention() const { return attention_ || global_.white() != white_; }
  // After the last operation is checked: report what the collector freed, cleared and killed.
  void reportCollector();

  void checkAll();
  // Also those that are dead, and not yet freed.
  void forEach(auto&& visit) {
    for (std::uint32_t number = 1; number <= tables_.size(); ++number) {
      if (tables_[number].address != 0) visit(tables_[number]);
    }
  }
  std::uint32_t capacity() const { return tables_.size(); }

 private:
  // A record is reused once its table is freed.
  struct Exposed {
    Watched* table = nullptr;
    TableId id;
  };

  void readFirst(Address table);
  bool isLive(const Watched& table) const;
  void checkExposed();
  template <class Visit>
  void forEachLive(Visit visit);

  Identities& identities_;
  MemoryCheck& check_;
  const RawGlobal& global_;
  RecordPool<Watched> tables_;
  std::vector<Exposed> exposed_;
  std::vector<std::uint32_t> freed_;
  std::uint8_t white_ = 0;
  bool attention_ = false;
  bool collected_ = false;
  bool modeChanged_ = false;
};

}  // namespace moonscope::worker
