#include "core/record/worker/raw/bytecode.h"

#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {
namespace {

constexpr const Encoding& encoding = linked.instructions.encoding;
// Without the k bit, B and C say themselves whether they name a register or a constant.
constexpr bool hasConstantBit = encoding.k.count > 0;

consteval bool uses(Opcode code, OperandName name) { return linked.instructions[code].uses(name); }

struct Word {
  explicit Word(std::uint32_t word) : bits(word) {}

  std::uint32_t bits;
  Opcode code = linked.instructions.opcodeIn(bits);
  std::uint32_t a = encoding.a.in(bits);
  std::uint32_t b = encoding.b.in(bits);
  std::uint32_t c = encoding.c.in(bits);
  bool k = encoding.k.in(bits) != 0;
};

Operand inRegister(std::uint32_t index) { return {Operand::From::Register, index}; }
Operand inConstant(std::uint32_t index) { return {Operand::From::Constant, index}; }
Operand inUpvalue(std::uint32_t index) { return {Operand::From::Upvalue, index}; }
Operand inEither(std::uint32_t field) { return registerOrConstant(field); }
Operand asInteger(std::uint32_t number) { return {Operand::From::Integer, number}; }

Effect assigning(Operand target) { return {Action::None, {}, {}, {}, target}; }
Effect getting(Operand target, Operand table, Operand key) {
  return {Action::Get, table, key, {}, target};
}
Effect setting(Operand table, Operand key, Operand value) {
  return {Action::Set, table, key, value, {}};
}

// A size hint of one byte: three bits of mantissa under an implied one, and an exponent.
std::uint32_t expandHint(std::uint32_t hint) {
  return hint < 8 ? hint : (hint % 8 + 8) << (hint / 8 - 1);
}

Effect constructingInBatches(const Word& word, std::span<const std::uint32_t> after) {
  constexpr std::uint32_t itemsPerBatch = 50;
  const Operand table = inRegister(word.a);
  if (word.code == opcode("NEWTABLE"))
    return {Action::Create, {}, {}, {}, table, expandHint(word.b), expandHint(word.c)};
  if (word.c != 0)
    return {Action::SetList, table, {}, {}, {}, (word.c - 1) * itemsPerBatch, word.b};
  constexpr bool wrapsData = linked.instructions.has(opcode("EXTRAARG"));
  const std::uint32_t batch = wrapsData ? encoding.ax.in(after[0]) : after[0];
  return {Action::SetList, table, {}, {}, {}, (batch - 1) * itemsPerBatch, word.b, 2};
}

Effect constructing(const Word& word, std::span<const std::uint32_t> after) {
  if (!hasConstantBit) return constructingInBatches(word, after);
  constexpr bool widensC = uses(opcode("NEWTABLE"), OperandName::VC);
  constexpr BitRange low = widensC ? encoding.vc : encoding.c;
  const std::uint32_t b = widensC ? encoding.vb.in(word.bits) : word.b;
  const std::uint32_t items =
      low.in(word.bits) + (word.k ? encoding.ax.in(after[0]) << low.count : 0);
  if (word.code == opcode("NEWTABLE"))
    return {Action::Create, {}, {}, {}, inRegister(word.a), items, b > 0 ? 1U << (b - 1) : 0, 2};
  return {Action::SetList, inRegister(word.a), {}, {}, {}, items, b, word.k ? 2U : 1U};
}

}  // namespace

Effect effectOf(std::span<const std::uint32_t> words) {
  const Word word{words[0]};
  const auto [bits, code, a, b, c, k] = word;
  const Operand inA = inRegister(a);
  const Operand inB = inRegister(b);
  const Operand value = k ? inConstant(c) : inEither(c);
  const auto name = [](std::uint32_t field) {
    return hasConstantBit ? inConstant(field) : inEither(field);
  };
  const Operand globals{Operand::From::Globals, 0};
  if (code == opcode("GETGLOBAL")) return getting(inA, globals, inConstant(encoding.bx.in(bits)));
  if (code == opcode("SETGLOBAL")) return setting(globals, inConstant(encoding.bx.in(bits)), inA);
  if (code == opcode("GETTABUP")) return getting(inA, inUpvalue(b), name(c));
  if (code == opcode("GETTABLE")) return getting(inA, inB, inEither(c));
  if (code == opcode("GETI")) return getting(inA, inB, asInteger(c));
  if (code == opcode("GETFIELD")) return getting(inA, inB, inConstant(c));
  if (code == opcode("SELF"))
    return getting(inA, inB, uses(opcode("SELF"), OperandName::K) ? value : name(c));
  if (code == opcode("SETTABUP")) return setting(inUpvalue(a), name(b), value);
  if (code == opcode("SETTABLE")) return setting(inA, inEither(b), value);
  if (code == opcode("SETI")) return setting(inA, asInteger(b), value);
  if (code == opcode("SETFIELD")) return setting(inA, inConstant(b), value);
  if (code == opcode("NEWTABLE") || code == opcode("SETLIST"))
    return constructing(word, words.subspan(1));
  if (code == opcode("MOVE") || code == opcode("GETUPVAL")) return assigning(inA);
  if (code == opcode("SETUPVAL")) return assigning(inUpvalue(b));
  if (code == opcode("LEN")) return {Action::Length, inB, {}, {}, inA};
  return {};
}

Aside decodeAside(std::uint32_t word) {
  using Kind = Aside::Kind;
  const auto [bits, code, a, b, c, k] = Word{word};
  if (code == opcode("CLOSURE")) return {Kind::Closure, {}, {}, inRegister(a)};
  if (code == opcode("EQK")) return {Kind::Compare, inRegister(a), inConstant(b), {}};
  if (code == opcode("EQ")) {
    return uses(opcode("EQ"), OperandName::C)
               ? Aside{Kind::Compare, inEither(b), inEither(c), {}}
               : Aside{Kind::Compare, inRegister(a), inRegister(b), {}};
  }
  if (code != opcode("CONCAT")) return {};
  return uses(opcode("CONCAT"), OperandName::C)
             ? Aside{Kind::Concat, inRegister(b), inRegister(c), inRegister(a)}
             : Aside{Kind::Concat, inRegister(a), inRegister(a + b - 1), inRegister(a)};
}

}  // namespace moonscope::worker
