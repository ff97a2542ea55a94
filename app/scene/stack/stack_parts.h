// The parts of the stack's picture: a column for each thread, and the calls of a C function.
#pragma once

#include "app/scene/topics/topic.h"
#include "core/explain/narration/stack/stack_facts.h"

namespace moonscope::scene {

struct StackReading {
  StackStep step;
  InstructionInHand inHand;
  Value script;
};

// What a step has done with the slots of one thread.
struct SlotActivity {
  struct Arrival {
    std::uint32_t slot = 0;
    Value fromThread;
    std::uint32_t fromSlot = 0;
    bool copied = false;  // or else it has left that slot
  };

  std::vector<std::uint32_t> read;
  std::vector<std::uint32_t> written;  // or passed, by a call or a return
  std::vector<Arrival> arrivals;
};
SlotActivity activityOf(const Canvas& canvas, const StackReading& reading,
                        const ThreadStack& stack);

// "add", "main chunk", "table.sort".
std::string titleOf(const Canvas& canvas, const StackReading& reading, const FrameImage& frame);

void drawThread(Canvas& canvas, const StackReading& reading, const ThreadStack& stack, Rect area);

// The latest calls that a C function of the running thread has made, up to `step`.
void drawApiCalls(Canvas& canvas, const StackReading& reading, const FrameImage& frame,
                  const EventReader& events, Step step, Rect area);

}  // namespace moonscope::scene
