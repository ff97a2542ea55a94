// What a trace holds besides its events.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/index.h"
#include "core/lua/rules.h"
#include "core/model/topics/topic.h"
#include "core/trace/step.h"

namespace moonscope {

// The script, a required file or a loaded chunk. The text is bytes, in whatever encoding.
struct Source {
  std::string name;
  std::string text;

  bool operator==(const Source&) const = default;
};

struct Site {
  SourceId source;
  std::uint32_t line = 0;  // from 1; 0 in a chunk stripped of its lines
  std::string function;    // the C function at work, such as "table.insert"; empty in Lua code

  bool operator==(const Site&) const = default;
};

enum class Stream : std::uint8_t { Out, Error };
constexpr auto namesOf(Stream /*tag*/) {
  return std::to_array<std::string_view>({"stdout", "stderr"});
}

// Written after `step` and before the next. Its bytes are in Trace::outputText.
struct Output {
  Step step;
  Stream stream = Stream::Out;
  std::size_t offset = 0;
  std::size_t length = 0;
};

// In order of how well each names a table.
enum class Scope : std::uint8_t { Library, Global, Local, Parameter };
constexpr auto namesOf(Scope /*tag*/) {
  return std::to_array<std::string_view>({"library", "global", "local", "parameter"});
}

// From `step` on, this variable holds this table.
struct Binding {
  Step step;
  TableId table;
  StringId name;
  Scope scope = Scope::Local;

  bool isOfVariable() const { return scope == Scope::Global || scope == Scope::Local; }
  bool operator==(const Binding&) const = default;
};

enum class Ending : std::uint8_t {
  Finished,
  ScriptError,  // also a syntax error, or os.exit with a failure
  TimeLimit,
  MemoryLimit,
  EventLimit,
  Stopped,  // by the user
  Crashed,  // the worker died or was killed
};
constexpr auto namesOf(Ending /*tag*/) {
  return std::to_array<std::string_view>({"finished", "script_error", "time_limit", "memory_limit",
                                          "event_limit", "stopped", "crashed"});
}

constexpr bool isLimit(Ending ending) {
  return ending >= Ending::TimeLimit && ending <= Ending::EventLimit;
}

// What was full at a memory limit.
enum class Overflow : std::uint8_t {
  Heap,    // the script's own memory
  Model,   // the worker: that heap, and the model of its tables
  Text,    // the strings, output and sources that the trace keeps
  Steps,   // the rest of the trace
  System,  // the computer refused memory before any limit
};
constexpr auto namesOf(Overflow /*tag*/) {
  return std::to_array<std::string_view>({"heap", "model", "text", "steps", "system"});
}

enum class Blocked : std::uint8_t {
  Program,      // the subject is a function
  File,         // a function
  Internals,    // a function
  Module,       // a file
  NativeCode,   // either
  BinaryChunk,  // none
};
constexpr auto namesOf(Blocked /*tag*/) {
  return std::to_array<std::string_view>(
      {"program", "file", "internals", "module", "native_code", "binary_chunk"});
}

struct Refusal {
  Blocked what = Blocked::Program;
  std::string subject;

  static void fields(auto& self, auto&& field) {
    field("what", self.what);
    field("subject", self.subject);
  }
  bool operator==(const Refusal&) const = default;
};

// How the message of an os.exit with a failure begins. The status follows.
inline constexpr std::string_view failedExit = "the script exited with status ";

// Causes, not sentences: core/text/outcome.h words them.
struct Outcome {
  Ending ending = Ending::Finished;
  std::string message;  // Lua's own for a script error, and the system's for a crash
  SourceId source;      // where a script error arose or the script exited, if known
  std::uint32_t line = 0;
  std::vector<Refusal> refusals;   // also where the script caught the error
  Overflow full = Overflow::Heap;  // at a memory limit
  // In milliseconds, MiB or events.
  std::optional<std::uint64_t> limit;

  bool operator==(const Outcome&) const = default;
};

struct RunInfo {
  LuaVersion version = LuaVersion::Lua54;
  std::string release;  // "5.4.4"
  std::uint32_t seed = 0;
  std::vector<std::string> arguments;
  bool trusted = false;
  Topics topics;  // those that were recorded

  bool operator==(const RunInfo&) const = default;
};

}  // namespace moonscope
