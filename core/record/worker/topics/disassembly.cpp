#include "core/record/worker/topics/disassembly.h"

#include <iterator>
#include <sstream>
#include <vector>

#include "core/record/worker/raw/bytecode.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {
namespace {

// In order of opcode. After a colon come the fields that it uses, if those are not A, B and C:
// x is Bx, s is sBx, j is sJ, e is Ax, b and c are signed, and v and w are 5.5's vB and vC.
constexpr std::string_view upTo53Calls = "CALL TAILCALL RETURN:AB FORLOOP:As FORPREP:As ";
constexpr std::string_view upTo53Tests =
    since(LuaVersion::Lua52) ? "UNM:AB NOT:AB LEN:AB CONCAT JMP:As EQ LT LE TEST:AC TESTSET "
                             : "UNM:AB NOT:AB LEN:AB CONCAT JMP:s EQ LT LE TEST:AC TESTSET ";
constexpr std::string_view start52 =
    "MOVE:AB LOADK:Ax LOADKX:A LOADBOOL LOADNIL:AB GETUPVAL:AB GETTABUP GETTABLE SETTABUP "
    "SETUPVAL:AB SETTABLE NEWTABLE SELF ADD SUB MUL ";
constexpr std::string_view end52 =
    "TFORCALL:AC TFORLOOP:As SETLIST CLOSURE:Ax VARARG:AB EXTRAARG:e";

std::string opcodeList() {
  const auto join = [](auto... parts) { return (std::string{parts} + ...); };
  if (version == LuaVersion::Lua51) {
    return join(
        "MOVE:AB LOADK:Ax LOADBOOL LOADNIL:AB GETUPVAL:AB GETGLOBAL:Ax GETTABLE SETGLOBAL:Ax "
        "SETUPVAL:AB SETTABLE NEWTABLE SELF ADD SUB MUL DIV MOD POW ",
        upTo53Tests, upTo53Calls, "TFORLOOP:AC SETLIST CLOSE:A CLOSURE:Ax VARARG:AB");
  }
  if (version == LuaVersion::Lua52)
    return join(start52, "DIV MOD POW ", upTo53Tests, upTo53Calls, end52);
  if (version == LuaVersion::Lua53) {
    return join(start52, "MOD POW DIV IDIV BAND BOR BXOR SHL SHR UNM:AB BNOT:AB ",
                upTo53Tests.substr(upTo53Tests.find("NOT")), upTo53Calls, end52);
  }
  constexpr bool is55 = since(LuaVersion::Lua55);
  return join(
      "MOVE:AB LOADI:As LOADF:As LOADK:Ax LOADKX:A LOADFALSE:A LFALSESKIP:A LOADTRUE:A "
      "LOADNIL:AB GETUPVAL:AB SETUPVAL:AB GETTABUP GETTABLE GETI GETFIELD SETTABUP:ABCk "
      "SETTABLE:ABCk SETI:ABCk SETFIELD:ABCk ",
      is55 ? "NEWTABLE:Avwk SELF" : "NEWTABLE:ABCk SELF:ABCk",
      " ADDI:ABc ADDK SUBK MULK MODK POWK DIVK IDIVK BANDK BORK BXORK ",
      is55 ? "SHLI:ABc SHRI:ABc" : "SHRI:ABc SHLI:ABc",
      " ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR MMBIN MMBINI:AbCk MMBINK:ABCk UNM:AB "
      "BNOT:AB NOT:AB LEN:AB CONCAT:AB CLOSE:A TBC:A JMP:j EQ:ABk LT:ABk LE:ABk EQK:ABk "
      "EQI:Abk LTI:Abk LEI:Abk GTI:Abk GEI:Abk TEST:Ak TESTSET:ABk CALL TAILCALL:ABCk RETURN:ABCk "
      "RETURN0: RETURN1:A FORLOOP:Ax FORPREP:Ax TFORPREP:Ax TFORCALL:AC TFORLOOP:Ax ",
      is55 ? "SETLIST:Avwk" : "SETLIST:ABCk", " CLOSURE:Ax ",
      is55 ? "VARARG:ABCk GETVARG ERRNNIL:Ax " : "VARARG:AC ", "VARARGPREP:A EXTRAARG:e");
}

std::string fieldText(char field, std::uint32_t word) {
  const InstructionFields fields = operandsOf(word);
  const auto text = [](const char* name, std::int64_t value) {
    return name + std::to_string(value);
  };
  const auto withoutBias = [](std::int64_t value, unsigned bits) {
    return value - ((1 << (bits - 1)) - 1);
  };
  switch (field) {
    case 'A':
      return text(" A=", fields.a);
    case 'B':
      return text(" B=", fields.b);
    case 'C':
      return text(" C=", fields.c);
    case 'k':
      return text(" k=", fields.flag ? 1 : 0);
    case 'b':
      return text(" sB=", withoutBias(fields.b, 8));
    case 'c':
      return text(" sC=", withoutBias(fields.c, 8));
    case 'v':
      return text(" vB=", (word >> 16U) % 64);
    case 'w':
      return text(" vC=", word >> 22U);
    case 'x':
      return text(" Bx=", fields.wide);
    case 's':
      return text(" sBx=", withoutBias(fields.wide, since(LuaVersion::Lua54) ? 17 : 18));
    case 'j':
      return text(" sJ=", withoutBias(word >> 7U, 25));
    default:
      return text(" Ax=", word >> (since(LuaVersion::Lua54) ? 7U : 6U));
  }
}

const std::string& opcodeEntry(std::uint32_t word) {
  static const auto& opcodes = *[] {
    std::istringstream list(opcodeList());
    return new std::vector<std::string>(std::istream_iterator<std::string>(list), {});
  }();
  return opcodes.at(operandsOf(word).code);
}

}  // namespace

bool isTailCall(std::uint32_t word) { return opcodeEntry(word).starts_with("TAILCALL"); }

std::string disassemble(std::uint32_t word) {
  const std::string& entry = opcodeEntry(word);
  const std::size_t colon = entry.find(':');
  std::string text = entry.substr(0, colon);
  for (const char field : colon == std::string::npos ? "ABC" : entry.substr(colon + 1)) {
    text += fieldText(field, word);
  }
  return text;
}

}  // namespace moonscope::worker
