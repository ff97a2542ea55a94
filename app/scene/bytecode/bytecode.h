// Listings, and the card of one instruction. Each fills its area at any size, and leaves out what
// has no room. They draw no background, and each may be drawn once in a still.
#pragma once

#include <span>

#include "app/scene/kit/canvas.h"
#include "core/explain/bytecode/formula.h"

namespace moonscope::scene {

struct ListedFrame {
  const PrototypeImage& function;
  std::string name;         // "add", "main chunk"
  std::uint32_t depth = 0;  // tells it from other frames of the same function, from step to step
  std::uint32_t pc = 0;     // the lit instruction, from 1; 0 for none
  bool running = false;     // or else it waits in a call
  std::uint32_t next = 0;   // where the lit instruction went on, if it has run
  std::optional<bool> outcome;  // of a lit test
};

// Outermost first. The innermost gets room first, and a long one shows what is round its pc.
void drawListings(Canvas& canvas, std::span<const ListedFrame> frames, const Rect& area);
// Room for the number, the opcode and a usual formula.
float listingWidth(const Canvas& canvas);

// Its bit fields, and its formula in general, in the script's names, and with values.
void drawInstructionCard(Canvas& canvas, const PrototypeImage& function, std::uint32_t pc,
                         const Execution& execution, const Rect& area);
// What it takes to show everything. A wide card has the fields beside the formulas.
float instructionCardHeight(const Canvas& canvas, float width);

}  // namespace moonscope::scene
