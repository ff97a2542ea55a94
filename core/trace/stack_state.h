// The stacks at a step, added up from the latest event that is whole. Whatever the events say,
// every question here has an answer.
#pragma once

#include "core/trace/event_reader.h"

namespace moonscope {

struct ThreadStack {
  std::uint32_t top() const { return floor + convert<std::uint32_t>(slots.size()); }
  // None for a slot that is not in use, or not recorded.
  std::optional<Value> at(std::uint32_t slot) const {
    return slot - floor < slots.size() ? slots[slot - floor] : std::nullopt;
  }
  // The innermost, and the one that called it. They are blank, with depth 0, where there is none.
  const FrameImage& frame() const { return frameAt(depth); }
  const FrameImage& caller() const { return frameAt(depth - 1); }
  const FrameImage& frameAt(std::uint32_t wanted) const;

  Value thread;
  ThreadStatus status = ThreadStatus::Dead;
  std::uint32_t depth = 0;
  std::uint32_t floor = 0;
  std::vector<std::optional<Value>> slots;  // from the floor
  std::vector<FrameImage> frames;           // those that reach above the floor, outermost first
  std::vector<OpenUpvalue> upvalues;
};

struct StackState {
  void apply(const event::Stack& event);

  // Blank where there is none.
  const ThreadStack& running() const;
  const ThreadStack& thread(Value wanted) const;

  std::vector<ThreadStack> threads;  // the main one first
};

struct StackStep {
  event::Stack event;
  std::optional<StackChange> previous;
  StackState before;
  StackState after;
};

// `step` must be one of the stack's. Its cost does not grow with the trace or the stack.
StackStep stackStepAt(const EventReader& events, Step step);

// The frame's instruction `pc`, counted from 1. None in C, or where the trace has no listing.
Instruction instructionOf(const Trace& trace, const FrameImage& frame, std::uint32_t pc);
// The instruction that has run, has made the call that ended, or is returning.
Instruction instructionBehind(const Trace& trace, const StackStep& step);
// The names of the frame's locals in scope at instruction `pc`, by register.
std::vector<Value> localsOf(const Trace& trace, const FrameImage& frame, std::uint32_t pc);
// The slots of a frame's extra arguments.
SlotRange varargsOf(const Trace& trace, const FrameImage& frame);

}  // namespace moonscope
