// Compares the model with the interpreter's memory, which is the truth.
//
// A difference is adopted if the collector could have made it. Any other is a mismatch. Either way
// it becomes events, and the model takes the truth.
#pragma once

#include "core/model/table.h"
#include "core/record/worker/identities.h"
#include "core/record/worker/raw/global.h"
#include "core/record/worker/raw/state.h"
#include "core/trace/step.h"

namespace moonscope::worker {

struct Watched {
  model::Table model;
  Address address = 0;  // 0 once freed
  Address metatable = 0;
  TableId id;
  std::uint32_t collectionsSeen = 0;  // how many there had been when it was last checked whole
  bool hasClearedKeys = false;        // which the collector may kill at any time
  bool wasWeak = false;
  bool isMetatable = false;
  bool isExposed = false;  // it is on the list of tables that the collector can change
  std::uint8_t marks = 0;  // its colour and age, as the graph of objects last read them
};

class MemoryCheck {
 public:
  MemoryCheck(const Rules& rules, Identities& identities, const RawGlobal& global)
      : rules_(rules), identities_(identities), global_(global) {}

  // What it finds is reported at this site.
  void setSite(SiteId site) { site_ = site; }
  SiteId site() const { return site_; }

  void noteCollection() { ++collections_; }
  std::uint32_t collections() const { return collections_; }

  // These two give false if the whole table had to be read again.
  bool header(Watched& table) {
    if (sameHeader(table)) [[likely]]
      return true;
    differs(table, Discrepancy::Header);
    return false;
  }
  // Only after `header`. A place can be gone if the table was read again since it was touched.
  bool place(Watched& table, const Place& place) {
    return !table.model.has(place) || samePlace(table, place) || reconcile(table, place);
  }
  void whole(Watched& table);
  void afterCollection(Watched& table);
  // The cleared nodes that a lookup of this key would pass.
  void chainOf(Watched& table, Key key);
  void wrongResult(Watched& table);

  // For a table whose creation was not seen.
  void readFirst(Watched& table);
  bool isWeak(Watched& table) const;

 private:
  static bool sameHeader(const Watched& table) {
    const RawTable real{table.address};
    return real.shape() == table.model.shape() && real.metatable() == table.metatable;
  }

  bool samePlace(Watched& table, const Place& place) {
    const RawTable real{table.address};
    if (place.inArray()) {
      return identities_.valueOf(real.slot(place.index)) == table.model.array[place.index - 1];
    }
    const RawNode node = real.node(place.node());
    const model::Node& expected = table.model[place.node()];
    return node.next == expected.next && identities_.valueOf(node.value) == expected.value &&
           keyIn(table, node) == expected.key.value;
  }

  Value keyIn(const Watched& table, const RawNode& node) {
    if (linked.traits.weakKeysDangle && table.wasWeak && dangles(node))
      return {Kind::DeadKey, node.key.bits};
    return identities_.valueOf(node.key);
  }

  bool dangles(const RawNode& node) const;
  bool reconcile(Watched& table, Place place);
  bool adoptCollected(Watched& table, Place place);
  void differs(Watched& table, Discrepancy discrepancy);
  void snapshot(Watched& table, SnapshotCause cause);
  void beginReport(const Watched& table);

  const Rules& rules_;
  Identities& identities_;
  const RawGlobal& global_;
  SiteId site_;
  std::uint32_t collections_ = 0;
  TableId reportedTable_;
  Step reportedStep_;
};

}  // namespace moonscope::worker
