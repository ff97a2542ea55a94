// The instructions of every release, reduced to what they do to tables and variables.
#pragma once

#include <cstdint>
#include <span>

namespace moonscope::worker {

struct Operand {
  enum class From : std::uint8_t { Nowhere, Register, Constant, Upvalue, Integer, Globals };

  From from = From::Nowhere;
  std::uint32_t index = 0;
};

// Up to 5.3, the upper half of B's and C's range names constants.
constexpr Operand registerOrConstant(std::uint32_t field) {
  constexpr std::uint32_t firstConstant = 256;
  if (field < firstConstant) return {Operand::From::Register, field};
  return {Operand::From::Constant, field - firstConstant};
}

enum class Action : std::uint8_t { None, Get, Set, Length, Create, SetList };

struct Effect {
  Action action = Action::None;
  Operand table;
  Operand key;
  Operand value;
  Operand target;  // what it assigns to, if that could be a table
  // Create: the sizes asked for. SetList: the items stored before, and those to store now, where
  // 0 means all up to the top of the stack.
  std::uint32_t arrayCount = 0;
  std::uint32_t otherCount = 0;
  std::uint32_t words = 1;  // with the data that follows it
};

// An instruction that matters to a topic other than tables.
struct Aside {
  enum class Kind : std::uint8_t { None, Concat, Compare, Closure };

  Kind kind = Kind::None;
  Operand first;
  Operand second;  // of a concatenation, the last
  Operand result;
};

Aside decodeAside(std::uint32_t word);

// `words` start at the instruction.
Effect effectOf(std::span<const std::uint32_t> words);

}  // namespace moonscope::worker
