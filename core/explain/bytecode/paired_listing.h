// One function as two runs have compiled it, with like instructions on the same row.
#pragma once

#include "core/explain/bytecode/formula.h"

namespace moonscope {

enum class Likeness : std::uint8_t {
  Same,     // but for where it jumps to, and for where its unnamed registers begin
  Changed,  // another opcode or other operands do the job
  Alone,    // the other side has nothing for it
};

struct PairedRow {
  std::array<std::uint32_t, 2> pcs{};  // from 1; 0 where a side has none
  Likeness likeness = Likeness::Alone;
  std::uint32_t line = 0;
  bool renumbered = false;  // the same, in other registers
};

struct PairedListing {
  const Formula& formula(const PairedRow& row, std::size_t side) const {
    return formulas.at(side).at(row.pcs.at(side) - 1);
  }

  PrototypeId function;  // on the first side
  std::string name;      // "main chunk", "function at line 3"
  std::array<std::string, 2> sides;
  std::array<std::vector<Formula>, 2> formulas;
  std::vector<PairedRow> rows;
  std::string summary;  // how many instructions each has, and which opcodes only one uses
};

// The function's counterpart is the one at the same position in the same file of the other run.
// Where there is none, that side is empty. The cost grows with the function, so keep the result.
PairedListing pairListings(const Trace& one, const PrototypeImage& function, const Trace& other,
                           std::array<std::string, 2> sides, const Text& text);

}  // namespace moonscope
