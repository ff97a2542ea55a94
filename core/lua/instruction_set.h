// How a release packs an instruction into 32 bits.
#pragma once

#include <span>

#include "core/lua/instruction.h"

namespace moonscope {

struct BitRange {
  unsigned lowest;
  unsigned count;  // 0 for an operand that the encoding lacks

  constexpr std::uint32_t in(std::uint32_t word) const {
    return (word >> lowest) & ((1U << count) - 1);
  }
};

// A signed operand lies where its unsigned namesake does, and sJ where Ax does.
struct Encoding {
  BitRange opcode, a, b, vb, bx, c, vc, ax, k;
};

struct EncodedOpcode {
  template <class... Name>
  consteval EncodedOpcode(std::string_view name, Name... used)
      : opcode(moonscope::opcode(name)), operands((0U | ... | (1U << ordinal(used)))) {}

  constexpr bool uses(OperandName name) const { return (operands >> ordinal(name) & 1U) != 0; }

  Opcode opcode;
  std::uint32_t operands;
};

// Where opcodes with the same name and operands differ between releases.
struct OpcodeHabits {
  bool namesLastNil;          // LOADNIL's B is a register, and not a count
  bool listsCapturesInCode;   // as a MOVE or GETUPVAL for each, after the CLOSURE
  bool countsInLoopVariable;  // a for loop keeps no hidden copy of it
};

struct InstructionSet {
  Encoding encoding;
  std::span<const EncodedOpcode> opcodes;  // by number
  OpcodeHabits habits;

  // Opcode::None, for one that is not in the set.
  constexpr EncodedOpcode operator[](Opcode wanted) const {
    for (const EncodedOpcode& each : opcodes) {
      if (each.opcode == wanted) return each;
    }
    return {""};
  }
  constexpr bool has(Opcode wanted) const { return (*this)[wanted].opcode == wanted; }
  constexpr Opcode opcodeIn(std::uint32_t word) const {
    const std::uint32_t number = encoding.opcode.in(word);
    return number < opcodes.size() ? opcodes[number].opcode : Opcode::None;
  }
  Instruction decode(std::uint32_t word) const;
};

}  // namespace moonscope
