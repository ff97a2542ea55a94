// Which registers an instruction touches, where it goes on, and which registers matter before it.
// Any words will do: operands and jumps that lead outside are ignored.
#pragma once

#include <bitset>

#include "core/lua/instruction_set.h"

namespace moonscope {

// A range that runs up to the top of the stack has all its bits set from its first register on.
// Whoever has the stack cuts it at the real top.
using RegisterSet = std::bitset<256>;

struct RegisterUse {
  RegisterSet reads;
  RegisterSet writes;  // on any of its ways: TESTSET, for one, does not always write
};

// Each `pc` is an index into the code, from 0.
RegisterUse registerUse(const InstructionSet& set, std::span<const std::uint32_t> code,
                        std::size_t pc);

// Where it may go on instead of the next word: a jump's target, or the word after one that it
// skips.
std::optional<std::size_t> jumpTarget(const InstructionSet& set,
                                      std::span<const std::uint32_t> code, std::size_t pc);

// Before each instruction, the registers whose values may still be read or closed, or are about to
// become locals. The code does not say how long a variable lasts after its last use, so add the
// named locals and the open upvalues.
std::vector<RegisterSet> liveRegisters(const InstructionSet& set,
                                       std::span<const std::uint32_t> code);

}  // namespace moonscope
