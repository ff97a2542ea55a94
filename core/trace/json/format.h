// What the JSON trace's writer and reader must agree on, apart from the events' own field lists.
#pragma once

#include <optional>

#include "core/base/parse_number.h"
#include "core/model/events.h"
#include "core/trace/run_info.h"

namespace moonscope::json {

inline constexpr std::string_view formatName = "moonscope-trace";
// Rises when a released reader could not open new traces. Each opens all earlier versions.
inline constexpr std::uint32_t formatVersion = 3;

// JavaScript holds every integer up to this one exactly.
inline constexpr std::int64_t largestPlainInteger = (std::int64_t{1} << 53) - 1;
// Longer strings are written out once, and then go by number.
inline constexpr std::size_t longestInlineString = 40;

// The members of the top object, in the order written. Those before Digest have a digest.
enum class Member : std::uint8_t {
  Format,
  Version,
  Lua,
  Release,
  Seed,
  Trusted,
  Arguments,
  Topics,  // those besides tables; with none, it and its digest are left out
  Outcome,
  Sources,
  Output,
  Variables,
  Events,
  Digest,
};
constexpr auto namesOf(Member /*tag*/) {
  return std::to_array<std::string_view>({"format", "version", "lua", "release", "seed", "trusted",
                                          "arguments", "topics", "outcome", "sources", "output",
                                          "variables", "events", "digest"});
}
constexpr bool isList(Member member) {
  return member == Member::Arguments || member == Member::Topics ||
         (member >= Member::Sources && member <= Member::Events);
}

struct ObjectKind {
  Kind kind;
  std::string_view name;
};
inline constexpr auto objectKinds = std::to_array<ObjectKind>({
    {Kind::Table, "table"},
    {Kind::LuaFunction, "function"},
    {Kind::CFunction, "cfunction"},
    {Kind::Userdata, "userdata"},
    {Kind::LightUserdata, "lightuserdata"},
    {Kind::Thread, "thread"},
    {Kind::Upvalue, "upvalue"},
});

// What every event says before its own fields.
struct EventHead {
  OperationKind kind = OperationKind::Observe;
  TableId table;
  std::uint32_t line = 0;

  static void fields(auto& self, auto&& field) {
    field("op", self.kind);
    field("table", self.table);
    field("line", self.line);
  }
  bool operator==(const EventHead&) const = default;
};

// The rest of an operation, on its first event only.
struct Beginning {
  std::uint32_t source = 0;
  std::string function;
  Value key;
  Value value;
  bool chained = false;
  bool externalKey = false;

  static void fields(auto& self, auto&& field) {
    field.unlessDefault("source", self.source);
    field.unlessDefault("function", self.function);
    field.unlessDefault("key", self.key);
    field.unlessDefault("value", self.value);
    field.unlessDefault("chained", self.chained);
    field.unlessDefault("external_key", self.externalKey);
  }
};

struct OutputEntry {
  Step step;
  Stream stream = Stream::Out;
  std::string text;

  static void fields(auto& self, auto&& field) {
    field("step", self.step.number);
    field("stream", self.stream);
    field("text", self.text);
  }
};

struct VariableEntry {
  Step step;
  std::string name;
  Scope scope = Scope::Local;
  TableId table;

  static void fields(auto& self, auto&& field) {
    field("step", self.step.number);
    field("name", self.name);
    field("scope", self.scope);
    field("table", self.table);
  }
};

struct SourceEntry : Source {
  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("text", self.text);
  }
};

struct OutcomeEntry : Outcome {
  static void fields(auto& self, auto&& field) {
    field("ending", self.ending);
    field("message", self.message);
    field("source", self.source);
    field("line", self.line);
    field("refusals", self.refusals);
    field.unlessDefault("full", self.full);
    field("limit", self.limit);
  }
};

template <class T>
concept Enumeration = std::is_enum_v<T>;

}  // namespace moonscope::json
