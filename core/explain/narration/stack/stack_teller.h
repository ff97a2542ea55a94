// The narration of a step of the stack, with the words that all its kinds share.
#pragma once

#include "core/explain/narration/stack/stack_facts.h"
#include "core/explain/narration/topic_narrator.h"

namespace moonscope {

enum class CallLine : std::uint8_t { Frame, Run, Return, Resume, Unwind };

class StackTeller {
 public:
  explicit StackTeller(TopicNarrator& teller);

  // A function goes by its name where it has one.
  std::string plainValue(Value value) const;
  // These are set as code. Values below the recorded part of a stack are only counted.
  std::string valueOf(std::optional<Value> value) const;
  std::string errorValueOf(std::optional<Value> value) const;  // a message is given whole
  std::string valuesIn(const ThreadStack& thread, SlotRange slots) const;
  std::string nameOf(const FrameImage& named) const;

  void at(CallLine line, CName function) const {
    narrator.spot = {"outline.call", function, ordinal(line)};
  }

  TopicNarrator& narrator;
  const StackStep step;
  const ThreadStack& stack;    // the running thread's
  const ThreadStack& earlier;  // the same thread's, a step before
  const FrameImage& frame;
};

void tellApi(const StackTeller& teller);

}  // namespace moonscope
