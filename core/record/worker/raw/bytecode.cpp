#include "core/record/worker/raw/bytecode.h"

#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {
namespace {

// clang-format off
namespace opcode {
constexpr std::size_t none = 128;
constexpr std::size_t move       = 0;
constexpr std::size_t getUpvalue = byVersion({   4,    5,    5,    9,    9});
constexpr std::size_t setUpvalue = byVersion({   8,    9,    9,   10,   10});
constexpr std::size_t getGlobal  = byVersion({   5,    6,    6,   11,   11});
constexpr std::size_t getTable   = byVersion({   6,    7,    7,   12,   12});
constexpr std::size_t getInteger = byVersion({none, none, none,   13,   13});
constexpr std::size_t getField   = byVersion({none, none, none,   14,   14});
constexpr std::size_t setGlobal  = byVersion({   7,    8,    8,   15,   15});
constexpr std::size_t setTable   = byVersion({   9,   10,   10,   16,   16});
constexpr std::size_t setInteger = byVersion({none, none, none,   17,   17});
constexpr std::size_t setField   = byVersion({none, none, none,   18,   18});
constexpr std::size_t newTable   = byVersion({  10,   11,   11,   19,   19});
constexpr std::size_t self       = byVersion({  11,   12,   12,   20,   20});
constexpr std::size_t length     = byVersion({  20,   21,   28,   52,   52});
constexpr std::size_t setList    = byVersion({  34,   36,   43,   78,   78});
constexpr std::size_t concat     = byVersion({  21,   22,   29,   53,   53});
constexpr std::size_t equal      = byVersion({  23,   24,   31,   57,   57});
constexpr std::size_t equalConst = byVersion({none, none, none,   60,   60});
constexpr std::size_t closure    = byVersion({  36,   37,   44,   79,   79});
}  // namespace opcode
// clang-format on

constexpr std::uint32_t bitsOf(std::uint32_t word, unsigned from, unsigned count) {
  return (word >> from) & ((1U << count) - 1);
}

Operand inRegister(std::uint32_t index) { return {Operand::From::Register, index}; }
Operand inConstant(std::uint32_t index) { return {Operand::From::Constant, index}; }
Operand inUpvalue(std::uint32_t index) { return {Operand::From::Upvalue, index}; }
// Up to 5.3, one field can name a register or a constant.
Operand inEither(std::uint32_t field) {
  return field >= 256 ? inConstant(field - 256) : inRegister(field);
}
Operand asInteger(std::uint32_t number) { return {Operand::From::Integer, number}; }

Instruction assigning(Operand target) { return {Action::None, {}, {}, {}, target}; }
Instruction getting(Operand target, Operand table, Operand key) {
  return {Action::Get, table, key, {}, target};
}
Instruction setting(Operand table, Operand key, Operand value) {
  return {Action::Set, table, key, value, {}};
}

// The instructions that every release lays out alike.
Instruction decodeShared(std::uint32_t code, std::uint32_t a, std::uint32_t b) {
  if (code == opcode::move || code == opcode::getUpvalue) return assigning(inRegister(a));
  if (code == opcode::setUpvalue) return assigning(inUpvalue(b));
  if (code == opcode::length) return {Action::Length, inRegister(b), {}, {}, inRegister(a)};
  return {};
}

// A size hint of one byte: three bits of mantissa under an implied one, and an exponent.
std::uint32_t expandHint(std::uint32_t hint) {
  return hint < 8 ? hint : (hint % 8 + 8) << (hint / 8 - 1);
}

Instruction decodeUpTo53(std::span<const std::uint32_t> words) {
  constexpr std::uint32_t itemsPerBatch = 50;
  const auto [code, a, b, c, wide, flag] = operandsOf(words[0]);
  if (!since(LuaVersion::Lua52)) {
    const Operand globals{Operand::From::Globals, 0};
    const Operand name = inConstant(wide);
    if (code == opcode::getGlobal) return getting(inRegister(a), globals, name);
    if (code == opcode::setGlobal) return setting(globals, name, inRegister(a));
  }
  if (code == opcode::getGlobal) return getting(inRegister(a), inUpvalue(b), inEither(c));
  if (code == opcode::setGlobal) return setting(inUpvalue(a), inEither(b), inEither(c));
  if (code == opcode::getTable || code == opcode::self) {
    return getting(inRegister(a), inRegister(b), inEither(c));
  }
  if (code == opcode::setTable) return setting(inRegister(a), inEither(b), inEither(c));
  if (code == opcode::newTable) {
    return {Action::Create, {}, {}, {}, inRegister(a), expandHint(b), expandHint(c)};
  }
  if (code == opcode::setList) {
    const std::uint32_t batch = c != 0 ? c : words[1] >> (since(LuaVersion::Lua52) ? 6U : 0U);
    return {Action::SetList, inRegister(a), {}, {}, {}, (batch - 1) * itemsPerBatch, b,
            c != 0 ? 1U : 2U};
  }
  return decodeShared(code, a, b);
}

Instruction decodeConstructor(std::uint32_t code, Operand table, bool extended,
                              std::span<const std::uint32_t> words) {
  // 5.5 moves two bits from one operand to the other here.
  constexpr unsigned narrow = since(LuaVersion::Lua55) ? 6 : 8;
  const std::uint32_t b = bitsOf(words[0], 16, narrow);
  const std::uint32_t items =
      (words[0] >> (16 + narrow)) + (extended ? (words[1] >> 7U) << (16 - narrow) : 0);
  if (code == opcode::newTable) {
    return {Action::Create, {}, {}, {}, table, items, b > 0 ? 1U << (b - 1) : 0, 2};
  }
  return {Action::SetList, table, {}, {}, {}, items, b, extended ? 2U : 1U};
}

Instruction decodeFrom54(std::span<const std::uint32_t> words) {
  const auto [code, a, b, c, wide, flag] = operandsOf(words[0]);
  const Operand either = flag ? inConstant(c) : inRegister(c);
  if (code == opcode::getGlobal) return getting(inRegister(a), inUpvalue(b), inConstant(c));
  if (code == opcode::getTable) return getting(inRegister(a), inRegister(b), inRegister(c));
  if (code == opcode::getInteger) return getting(inRegister(a), inRegister(b), asInteger(c));
  if (code == opcode::getField) return getting(inRegister(a), inRegister(b), inConstant(c));
  if (code == opcode::self) {
    return getting(inRegister(a), inRegister(b), since(LuaVersion::Lua55) ? inConstant(c) : either);
  }
  if (code == opcode::setGlobal) return setting(inUpvalue(a), inConstant(b), either);
  if (code == opcode::setTable) return setting(inRegister(a), inRegister(b), either);
  if (code == opcode::setInteger) return setting(inRegister(a), asInteger(b), either);
  if (code == opcode::setField) return setting(inRegister(a), inConstant(b), either);
  if (code == opcode::newTable || code == opcode::setList) {
    return decodeConstructor(code, inRegister(a), flag, words);
  }
  return decodeShared(code, a, b);
}

}  // namespace

InstructionFields operandsOf(std::uint32_t word) {
  if (since(LuaVersion::Lua54)) {
    return {bitsOf(word, 0, 7), bitsOf(word, 7, 8), bitsOf(word, 16, 8),
            word >> 24U,        word >> 15U,        bitsOf(word, 15, 1) != 0};
  }
  return {bitsOf(word, 0, 6),  bitsOf(word, 6, 8), word >> 23U,
          bitsOf(word, 14, 9), word >> 14U,        false};
}

Aside decodeAside(std::uint32_t word) {
  using Kind = Aside::Kind;
  const auto [code, a, b, c, wide, flag] = operandsOf(word);
  if (code == opcode::closure) return {Kind::Closure, {}, {}, inRegister(a)};
  if (since(LuaVersion::Lua54)) {
    if (code == opcode::concat)
      return {Kind::Concat, inRegister(a), inRegister(a + b - 1), inRegister(a)};
    if (code == opcode::equal) return {Kind::Compare, inRegister(a), inRegister(b), {}};
    if (code == opcode::equalConst) return {Kind::Compare, inRegister(a), inConstant(b), {}};
    return {};
  }
  if (code == opcode::concat) return {Kind::Concat, inRegister(b), inRegister(c), inRegister(a)};
  if (code == opcode::equal) return {Kind::Compare, inEither(b), inEither(c), {}};
  return {};
}

Instruction decode(std::span<const std::uint32_t> code) {
  return since(LuaVersion::Lua54) ? decodeFrom54(code) : decodeUpTo53(code);
}

}  // namespace moonscope::worker
