// Every table and other object at one step, and the one place where events are applied.
// It knows no rule of hashing or sizing. An event that does not fit the state throws BadTrace.
#pragma once

#include <memory>

#include "core/trace/state/object_states.h"
#include "core/trace/state/table_state.h"

namespace moonscope {

// Copies are cheap and independent.
class World {
 public:
  // Null before the table exists and after it is freed.
  std::shared_ptr<const TableState> share(TableId id) const {
    return id.value < tables_.size() ? tables_[id.value] : nullptr;
  }
  const TableState* find(TableId id) const {
    return id.value < tables_.size() ? tables_[id.value].get() : nullptr;
  }

  TableState& edit(TableId id) {
    require(find(id) != nullptr, "its table does not exist at this step");
    std::shared_ptr<TableState>& table = tables_.edit(id.value);
    if (table.use_count() != 1) [[unlikely]]
      unshare(table);
    ++edits_;
    return *table;
  }
  void put(TableId id, std::shared_ptr<TableState> table);

  std::uint32_t tableCount() const { return tableCount_; }
  std::uint32_t tableIds() const { return tables_.size(); }  // all are below this
  void forEachTable(auto&& visit) const {
    tables_.forEachWritten([&](std::uint32_t id, const std::shared_ptr<TableState>& table) {
      if (table) visit(TableId{id});
    });
  }

  const ObjectStates& objects() const { return objects_; }
  ObjectStates& editObjects() {
    ++edits_;
    return objects_;
  }

  // Running totals: changes made, and the size of the tables that had to be copied for them.
  std::uint64_t edits() const { return edits_; }
  std::uint64_t unsharedBytes() const { return unsharedBytes_; }

  // What its tables would take if they shared nothing.
  std::uint64_t bytes() const { return bytes_; }

  // Events that change nothing.
  template <class E>
  void apply(TableId /*id*/, Step /*step*/, const E& /*event*/) {}

  void apply(TableId id, Step step, const event::Create& create);
  void apply(TableId id, Step step, const event::Write& write);
  void apply(TableId id, Step step, const event::FreeScan& scan);
  void apply(TableId id, Step step, const event::Link& link);
  void apply(TableId id, Step step, const event::Relocate& relocate);
  void apply(TableId id, Step step, const event::Insert& insert);
  void apply(TableId id, Step step, const event::Census& census);
  void apply(TableId id, Step step, const event::Resize& resize);
  void apply(TableId id, Step step, const event::Move& move);
  void apply(TableId id, Step step, const event::Release& release);
  void apply(TableId id, Step step, const event::MoveHint& move);
  void apply(TableId id, Step step, const event::SetMetatable& set);
  void apply(TableId id, Step step, const event::ClearWeak& clear);
  void apply(TableId id, Step step, const event::KillKey& kill);
  void apply(TableId id, Step step, const event::Free& free);
  void apply(TableId id, Step step, const event::Snapshot& snapshot);
  void apply(TableId id, Step step, const event::Objects& objects);

 private:
  void unshare(std::shared_ptr<TableState>& table);

  PagedVector<std::shared_ptr<TableState>> tables_;
  ObjectStates objects_;
  std::uint32_t tableCount_ = 0;
  std::uint64_t edits_ = 0;
  std::uint64_t unsharedBytes_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace moonscope
