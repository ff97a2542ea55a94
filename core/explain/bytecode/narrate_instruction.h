// The narration of an instruction that has run.
#pragma once

#include "core/explain/bytecode/formula.h"
#include "core/explain/narration/narrator.h"

namespace moonscope {

// Both give the statement, the title and the body.
void tellInstruction(Teller& teller, const PrototypeImage& function, std::uint32_t pc,
                     const Execution& execution);
// What an instruction has made of the results of the metamethod or iterator that it called.
void tellAfterCall(Teller& teller, const PrototypeImage& function, std::uint32_t pc,
                   const Execution& execution);
// Its opcode and its formula, for a sentence about something that it has caused.
std::string mentionOfInstruction(const Teller& teller, const PrototypeImage& function,
                                 std::uint32_t pc);
// For a trace without listings, as those of formats 1 and 2 are. `inA` is what register A holds.
void tellUnlistedInstruction(Teller& teller, const Instruction& instruction,
                             std::optional<Value> inA);

}  // namespace moonscope
