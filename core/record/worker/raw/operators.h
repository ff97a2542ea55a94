// The instructions that can call a metamethod without indexing.
#pragma once

#include <optional>

#include "core/model/metamethod.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// From 5.4 arithmetic that needs a metamethod goes on to an instruction that says which.
inline constexpr bool defersArithmetic = linked.instructions.has(opcode("MMBIN"));

// clang-format off
inline constexpr auto metamethodsByOpcode = [] {
  using enum Metamethod;
  std::array<std::optional<Metamethod>, knownOpcodes.size()> all{};
  const auto set = [&](std::initializer_list<std::pair<Opcode, Metamethod>> pairs) {
    for (const auto& pair : pairs) all.at(ordinal(pair.first)) = std::optional{pair.second};
  };
  set({{opcode("UNM"), Negate}, {opcode("BNOT"), BitNot}, {opcode("CONCAT"), Concat},
    {opcode("EQ"), Equal}, {opcode("LT"), Less}, {opcode("LTI"), Less}, {opcode("GTI"), Less},
    {opcode("LE"), LessEqual}, {opcode("LEI"), LessEqual}, {opcode("GEI"), LessEqual},
    {opcode("CALL"), Call}, {opcode("TAILCALL"), Call}, {opcode("TFORPREP"), Call},
    {linked.instructions.has(opcode("TFORCALL")) ? opcode("TFORCALL") : opcode("TFORLOOP"), Call},
    {opcode("TBC"), Close}});
  if (defersArithmetic) return all;
  set({{opcode("ADD"), Add}, {opcode("SUB"), Subtract}, {opcode("MUL"), Multiply},
    {opcode("DIV"), Divide}, {opcode("IDIV"), FloorDivide}, {opcode("MOD"), Modulo},
    {opcode("POW"), Power}, {opcode("BAND"), BitAnd}, {opcode("BOR"), BitOr},
    {opcode("BXOR"), BitXor}, {opcode("SHL"), ShiftLeft}, {opcode("SHR"), ShiftRight}});
  return all;
}();
// clang-format on

constexpr bool mayCallMetamethod(Opcode code) {
  return metamethodsByOpcode.at(ordinal(code)) || familyOf(code) == OpcodeFamily::Metamethod;
}

}  // namespace moonscope::worker
