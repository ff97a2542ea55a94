// The stacks of the threads.
#pragma once

#include <vector>

#include "core/lua/release.h"
#include "core/model/topics/topic.h"
#include "core/model/value.h"

namespace moonscope {

inline constexpr std::uint32_t mostFramesCounted = 200;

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

namespace event {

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

}  // namespace event
}  // namespace moonscope
