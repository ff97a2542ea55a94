// What an instruction does, as a line of Lua in three forms: R[A] = R[B] + R[C], sum = a + b and
// 5 = 2 + 3. Every `pc` here counts from 1, as luac does. Any prototype will do, even a damaged
// one.
#pragma once

#include "core/lua/instruction_set.h"
#include "core/model/topics/prototype_image.h"
#include "core/text/text.h"
#include "core/trace/trace.h"

namespace moonscope {

struct ValueName {
  Value value;
  std::string name;
};

// What is known of one run of an instruction. Registers are from R0, and end at the stack's top.
struct Execution {
  // Empty for a value that goes by its literal.
  std::string nameOf(Value value) const;

  std::vector<std::optional<Value>> before;
  std::vector<std::optional<Value>> after;  // empty while it has not finished
  std::uint32_t next = 0;                   // the pc that it went on at, or 0
  std::vector<ValueName> names;             // as the stack's picture has them
};

enum class TermRole : std::uint8_t { Words, Result, Source, Target };

// One piece of the line. Without a value to show, `valued` is the same as `named`.
struct FormulaTerm {
  TermRole role = TermRole::Words;
  std::string general;
  std::string named;
  std::string valued;
  std::optional<OperandName> operand;  // the one that says which
  std::optional<std::uint32_t> inRegister;
  std::optional<Value> value;
};

struct Formula {
  std::string line(std::string FormulaTerm::*form = &FormulaTerm::named) const;

  Opcode opcode = Opcode::None;  // none for a word that is no instruction
  std::vector<FormulaTerm> terms;
  std::optional<std::uint32_t> target;  // where it may jump
  std::string condition;                // of a test, with no negation
  std::string operation;        // of an MMBIN: as the script has it, which the arithmetic may not
  std::optional<bool> outcome;  // of that condition, where the run shows it
};

// Empty for a pc outside the code.
Formula formulaOf(const Trace& trace, const PrototypeImage& function, std::uint32_t pc,
                  const Text& text, const Execution& execution = {});

struct BitField {
  std::string_view name;  // "op", "A", "sBx"
  BitRange bits;
  std::int64_t value = 0;
  std::optional<TermRole> role;  // none for bits that the instruction does not use
};

// All 32 bits of the formula's word, the highest first. The last is the opcode.
std::vector<BitField> bitFieldsOf(const InstructionSet& set, std::uint32_t word,
                                  const Formula& formula);

}  // namespace moonscope
