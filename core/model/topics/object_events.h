// Closures, and the collector's objects.
#pragma once

#include <vector>

#include "core/lua/release.h"
#include "core/model/topics/topic.h"
#include "core/model/value.h"

namespace moonscope {

inline constexpr std::uint32_t mostUpvaluesShown = 8;
inline constexpr std::uint32_t mostObjectsShown = 40;
inline constexpr std::uint32_t mostObjectsCounted = 2000;

struct UpvalueImage {
  std::uint32_t id = 0;  // the same for closures that share it
  Value name;
  Value value;
  bool open = false;
  std::uint32_t slot = 0;  // that it points or pointed to, if on the running thread; else 0

  static void fields(auto& self, auto&& field) {
    field("id", self.id);
    field("name", self.name);
    field("value", self.value);
    field("open", self.open);
    field("slot", self.slot);
  }
  bool operator==(const UpvalueImage&) const = default;
};

struct ClosureImage {
  Value closure;
  Value name;
  std::uint32_t prototype = 0;  // the same for closures of one piece of code
  std::uint32_t line = 0;       // where that code starts
  std::uint32_t instructions = 0;
  std::vector<std::uint32_t> upvalues;  // ids of the first few

  static void fields(auto& self, auto&& field) {
    field("closure", self.closure);
    field("name", self.name);
    field("prototype", self.prototype);
    field("first_line", self.line);
    field("instructions", self.instructions);
    field("upvalues", self.upvalues);
  }
  bool operator==(const ClosureImage&) const = default;
};

enum class ClosureChange : std::uint8_t {
  Created,
  Reused,  // 5.2 and 5.3 hand out a cached closure with the same upvalues
  Assigned,
  Closed,
  Freed,
};
constexpr auto namesOf(ClosureChange /*tag*/) {
  return std::to_array<std::string_view>({"created", "reused", "assigned", "closed", "freed"});
}

enum class ObjectType : std::uint8_t {
  String,
  Table,
  Function,
  Userdata,
  Thread,
  Prototype,
  Upvalue
};
constexpr auto namesOf(ObjectType /*tag*/) {
  return std::to_array<std::string_view>(
      {"string", "table", "function", "userdata", "thread", "prototype", "upvalue"});
}

// Dead is the white of the collection that has just ended: the sweep will free it.
enum class GcColor : std::uint8_t { White, Gray, Black, Dead };
constexpr auto namesOf(GcColor /*tag*/) {
  return std::to_array<std::string_view>({"white", "gray", "black", "dead"});
}

struct ObjectImage {
  ObjectType type = ObjectType::Table;
  Value value;  // nil for prototypes and upvalues
  std::uint64_t address = 0;
  GcColor color = GcColor::White;
  bool old = false;          // in generational mode
  bool finalizable = false;  // on the list of objects with a finalizer
  bool compiled = false;     // made by the compiler: code, constants, and its scratch tables

  static void fields(auto& self, auto&& field) {
    field("type", self.type);
    field("value", self.value);
    field("address", self.address);
    field("color", self.color);
    field("old", self.old);
    field("finalizable", self.finalizable);
    field("compiled", self.compiled);
  }
  bool operator==(const ObjectImage&) const = default;
};

// Where several apply, the last of them.
enum class HeapChange : std::uint8_t { Allocated, Recolored, Advanced, Freed, Finalized };
constexpr auto namesOf(HeapChange /*tag*/) {
  return std::to_array<std::string_view>(
      {"allocated", "recolored", "advanced", "freed", "finalized"});
}

// Minor and Major are both the generational mode. It turns to Major, from 5.4, for as long as minor
// collections would free too little.
enum class GcMode : std::uint8_t { Incremental, Minor, Major };
constexpr auto namesOf(GcMode /*tag*/) {
  return std::to_array<std::string_view>({"incremental", "minor", "major"});
}

// What has happened since the topic's previous event, in the whole heap.
struct HeapTally {
  std::uint32_t freed = 0;
  std::uint32_t finalized = 0;
  std::vector<std::uint64_t> made;  // the addresses of the new ones among the objects shown

  static void fields(auto& self, auto&& field) {
    field("freed", self.freed);
    field("finalized", self.finalized);
    field("made", self.made);
  }
  bool operator==(const HeapTally&) const = default;
};

namespace event {

struct Closures {
  static constexpr std::string_view name = "closures";
  static constexpr Topic topic = Topic::Closures;
  ClosureChange change = ClosureChange::Created;
  Value closure;                       // that was created, reused or freed
  std::uint32_t upvalue = 0;           // that was assigned or closed
  std::vector<ClosureImage> closures;  // the newest 6 that are alive, oldest first
  std::vector<UpvalueImage> upvalues;  // theirs

  static void fields(auto& self, auto&& field) {
    field("change", self.change);
    field("closure", self.closure);
    field("upvalue", self.upvalue);
    field("closures", self.closures);
    field("upvalues", self.upvalues);
  }
  bool operator==(const Closures&) const = default;
};

// What the collector did to a table comes just before, as clear_weak, kill_key and free events.
struct Heap {
  static constexpr std::string_view name = "heap";
  static constexpr Topic topic = Topic::Gc;
  HeapChange change = HeapChange::Allocated;
  GcPhase phase = GcPhase::Pause;
  bool generational = false;
  std::uint32_t kilobytes = 0;
  std::vector<ObjectImage> objects;   // the script's newest, in the list's order: newest first
  std::vector<ObjectImage> freed;     // from the previous event's objects
  std::vector<std::uint32_t> others;  // the rest of the list by GcColor, up to mostObjectsCounted
  std::optional<GcMode> mode;
  std::optional<HeapTally> tally;

  static void fields(auto& self, auto&& field) {
    field("change", self.change);
    field("phase", self.phase);
    field("generational", self.generational);
    field("kilobytes", self.kilobytes);
    field("objects", self.objects);
    field("freed", self.freed);
    field("others", self.others);
    field("mode", self.mode);
    field("tally", self.tally);
  }
  bool operator==(const Heap&) const = default;
};

}  // namespace event
}  // namespace moonscope
