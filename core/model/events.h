// The small steps of a table operation. They say what happened, in enough detail that replay
// needs no hashing or sizing rule.
//
// Each struct lists its fields once, in `fields`; the store and the JSON trace both follow that
// list. Its names, and those in `namesOf`, are the trace format.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "core/model/metamethod.h"
#include "core/model/topics/bytes_events.h"
#include "core/model/topics/object_events.h"
#include "core/model/topics/stack_events.h"
#include "core/model/topics/string_events.h"
#include "core/model/value.h"

namespace moonscope {

enum class OperationKind : std::uint8_t {
  Create,
  Get,
  Set,
  SetList,  // a constructor stores a batch of its items
  Length,
  Next,
  SetMetatable,
  Observe,     // no operation of the script: the recorder reports what it found in memory
  Metamethod,  // an operator, a call or an index that only a metatable can give a meaning
};
constexpr auto namesOf(OperationKind /*tag*/) {
  return std::to_array<std::string_view>({"create", "get", "set", "set_list", "length", "next",
                                          "set_metatable", "observe", "metamethod"});
}

// What the script asked of one table. Every event belongs to one; an event of another topic has
// an Observe of its own, on no table. A Metamethod has its operands as key and value, and is on the
// first of them that has a metatable of the script's, or on that metatable if it is no table.
struct Operation {
  OperationKind kind = OperationKind::Observe;
  TableId table;
  SiteId site;
  Value key;                 // as the script gave it, for Get, Set and Next
  Value value;               // for Set
  bool chained = false;      // reached through the previous operation's __index or __newindex
  bool externalKey = false;  // a 5.5 string that counts as long, whatever its length

  bool operator==(const Operation&) const = default;
};

constexpr auto namesOf(Part /*tag*/) { return std::to_array<std::string_view>({"array", "hash"}); }

enum class KeyFault : std::uint8_t { Nil, NotANumber, NotInTable };
constexpr auto namesOf(KeyFault /*tag*/) {
  return std::to_array<std::string_view>({"nil", "nan", "not_in_table"});
}

enum class ResizeCause : std::uint8_t { Rehash, Constructor };
constexpr auto namesOf(ResizeCause /*tag*/) {
  return std::to_array<std::string_view>({"rehash", "constructor"});
}

// Why the length search looked at an index.
enum class ProbeReason : std::uint8_t {
  ArrayEnd,
  Hint,
  Neighbour,
  PastArray,
  Doubling,
  Bisection,
  Counting,  // doubling would overflow, so it counts from 1
};
constexpr auto namesOf(ProbeReason /*tag*/) {
  return std::to_array<std::string_view>(
      {"array_end", "hint", "neighbour", "past_array", "doubling", "bisection", "counting"});
}

enum class SnapshotCause : std::uint8_t {
  Preexisting,  // a library table, read when first touched
  Collector,
  Finalizer,
  DebugHook,
  Mismatch,
};
constexpr auto namesOf(SnapshotCause /*tag*/) {
  return std::to_array<std::string_view>(
      {"preexisting", "collector", "finalizer", "debug_hook", "mismatch"});
}

enum class Discrepancy : std::uint8_t { Header, Content, Result };
constexpr auto namesOf(Discrepancy /*tag*/) {
  return std::to_array<std::string_view>({"header", "content", "result"});
}

// The sizes of a table's parts and its two cursors.
struct TableShape {
  std::uint32_t arraySize = 0;
  std::uint32_t nodeCount = 0;
  NodeIndex lastFree;  // starts one past the last node; none where Lua keeps none
  LengthHint hint;

  static void fields(auto& self, auto&& field) {
    field("array_size", self.arraySize);
    field("node_count", self.nodeCount);
    field("lastfree", self.lastFree);
    field("hint", self.hint);
  }
  bool operator==(const TableShape&) const = default;
};

// A node is free (no key), cleared (a key but no value), dead (cleared, and the collector has
// disowned the key), or live.
struct NodeImage {
  Value key;
  Value value;
  NodeIndex next;
  NodeIndex home;  // the key's main position
  bool dead = false;

  static void fields(auto& self, auto&& field) {
    field("key", self.key);
    field("value", self.value);
    field("next", self.next);
    field("home", self.home);
    field("dead", self.dead);
  }
  bool operator==(const NodeImage&) const = default;
};

namespace event {

struct Create {
  static constexpr std::string_view name = "create";
  TableShape shape;

  static void fields(auto& self, auto&& field) { TableShape::fields(self.shape, field); }
  bool operator==(const Create&) const = default;
};

// A float key with an integer value becomes that integer.
struct ConvertKey {
  static constexpr std::string_view name = "convert_key";
  Value key;

  static void fields(auto& self, auto&& field) { field("key", self.key); }
  bool operator==(const ConvertKey&) const = default;
};

// Lua raises an error for the operation's key.
struct RejectKey {
  static constexpr std::string_view name = "reject_key";
  KeyFault fault = KeyFault::Nil;

  static void fields(auto& self, auto&& field) { field("fault", self.fault); }
  bool operator==(const RejectKey&) const = default;
};

// node = hash % modulus
struct MainPosition {
  static constexpr std::string_view name = "main_position";
  Value key;
  std::uint64_t hash = 0;
  std::uint32_t modulus = 1;
  NodeIndex node;

  static void fields(auto& self, auto&& field) {
    field("key", self.key);
    field("hash", self.hash);
    field("modulus", self.modulus);
    field("node", self.node);
  }
  bool operator==(const MainPosition&) const = default;
};

// This node of the chain holds another key.
struct Probe {
  static constexpr std::string_view name = "probe";
  NodeIndex node;

  static void fields(auto& self, auto&& field) { field("node", self.node); }
  bool operator==(const Probe&) const = default;
};

// The key has a place. The value is nil in an empty slot or a cleared node.
struct Read {
  static constexpr std::string_view name = "read";
  Place place;
  Value value;

  static void fields(auto& self, auto&& field) {
    field("place", self.place);
    field("value", self.value);
  }
  bool operator==(const Read&) const = default;
};

// The key has no place, and gets none: a lookup fails, or a store has nothing to do here.
struct Miss {
  static constexpr std::string_view name = "miss";

  static void fields(auto& /*self*/, auto&& /*field*/) {}
  bool operator==(const Miss&) const = default;
};

// A value goes into a place that the key already has. A nil value deletes.
struct Write {
  static constexpr std::string_view name = "write";
  Place place;
  Value value;
  Value previous;

  static void fields(auto& self, auto&& field) {
    field("place", self.place);
    field("value", self.value);
    field("previous", self.previous);
  }
  bool operator==(const Write&) const = default;
};

// A new key's main position is taken. The occupant is a guest if its own is elsewhere.
struct Collision {
  bool evictsGuest() const { return occupantHome != node; }

  static constexpr std::string_view name = "collision";
  Value key;
  NodeIndex node;
  Value occupant;
  NodeIndex occupantHome;

  static void fields(auto& self, auto&& field) {
    field("key", self.key);
    field("node", self.node);
    field("occupant", self.occupant);
    field("occupant_home", self.occupantHome);
  }
  bool operator==(const Collision&) const = default;
};

// The downward search for a free node. Without one, a rehash follows.
struct FreeScan {
  static constexpr std::string_view name = "free_scan";
  NodeIndex found;
  NodeIndex lastFree;

  static void fields(auto& self, auto&& field) {
    field("found", self.found);
    field("lastfree", self.lastFree);
  }
  bool operator==(const FreeScan&) const = default;
};

struct Link {
  static constexpr std::string_view name = "link";
  NodeIndex node;
  NodeIndex next;

  static void fields(auto& self, auto&& field) {
    field("node", self.node);
    field("next", self.next);
  }
  bool operator==(const Link&) const = default;
};

// A guest moves to the free node with its link, and leaves its node empty and unlinked.
struct Relocate {
  static constexpr std::string_view name = "relocate";
  Value key;
  NodeIndex from;
  NodeIndex to;

  static void fields(auto& self, auto&& field) {
    field("key", self.key);
    field("from", self.from);
    field("to", self.to);
  }
  bool operator==(const Relocate&) const = default;
};

// A key takes a node. The node keeps its link.
struct Insert {
  static constexpr std::string_view name = "insert";
  NodeIndex node;
  Value key;
  Value value;
  NodeIndex home;

  static void fields(auto& self, auto&& field) {
    field("node", self.node);
    field("key", self.key);
    field("value", self.value);
    field("home", self.home);
  }
  bool operator==(const Insert&) const = default;
};

// A rehash counts the live keys and the new one.
struct Census {
  static constexpr std::string_view name = "census";
  Value key;
  std::vector<std::uint32_t> bins;  // bin b counts integer keys in (2^(b-1), 2^b]
  std::uint32_t total = 0;          // keys of every type
  bool arrayCounted = true;         // if not, the array keeps its size and is in no count

  static void fields(auto& self, auto&& field) {
    field("key", self.key);
    field("bins", self.bins);
    field("total", self.total);
    field("array_counted", self.arrayCounted);
  }
  bool operator==(const Census&) const = default;
};

// Would an array of this size, holding this many keys, be full enough?
struct TestSize {
  static constexpr std::string_view name = "test_size";
  std::uint32_t size = 0;
  std::uint32_t keys = 0;
  bool fits = false;

  static void fields(auto& self, auto&& field) {
    field("size", self.size);
    field("keys", self.keys);
    field("fits", self.fits);
  }
  bool operator==(const TestSize&) const = default;
};

struct Decide {
  static constexpr std::string_view name = "decide";
  std::uint32_t arraySize = 0;
  std::uint32_t arrayKeys = 0;
  std::uint32_t hashKeys = 0;
  std::uint32_t spare = 0;  // room asked for beyond hashKeys, before rounding up
  std::uint32_t nodeCount = 0;

  static void fields(auto& self, auto&& field) {
    field("array_size", self.arraySize);
    field("array_keys", self.arrayKeys);
    field("hash_keys", self.hashKeys);
    field("spare", self.spare);
    field("node_count", self.nodeCount);
  }
  bool operator==(const Decide&) const = default;
};

// New parts replace the old, which stay until Release. Slots within both sizes keep their values.
struct Resize {
  static constexpr std::string_view name = "resize";
  ResizeCause cause = ResizeCause::Rehash;
  TableShape shape;

  static void fields(auto& self, auto&& field) {
    field("cause", self.cause);
    TableShape::fields(self.shape, field);
  }
  bool operator==(const Resize&) const = default;
};

// An entry leaves an old part for its array slot or its main position (hash % modulus).
// If that node is taken it has not landed, and a Collision follows.
struct Move {
  static constexpr std::string_view name = "move";
  Place from;
  Value value;
  Value key;
  std::uint64_t hash = 0;
  std::uint32_t modulus = 0;  // 0 on the way to the array
  Place to;
  bool landed = true;

  static void fields(auto& self, auto&& field) {
    field("from", self.from);
    field("value", self.value);
    field("key", self.key);
    field("hash", self.hash);
    field("modulus", self.modulus);
    field("to", self.to);
    field("landed", self.landed);
  }
  bool operator==(const Move&) const = default;
};

// The old parts are freed, which ends a resize.
struct Release {
  static constexpr std::string_view name = "release";
  std::uint32_t moved = 0;

  static void fields(auto& self, auto&& field) { field("moved", self.moved); }
  bool operator==(const Release&) const = default;
};

// The length search looks at an index. The bounds include what it just learnt: `low` is present
// (or 0), and `high` is absent (or 0 while no absent index is known).
struct LengthProbe {
  static constexpr std::string_view name = "length_probe";
  ProbeReason reason = ProbeReason::ArrayEnd;
  std::int64_t index = 0;
  bool present = false;
  std::int64_t low = 0;
  std::int64_t high = 0;

  static void fields(auto& self, auto&& field) {
    field("reason", self.reason);
    field("index", self.index);
    field("present", self.present);
    field("low", self.low);
    field("high", self.high);
  }
  bool operator==(const LengthProbe&) const = default;
};

struct MoveHint {
  static constexpr std::string_view name = "move_hint";
  LengthHint hint;

  static void fields(auto& self, auto&& field) { field("hint", self.hint); }
  bool operator==(const MoveHint&) const = default;
};

// The result of the length operator.
struct Border {
  static constexpr std::string_view name = "border";
  std::int64_t length = 0;

  static void fields(auto& self, auto&& field) { field("length", self.length); }
  bool operator==(const Border&) const = default;
};

// `next` has found the node of the key it was given, and goes on from there.
struct Resume {
  static constexpr std::string_view name = "resume";
  NodeIndex node;

  static void fields(auto& self, auto&& field) { field("node", self.node); }
  bool operator==(const Resume&) const = default;
};

// `next` returns this entry, having passed `skipped` places without a value.
struct Visit {
  static constexpr std::string_view name = "visit";
  Place place;
  Value key;
  Value value;
  std::uint32_t skipped = 0;

  static void fields(auto& self, auto&& field) {
    field("place", self.place);
    field("key", self.key);
    field("value", self.value);
    field("skipped", self.skipped);
  }
  bool operator==(const Visit&) const = default;
};

// `next` has passed the last node.
struct Exhausted {
  static constexpr std::string_view name = "exhausted";
  std::uint32_t skipped = 0;

  static void fields(auto& self, auto&& field) { field("skipped", self.skipped); }
  bool operator==(const Exhausted&) const = default;
};

// Lua asks an object's metatable for a metamethod. The handler is nil if it finds none.
struct Consult {
  static constexpr std::string_view name = "consult";
  Metamethod metamethod = Metamethod::Index;
  Value object;
  TableId metatable;  // none if the object has none
  Value handler;

  static void fields(auto& self, auto&& field) {
    field("metamethod", self.metamethod);
    field("object", self.object);
    field("metatable", self.metatable);
    field("handler", self.handler);
  }
  bool operator==(const Consult&) const = default;
};

// The handler takes over: Lua calls it, or a chained operation on it follows. Traces before version
// 3 have no Consult before this.
struct Follow {
  static constexpr std::string_view name = "follow";
  Metamethod metamethod = Metamethod::Index;
  Value handler;

  static void fields(auto& self, auto&& field) {
    field("metamethod", self.metamethod);
    field("handler", self.handler);
  }
  bool operator==(const Follow&) const = default;
};

struct SetMetatable {
  static constexpr std::string_view name = "set_metatable";
  TableId metatable;

  static void fields(auto& self, auto&& field) { field("metatable", self.metatable); }
  bool operator==(const SetMetatable&) const = default;
};

// The collector removed a value from a weak table.
struct ClearWeak {
  static constexpr std::string_view name = "clear_weak";
  Place place;

  static void fields(auto& self, auto&& field) { field("place", self.place); }
  bool operator==(const ClearWeak&) const = default;
};

// The collector disowned a cleared node's key: lookups no longer match it.
struct KillKey {
  static constexpr std::string_view name = "kill_key";
  NodeIndex node;

  static void fields(auto& self, auto&& field) { field("node", self.node); }
  bool operator==(const KillKey&) const = default;
};

// The collector freed the table.
struct Free {
  static constexpr std::string_view name = "free";

  static void fields(auto& /*self*/, auto&& /*field*/) {}
  bool operator==(const Free&) const = default;
};

// The whole table, as read from memory. A dead key that was never seen alive is nil.
struct Snapshot {
  static constexpr std::string_view name = "snapshot";
  SnapshotCause cause = SnapshotCause::Preexisting;
  TableShape shape;
  TableId metatable;
  std::vector<Value> array;
  std::vector<NodeImage> nodes;

  static void fields(auto& self, auto&& field) {
    field("cause", self.cause);
    TableShape::fields(self.shape, field);
    field("metatable", self.metatable);
    field("array", self.array);
    field("nodes", self.nodes);
  }
  bool operator==(const Snapshot&) const = default;
};

// The model was wrong. A Snapshot follows with the truth.
struct Mismatch {
  static constexpr std::string_view name = "mismatch";
  Discrepancy discrepancy = Discrepancy::Header;

  static void fields(auto& self, auto&& field) { field("discrepancy", self.discrepancy); }
  bool operator==(const Mismatch&) const = default;
};

}  // namespace event

using Event =
    std::variant<event::Create, event::ConvertKey, event::RejectKey, event::MainPosition,
                 event::Probe, event::Read, event::Miss, event::Write, event::Collision,
                 event::FreeScan, event::Link, event::Relocate, event::Insert, event::Census,
                 event::TestSize, event::Decide, event::Resize, event::Move, event::Release,
                 event::LengthProbe, event::MoveHint, event::Border, event::Resume, event::Visit,
                 event::Exhausted, event::Consult, event::Follow, event::SetMetatable,
                 event::ClearWeak, event::KillKey, event::Free, event::Snapshot, event::Mismatch,
                 event::Bytes, event::Strings, event::Stack, event::Objects>;

// For std::visit with one lambda an event.
template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace moonscope
