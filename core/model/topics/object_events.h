// Which object refers to which, and what the collector makes of it. The entries and the metatable
// of a table come from its own events. All other references are links, and an event carries those
// that have changed.
#pragma once

#include <vector>

#include "core/lua/release.h"
#include "core/model/topics/topic.h"
#include "core/model/value.h"

namespace moonscope {

// What holds the links that the collector starts from.
inline constexpr Value theRoots{};

// Whether the graph has a node for it. Strings are shown in place, as numbers are.
constexpr bool isNodeKind(Kind kind) {
  return kind >= Kind::Table && kind < Kind::DeadKey && kind != Kind::LightUserdata;
}

enum class LinkRole : std::uint8_t {
  Entry,        // of a table; the name is the key
  Key,          // the other half of an entry: name and target are both the key
  Metatable,    // among the roots, the name is that of a type
  Environment,  // in 5.1
  UserValue,    // the name is its number
  Upvalue,      // a Lua function's leads to an upvalue object; a C function's is the value itself
  Content,      // of a closed upvalue
  Open,   // of an open one: the thread, named by the index of its link; with no name, the value
  Frame,  // of a thread: the function of a call. There is a link for each slot of the stack
  Local,
  Temporary,  // a cell in use that has no name: an argument of a C function, or part of a statement
  Vararg,     // one of a call's `...`; the name is the index of its Frame
  MainThread,
  Globals,
  Registry,
  Touched,  // follows Open, with no target, where 5.3 will mark the value without the thread
};
constexpr auto namesOf(LinkRole /*tag*/) {
  return std::to_array<std::string_view>(
      {"entry", "key", "metatable", "environment", "user_value", "upvalue", "content", "open",
       "frame", "local", "temporary", "vararg", "main_thread", "globals", "registry", "touched"});
}

struct ObjectLink {
  LinkRole role = LinkRole::Entry;
  Value name;
  Value target;  // any value

  static void fields(auto& self, auto&& field) {
    field("role", self.role);
    field("name", self.name);
    field("target", self.target);
  }
  bool operator==(const ObjectLink&) const = default;
};

// An object other than a table of the script comes into the graph, or is described again.
struct ObjectFacts {
  Value object;
  Value name;  // of an upvalue, its variable's; of a function, the first that held it
  SourceId source;
  std::uint32_t line = 0;  // at which it was made
  std::uint32_t bytes = 0;
  bool library = false;  // older than the script, or one of the library's string buffers

  static void fields(auto& self, auto&& field) {
    field("object", self.object);
    field("name", self.name);
    field("source", self.source);
    field("line", self.line);
    field("bytes", self.bytes);
    field("library", self.library);
  }
  bool operator==(const ObjectFacts&) const = default;
};

// The object now has `count` links, of which those from index `from` are these.
struct Relink {
  Value object;
  std::uint32_t count = 0;
  std::uint32_t from = 0;
  std::vector<ObjectLink> links;

  static void fields(auto& self, auto&& field) {
    field("object", self.object);
    field("count", self.count);
    field("from", self.from);
    field("links", self.links);
  }
  bool operator==(const Relink&) const = default;
};

// Dead is the white of a marking that has ended: the sweep will free it.
enum class GcColor : std::uint8_t { White, Gray, Black, Dead };
constexpr auto namesOf(GcColor /*tag*/) {
  return std::to_array<std::string_view>({"white", "gray", "black", "dead"});
}

// In generational mode. Touched is old, and written to since.
enum class GcAge : std::uint8_t { New, Survival, Old, Touched };
constexpr auto namesOf(GcAge /*tag*/) {
  return std::to_array<std::string_view>({"new", "survival", "old", "touched"});
}

struct Coloring {
  Value object;
  GcColor color = GcColor::White;
  GcAge age = GcAge::New;

  static void fields(auto& self, auto&& field) {
    field("object", self.object);
    field("color", self.color);
    field("age", self.age);
  }
  bool operator==(const Coloring&) const = default;
};

// What becomes of the colours that an event does not list. Those of a large heap are Unread while
// reading them would cost more than running the script.
enum class OtherColors : std::uint8_t { Kept, White, Black, Unread };
constexpr auto namesOf(OtherColors /*tag*/) {
  return std::to_array<std::string_view>({"kept", "white", "black", "unread"});
}

// Due: found unreachable, and kept only until its finalizer has been called.
enum class Finalizer : std::uint8_t { None, Set, Due };
constexpr auto namesOf(Finalizer /*tag*/) {
  return std::to_array<std::string_view>({"none", "set", "due"});
}

struct FinalizerChange {
  Value object;
  Finalizer finalizer = Finalizer::None;

  static void fields(auto& self, auto&& field) {
    field("object", self.object);
    field("finalizer", self.finalizer);
  }
  bool operator==(const FinalizerChange&) const = default;
};

// Long strings are not interned, so equal ones can be several objects.
struct StringCopies {
  Value string;
  std::uint32_t count = 0;

  static void fields(auto& self, auto&& field) {
    field("string", self.string);
    field("count", self.count);
  }
  bool operator==(const StringCopies&) const = default;
};

// Minor and Major are both the generational mode. It turns to Major, from 5.4, for as long as minor
// collections would free too little.
enum class GcMode : std::uint8_t { Incremental, Minor, Major };
constexpr auto namesOf(GcMode /*tag*/) {
  return std::to_array<std::string_view>({"incremental", "minor", "major"});
}

struct CollectorState {
  GcPhase phase = GcPhase::Pause;  // that the step belongs to
  GcMode mode = GcMode::Incremental;
  std::uint64_t bytes = 0;                 // of the whole heap
  std::optional<std::uint64_t> threshold;  // at which it next works by itself; none while stopped

  static void fields(auto& self, auto&& field) {
    field("phase", self.phase);
    field("mode", self.mode);
    field("bytes", self.bytes);
    field("threshold", self.threshold);
  }
  bool operator==(const CollectorState&) const = default;
};

// A full collection runs in one piece, so its marking cannot be read. It is worked out from the
// graph, in `parts` equal shares after the roots, which are part 0.
struct MarkingShare {
  std::uint32_t part = 0;
  std::uint32_t parts = 0;

  static void fields(auto& self, auto&& field) {
    field("part", self.part);
    field("parts", self.parts);
  }
  bool operator==(const MarkingShare&) const = default;
};

// A step of the script covers a line, or as much of it as runs between calls. Its change is the
// last of these that applies.
enum class ObjectChange : std::uint8_t {
  Began,
  Returned,  // the subject is the function
  Called,
  Switched,    // the subject is the thread that now runs
  LeftScope,   // the subject is the thread, and the link a variable that is gone
  Stored,      // the subject is a table or a userdata, and the link its entry or metatable
  Assigned,    // the subject is the thread, and the link a variable
  UpvalueSet,  // the subject is the upvalue
  UpvalueClosed,
  ClosureReused,  // 5.2 and 5.3 hand out a cached closure with the same upvalues
  ClosureMade,
  Ended,  // the script is about to return, or has failed
  // The collector's.
  Whitened,    // a full collection begins
  Marking,     // computed
  Marked,      // read again: all is black or dead
  Stepped,     // it has done some work by itself, or on request
  Barrier,     // a store has changed the subject's colour or age
  Swept,       // objects are freed
  Finalizing,  // the subject's finalizer is called
  Rested,      // a full collection has ended
};
constexpr auto namesOf(ObjectChange /*tag*/) {
  return std::to_array<std::string_view>(
      {"began",        "returned", "called",      "switched",       "left_scope",
       "stored",       "assigned", "upvalue_set", "upvalue_closed", "closure_reused",
       "closure_made", "ended",    "whitened",    "marking",        "marked",
       "stepped",      "barrier",  "swept",       "finalizing",     "rested"});
}
constexpr bool isAboutClosures(ObjectChange change) {
  return change >= ObjectChange::UpvalueSet && change <= ObjectChange::ClosureMade;
}
constexpr bool isCollectors(ObjectChange change) { return change >= ObjectChange::Whitened; }

// A variable or an entry that has changed in the same step as the one that the step is about.
struct SideChange {
  Value subject;
  ObjectLink link;
  Value previous;

  static void fields(auto& self, auto&& field) {
    field("subject", self.subject);
    field("link", self.link);
    field("previous", self.previous);
  }
  bool operator==(const SideChange&) const = default;
};
inline constexpr std::size_t mostSideChanges = 4;

namespace event {

// Its parts apply in the order of the fields.
struct Objects {
  static constexpr std::string_view name = "objects";
  static constexpr Topic topic = Topic::Objects;
  ObjectChange change = ObjectChange::Began;
  Value subject;
  ObjectLink link;
  Value previous;  // the link's target before
  std::vector<SideChange> also;
  Value running;  // the thread
  CollectorState collector;
  std::optional<MarkingShare> marking;
  std::vector<ObjectFacts> described;
  std::vector<Relink> relinks;
  std::vector<FinalizerChange> finalizers;
  std::vector<StringCopies> copies;
  OtherColors otherColors = OtherColors::Kept;
  std::vector<Coloring> colors;
  std::vector<Value> freed;  // since the topic's previous event; tables too

  static void fields(auto& self, auto&& field) {
    field("change", self.change);
    field("subject", self.subject);
    field("link", self.link);
    field("previous", self.previous);
    field("also", self.also);
    field("running", self.running);
    field("collector", self.collector);
    field("marking", self.marking);
    field("described", self.described);
    field("relinks", self.relinks);
    field("finalizers", self.finalizers);
    field("copies", self.copies);
    field("other_colors", self.otherColors);
    field("colors", self.colors);
    field("freed", self.freed);
  }
  bool operator==(const Objects&) const = default;
};

}  // namespace event
}  // namespace moonscope
