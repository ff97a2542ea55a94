// Events about the interpreter beyond its tables. They are recorded only for the topics asked for.
//
// Nothing here is modelled: each event is a reading of real memory, and carries its whole picture.
// The picture of a topic at any step is therefore its latest event, and its motion is the
// difference from the one before. Long lists are cut to their most recent part.
// A trace of format version 1 lacks every optional field.
// A name is a string value, or nil where there is none.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/lua/release.h"
#include "core/model/value.h"

namespace moonscope {

enum class Topic : std::uint8_t { Tables, Values, Strings, Closures, Stack, Gc };
constexpr auto namesOf(Topic /*tag*/) {
  return std::to_array<std::string_view>(
      {"tables", "values", "strings", "closures", "stack", "gc"});
}
inline constexpr std::array allTopics{Topic::Tables,   Topic::Values, Topic::Strings,
                                      Topic::Closures, Topic::Stack,  Topic::Gc};

constexpr std::optional<Topic> topicNamed(std::string_view name) {
  for (const Topic topic : allTopics) {
    if (nameOf(topic) == name) return topic;
  }
  return std::nullopt;
}

// Tables are always among them.
class Topics {
 public:
  constexpr bool has(Topic topic) const { return (bits_ & bitOf(topic)) != 0; }
  constexpr void add(Topic topic) { bits_ |= bitOf(topic); }
  constexpr bool operator==(const Topics&) const = default;

 private:
  static constexpr std::uint32_t bitOf(Topic topic) { return 1U << ordinal(topic); }

  std::uint32_t bits_ = bitOf(Topic::Tables);
};

// The bounds of the pictures. A count that reaches its bound is no total.
inline constexpr std::uint32_t mostUpvaluesShown = 8;
inline constexpr std::uint32_t mostFramesCounted = 200;
inline constexpr std::uint32_t mostObjectsShown = 40;
inline constexpr std::uint32_t mostObjectsCounted = 2000;

enum class BlockRole : std::uint8_t {
  Cell,   // the variable's TValue, or the entry's node or slot
  Owner,  // the table that the entry is in
  Key,    // the object that the key points to
  Value,  // the object that the value points to
};
constexpr auto namesOf(BlockRole /*tag*/) {
  return std::to_array<std::string_view>({"cell", "owner", "key", "value"});
}

struct MemoryBlock {
  BlockRole role = BlockRole::Cell;
  Struct layout = Struct::TValue;
  std::uint64_t address = 0;
  StringId bytes;  // in hexadecimal, lowest address first; a string's text is cut to 16 bytes

  static void fields(auto& self, auto&& field) {
    field("role", self.role);
    field("layout", self.layout);
    field("address", self.address);
    field("bytes", self.bytes);
  }
  bool operator==(const MemoryBlock&) const = default;
};

struct StringImage {
  Value string;
  std::uint64_t address = 0;
  std::uint32_t hash = 0;   // a long string holds the seed here until it is hashed
  std::uint32_t extra = 0;  // short: the number of a reserved word; long: 1 once hashed
  bool isLong = false;
  bool library = false;          // older than the script
  std::optional<bool> external;  // of a long string of 5.5: its bytes are a buffer of C code's

  static void fields(auto& self, auto&& field) {
    field("string", self.string);
    field("address", self.address);
    field("hash", self.hash);
    field("extra", self.extra);
    field("long", self.isLong);
    field("library", self.library);
    field("external", self.external);
  }
  bool operator==(const StringImage&) const = default;
};

struct StringBucket {
  std::uint32_t index = 0;
  std::uint32_t length = 0;
  std::vector<StringImage> chain;  // from the front; at most 8

  static void fields(auto& self, auto&& field) {
    field("index", self.index);
    field("length", self.length);
    field("chain", self.chain);
  }
  bool operator==(const StringBucket&) const = default;
};

enum class StringChange : std::uint8_t {
  Hashed,    // the subject's bytes are hashed; Interned or Found follows, and is not yet shown
  Interned,  // it is new, and at the front of its bucket
  Found,     // it was there already
  Resized,   // the string table had `amount` buckets before
  Swept,     // the collector removed `amount` strings
  MadeLong,  // it is long or external, and so not interned
  HashedLong,
  Compared,  // == on the two subjects
};
constexpr auto namesOf(StringChange /*tag*/) {
  return std::to_array<std::string_view>(
      {"hashed", "interned", "found", "resized", "swept", "made_long", "hashed_long", "compared"});
}

enum class StringOrigin : std::uint8_t { Other, Compiler, Concatenation, CFunction };
constexpr auto namesOf(StringOrigin /*tag*/) {
  return std::to_array<std::string_view>({"other", "compiler", "concatenation", "c_function"});
}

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

// A register of a Lua function, or a stack entry of a C function.
struct CellImage {
  Value name;
  Value value;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("value", self.value);
  }
  bool operator==(const CellImage&) const = default;
};

struct FrameImage {
  Value function;
  Value name;
  std::uint32_t line = 0;        // 0 in a C function
  std::uint32_t base = 0;        // the stack slot of its first cell
  std::uint32_t size = 0;        // a caller's cells end where its callee's function is
  std::vector<CellImage> cells;  // the first 24

  static void fields(auto& self, auto&& field) {
    field("function", self.function);
    field("name", self.name);
    field("line", self.line);
    field("base", self.base);
    field("size", self.size);
    field("cells", self.cells);
  }
  bool operator==(const FrameImage&) const = default;
};

enum class ThreadStatus : std::uint8_t { Running, Normal, Suspended, Dead };
constexpr auto namesOf(ThreadStatus /*tag*/) {
  return std::to_array<std::string_view>({"running", "normal", "suspended", "dead"});
}

struct ThreadImage {
  Value thread;
  ThreadStatus status = ThreadStatus::Running;
  std::uint32_t depth = 0;         // how many frames it has, up to mostFramesCounted
  std::vector<FrameImage> frames;  // the innermost 6, outermost first

  static void fields(auto& self, auto&& field) {
    field("thread", self.thread);
    field("status", self.status);
    field("depth", self.depth);
    field("frames", self.frames);
  }
  bool operator==(const ThreadImage&) const = default;
};

enum class StackChange : std::uint8_t {
  Executed,   // an instruction has run
  Called,     // a frame has begun, with its arguments
  Returning,  // a frame is about to end, with its results in place
  Returned,   // it has ended, and its caller has the results
  Unwound,    // an error has removed frames
  Resumed,
  Yielded,
  Finished,  // a coroutine has died
};
constexpr auto namesOf(StackChange /*tag*/) {
  return std::to_array<std::string_view>(
      {"executed", "called", "returning", "returned", "unwound", "resumed", "yielded", "finished"});
}

struct LuaCall {
  std::uint32_t parameters = 0;
  bool tail = false;  // the frame has taken the place of its caller's

  static void fields(auto& self, auto&& field) {
    field("parameters", self.parameters);
    field("tail", self.tail);
  }
  bool operator==(const LuaCall&) const = default;
};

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

// A local variable has got a value, or a table entry has. Globals are entries of _G.
struct Bytes {
  static constexpr std::string_view name = "bytes";
  static constexpr Topic topic = Topic::Values;
  TableId owner;  // none for a variable
  Value subject;  // the variable's name, or the entry's key
  Value value;
  std::vector<MemoryBlock> blocks;

  static void fields(auto& self, auto&& field) {
    field("owner", self.owner);
    field("subject", self.subject);
    field("value", self.value);
    field("blocks", self.blocks);
  }
  bool operator==(const Bytes&) const = default;
};

// Interning has no instruction, so this is what the string table shows after the fact. Several
// strings made between two looks come in order, each with those after it left out.
struct Strings {
  static constexpr std::string_view name = "strings";
  static constexpr Topic topic = Topic::Strings;
  StringChange change = StringChange::Hashed;
  StringOrigin origin = StringOrigin::Other;
  std::uint32_t amount = 0;
  std::uint32_t bucketCount = 0;
  std::uint32_t stringCount = 0;
  std::vector<StringImage> subjects;
  std::vector<StringBucket> buckets;  // the aligned 8 with the latest short subject's among them

  static void fields(auto& self, auto&& field) {
    field("change", self.change);
    field("origin", self.origin);
    field("amount", self.amount);
    field("bucket_count", self.bucketCount);
    field("string_count", self.stringCount);
    field("subjects", self.subjects);
    field("buckets", self.buckets);
  }
  bool operator==(const Strings&) const = default;
};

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

struct Stack {
  static constexpr std::string_view name = "stack";
  static constexpr Topic topic = Topic::Stack;
  StackChange change = StackChange::Executed;
  Instruction instruction;           // the one behind this step, if any
  std::uint32_t pc = 0;              // its number in its function, from 1 as luac lists it
  std::vector<ThreadImage> threads;  // the main one, then the 3 that were seen last
  std::optional<LuaCall> call;       // when a Lua function is called
  std::optional<Instruction> next;   // when an instruction has run: the one that runs next
  // When an error has ended a coroutine: that one, then each in which it was raised again.
  std::optional<std::vector<Value>> failed;

  static void fields(auto& self, auto&& field) {
    field("change", self.change);
    field("instruction", self.instruction);
    field("pc", self.pc);
    field("threads", self.threads);
    field("call", self.call);
    field("next", self.next);
    field("failed", self.failed);
  }
  bool operator==(const Stack&) const = default;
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

template <class E>
concept TopicEvent = requires {
  E::topic;
};

}  // namespace moonscope
