// The opcodes and operands of all releases. Each release says which it has, and how it encodes
// them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/numeric.h"

namespace moonscope {

// clang-format off
enum class OpcodeFamily : std::uint8_t {
  Move, Constant, Immediate, GetUpvalue, GetGlobal, GetThroughUpvalue, Get, NewTable, Self, Unary,
  Binary, Concat, Closure,  // up to here, register A takes the result
  SetUpvalue, SetGlobal, SetThroughUpvalue, Set, SetList, Jump, Test, LoopStart, Loop, Close,
  Vararg, Metamethod, Other,
};

struct KnownOpcode {
  std::string_view name;  // as luac lists it
  OpcodeFamily family;
};
inline constexpr auto knownOpcodes = [] {
  using enum OpcodeFamily;
  return std::to_array<KnownOpcode>({
    {"", Other}, {"MOVE", Move}, {"LOADK", Constant}, {"LOADKX", Constant}, {"LOADI", Immediate},
    {"LOADF", Immediate}, {"LOADBOOL", Immediate}, {"LOADTRUE", Immediate}, {"LOADNIL", Immediate},
    {"LOADFALSE", Immediate}, {"LFALSESKIP", Immediate}, {"GETUPVAL", GetUpvalue},
    {"GETGLOBAL", GetGlobal}, {"GETTABUP", GetThroughUpvalue}, {"GETTABLE", Get}, {"GETI", Get},
    {"GETFIELD", Get}, {"NEWTABLE", NewTable}, {"SELF", Self}, {"UNM", Unary}, {"NOT", Unary},
    {"LEN", Unary}, {"BNOT", Unary}, {"ADD", Binary}, {"SUB", Binary}, {"MUL", Binary},
    {"DIV", Binary}, {"IDIV", Binary}, {"MOD", Binary}, {"POW", Binary}, {"BAND", Binary},
    {"BOR", Binary}, {"BXOR", Binary}, {"SHL", Binary}, {"SHR", Binary}, {"ADDI", Binary},
    {"ADDK", Binary}, {"SUBK", Binary}, {"MULK", Binary}, {"DIVK", Binary}, {"IDIVK", Binary},
    {"MODK", Binary}, {"POWK", Binary}, {"BANDK", Binary}, {"BORK", Binary}, {"BXORK", Binary},
    {"SHLI", Binary}, {"SHRI", Binary}, {"CONCAT", Concat}, {"CLOSURE", Closure},
    {"SETUPVAL", SetUpvalue}, {"SETGLOBAL", SetGlobal}, {"SETTABUP", SetThroughUpvalue},
    {"SETTABLE", Set}, {"SETI", Set}, {"SETFIELD", Set}, {"SETLIST", SetList}, {"JMP", Jump},
    {"EQ", Test}, {"LT", Test}, {"LE", Test}, {"EQK", Test}, {"EQI", Test}, {"LTI", Test},
    {"LEI", Test}, {"GTI", Test}, {"GEI", Test}, {"TEST", Test}, {"TESTSET", Test},
    {"FORPREP", LoopStart}, {"TFORPREP", LoopStart}, {"FORLOOP", Loop}, {"TFORLOOP", Loop},
    {"CLOSE", Close}, {"VARARG", Vararg}, {"MMBIN", Metamethod}, {"MMBINI", Metamethod},
    {"MMBINK", Metamethod}, {"CALL", Other}, {"TAILCALL", Other}, {"TFORCALL", Other},
    {"RETURN", Other}, {"RETURN0", Other}, {"RETURN1", Other}, {"TBC", Other}, {"GETVARG", Other},
    {"ERRNNIL", Other}, {"VARARGPREP", Other}, {"EXTRAARG", Other}});
}();
// clang-format on

// A place in knownOpcodes, the same in every release.
enum class Opcode : std::uint8_t { None };
inline constexpr auto opcodeNames = [] {
  std::array<std::string_view, knownOpcodes.size()> names{};
  for (std::size_t at = 0; at < names.size(); ++at) names.at(at) = knownOpcodes.at(at).name;
  return names;
}();
constexpr const auto& namesOf(Opcode /*tag*/) { return opcodeNames; }
constexpr OpcodeFamily familyOf(Opcode opcode) { return knownOpcodes.at(ordinal(opcode)).family; }

// opcode("MOVE"). An unknown name fails to compile.
consteval Opcode opcode(std::string_view name) {
  std::size_t index = 0;
  while (opcodeNames.at(index) != name) ++index;
  return convert<Opcode>(index);
}

// In the order in which they are listed. Those that begin with S are signed.
enum class OperandName : std::uint8_t { A, B, SB, VB, Bx, SBx, C, SC, VC, SJ, Ax, K };
constexpr auto namesOf(OperandName /*tag*/) {
  return std::to_array<std::string_view>(
      {"A", "B", "sB", "vB", "Bx", "sBx", "C", "sC", "vC", "sJ", "Ax", "k"});
}

struct NamedOperand {
  OperandName name = OperandName::A;
  std::int64_t value = 0;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("value", self.value);
  }
  bool operator==(const NamedOperand&) const = default;
};

struct Instruction {
  Opcode opcode = Opcode::None;
  std::vector<NamedOperand> operands;

  explicit operator bool() const { return opcode != Opcode::None; }
  std::optional<std::int64_t> operator[](OperandName name) const;
  std::string text() const;  // "ADD A=2 B=0 C=1"

  static void fields(auto& self, auto&& field) {
    field("opcode", self.opcode);
    field("operands", self.operands);
  }
  bool operator==(const Instruction&) const = default;
};

}  // namespace moonscope
