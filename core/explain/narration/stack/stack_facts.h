// What follows from a step of the stack, for narration, pictures and questions alike.
#pragma once

#include "core/explain/bytecode/formula.h"
#include "core/trace/stack_state.h"

namespace moonscope {

// The script itself, as a function. The outermost frame is another's once it has made a tail call.
Value scriptFunction(const EventReader& events);
// What a frame or a local calls this function or coroutine; empty if none does.
std::string nameOnStack(const Trace& trace, const StackState& state, Value object);
// Empty for a value that goes by its literal. A function has its name on the stack, and a table
// takes that of a local only while that local holds it: before, the name may mean something else.
std::string wordsOnStack(const Trace& trace, const StackState& state, Value value);
// What it was called by, or else any name that its function has.
std::string nameOfFrame(const Trace& trace, const StackState& state, const FrameImage& frame);

// The instruction that a step is about: the one that has run, is calling or is returning.
struct InstructionInHand {
  const PrototypeImage* function = nullptr;  // null if there is none, or no listing of it
  std::uint32_t base = 0;
  std::uint32_t pc = 0;
  Execution execution;
};
InstructionInHand instructionInHand(const Trace& trace, const StackStep& step);

// The frame's registers from R0, up to the top of the stack.
std::vector<std::optional<Value>> registersFrom(const ThreadStack& stack, std::uint32_t base);

// Whether Lua has called the running function for an error, as the handler given to xpcall.
bool callsErrorHandler(const Trace& trace, const StackStep& step);
// The depth of the innermost frame that an error has dropped; one above that has returned.
std::uint32_t deepestDropped(const StackStep& step);

// Whether this switch of threads is made to run __close methods, or comes after them.
bool switchesToClose(const StackStep& step);

// The slots of the running C function before the step: index 1 is the first, and -1 the last.
SlotRange indexedBefore(const StackStep& step);
// None for a pseudo-index, or one outside the frame.
std::optional<std::uint32_t> slotOfIndex(SlotRange frame, Value index);
// As it stands in C: lua_getfield(L, 1, "width").
std::string apiCallText(const Trace& trace, const event::Stack& event);

}  // namespace moonscope
