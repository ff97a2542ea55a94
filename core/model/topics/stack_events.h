// The stacks of the threads. An event holds what has changed; core/trace/stack_state.h adds the
// changes up. A slot is a position in its thread's one array, from 0.
#pragma once

#include <vector>

#include "core/lua/c_api.h"
#include "core/lua/release.h"
#include "core/model/topics/prototype_image.h"
#include "core/model/topics/topic.h"

namespace moonscope {

// Of a deep stack only the top is recorded.
inline constexpr std::uint32_t mostSlotsRecorded = 512;
inline constexpr std::uint32_t mostThreadsRecorded = 4;
// An event that is whole comes at least this often.
inline constexpr std::uint32_t stepsPerWholeStack = 1024;

struct SlotImage {
  std::uint32_t slot = 0;
  std::optional<Value> value;  // none where what it holds is only left over

  static void fields(auto& self, auto&& field) {
    field("slot", self.slot);
    field("value", self.value);
  }
  bool operator==(const SlotImage&) const = default;
};

struct SlotRange {
  std::uint32_t end() const { return first + count; }
  bool has(std::uint32_t slot) const { return slot - first < count; }

  std::uint32_t first = 0;
  std::uint32_t count = 0;

  static void fields(auto& self, auto&& field) {
    field("first", self.first);
    field("count", self.count);
  }
  bool operator==(const SlotRange&) const = default;
};

// What a trace of format 1 or 2 has in place of a Lua frame's prototype.
struct UnlistedFrame {
  std::uint32_t line = 0;
  std::vector<Value> locals;  // the names of those in scope

  static void fields(auto& self, auto&& field) {
    field("line", self.line);
    field("locals", self.locals);
  }
  bool operator==(const UnlistedFrame&) const = default;
};

struct FrameImage {
  bool isLua() const { return function.is(Kind::LuaFunction); }

  std::uint32_t depth = 0;  // the outermost is 1
  Value function;
  Value name;
  PrototypeId prototype;
  std::uint32_t origin = 0;   // where its call put the function, and where its results go
  std::uint32_t base = 0;     // the slot of R0, or of index 1
  std::uint32_t varargs = 0;  // they follow the origin and the parameters' first places
  std::uint32_t pc = 0;       // the instruction that it runs next or waits in, from 1
  bool tail = false;          // it has taken the place of its caller's frame
  std::optional<UnlistedFrame> unlisted;

  static void fields(auto& self, auto&& field) {
    field("depth", self.depth);
    field("function", self.function);
    field("name", self.name);
    field("prototype", self.prototype);
    field("origin", self.origin);
    field("base", self.base);
    field("varargs", self.varargs);
    field("pc", self.pc);
    field("tail", self.tail);
    field("unlisted", self.unlisted);
  }
  bool operator==(const FrameImage&) const = default;
};

struct OpenUpvalue {
  std::uint32_t slot = 0;
  Value closure;  // the one that it was opened for, or nil if that was not seen

  static void fields(auto& self, auto&& field) {
    field("slot", self.slot);
    field("closure", self.closure);
  }
  bool operator==(const OpenUpvalue&) const = default;
};

// One thread's changes. Frames beyond `depth` go, and so do slots outside `floor` to `top`.
struct StackEdit {
  std::uint32_t depth = 0;
  std::uint32_t floor = 0;
  std::uint32_t top = 0;  // the first slot that is not in use
  std::vector<FrameImage> frames;
  std::vector<SlotImage> slots;
  std::optional<std::vector<OpenUpvalue>> upvalues;  // all from the floor up, highest first

  static void fields(auto& self, auto&& field) {
    field("depth", self.depth);
    field("floor", self.floor);
    field("top", self.top);
    field("frames", self.frames);
    field("slots", self.slots);
    field("upvalues", self.upvalues);
  }
  bool operator==(const StackEdit&) const = default;
};

enum class ThreadStatus : std::uint8_t { Running, Normal, Suspended, Dead };
constexpr auto namesOf(ThreadStatus /*tag*/) {
  return std::to_array<std::string_view>({"running", "normal", "suspended", "dead"});
}

struct ThreadEdit {
  Value thread;
  ThreadStatus status = ThreadStatus::Running;
  std::optional<StackEdit> edit;  // the running thread's is in the event itself

  static void fields(auto& self, auto&& field) {
    field("thread", self.thread);
    field("status", self.status);
    field("edit", self.edit);
  }
  bool operator==(const ThreadEdit&) const = default;
};

struct ThreadList {
  bool whole = false;               // all that came before is to be forgotten first
  bool failed = false;              // an error has ended the coroutine that ran before
  std::vector<ThreadEdit> threads;  // the main one, then the latest coroutines by number

  static void fields(auto& self, auto&& field) {
    field("whole", self.whole);
    field("failed", self.failed);
    field("list", self.threads);
  }
  bool operator==(const ThreadList&) const = default;
};

struct ApiCall {
  ApiFunction function{};
  std::vector<Value> arguments;  // its indices, counts and names; not what it pushes

  static void fields(auto& self, auto&& field) {
    field("function", self.function);
    field("arguments", self.arguments);
  }
  bool operator==(const ApiCall&) const = default;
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
  Api,       // a C function has used the API, or is about to for a call or an error
};
constexpr auto namesOf(StackChange /*tag*/) {
  return std::to_array<std::string_view>({"executed", "called", "returning", "returned", "unwound",
                                          "resumed", "yielded", "finished", "api"});
}

namespace event {

struct Stack {
  static constexpr std::string_view name = "stack";
  static constexpr Topic topic = Topic::Stack;
  StackChange change = StackChange::Executed;
  // Instructions count from 1, as luac lists them. Both are the running frame's, and 0 for none.
  std::uint32_t pc = 0;    // the one that has run, has made the call that ended, or is returning
  std::uint32_t next = 0;  // the frame's pc from now on
  StackEdit edit;          // of the running thread
  std::optional<SlotRange> results;  // of a return, where they are known
  std::optional<ApiCall> api;
  std::optional<ThreadList> threads;  // when more than the running thread has changed
  std::optional<std::vector<PrototypeImage>> prototypes;  // each once, in order of id from 0
  std::optional<Instruction> instruction;  // in place of prototypes, from formats 1 and 2

  static void fields(auto& self, auto&& field) {
    field("change", self.change);
    field("pc", self.pc);
    field("next", self.next);
    StackEdit::fields(self.edit, field);
    field("results", self.results);
    field("api", self.api);
    field("threads", self.threads);
    field("prototypes", self.prototypes);
    field("instruction", self.instruction);
  }
  bool operator==(const Stack&) const = default;
};

}  // namespace event
}  // namespace moonscope
