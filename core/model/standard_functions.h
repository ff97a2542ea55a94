// The functions of the standard library, which have the same id in every run of every release.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/model/value.h"

namespace moonscope {

// The order is part of the trace format, so a new name goes at the end. A function with two
// names, such as load and loadstring in 5.2, goes by the first.
// clang-format off
inline constexpr auto standardFunctions = std::to_array<std::string_view>({
    "assert", "collectgarbage", "dofile", "error", "gcinfo", "getfenv", "getmetatable", "ipairs",
    "load", "loadfile", "loadstring", "module", "newproxy", "next", "pairs", "pcall", "print",
    "rawequal", "rawget", "rawlen", "rawset", "require", "select", "setfenv", "setmetatable",
    "tonumber", "tostring", "type", "unpack", "warn", "xpcall", "ipairs_iterator", "pairs_iterator",
    "bit32.arshift", "bit32.band", "bit32.bnot", "bit32.bor", "bit32.btest", "bit32.bxor",
    "bit32.extract", "bit32.lrotate", "bit32.lshift", "bit32.replace", "bit32.rrotate",
    "bit32.rshift", "coroutine.close", "coroutine.create", "coroutine.isyieldable",
    "coroutine.resume", "coroutine.running", "coroutine.status", "coroutine.wrap",
    "coroutine.yield", "debug.debug", "debug.getfenv", "debug.gethook", "debug.getinfo",
    "debug.getlocal", "debug.getmetatable", "debug.getregistry", "debug.getupvalue",
    "debug.getuservalue", "debug.setcstacklimit", "debug.setfenv", "debug.sethook",
    "debug.setlocal", "debug.setmetatable", "debug.setupvalue", "debug.setuservalue",
    "debug.traceback", "debug.upvalueid", "debug.upvaluejoin", "io.close", "io.flush", "io.input",
    "io.lines", "io.open", "io.output", "io.popen", "io.read", "io.tmpfile", "io.type", "io.write",
    "math.abs", "math.acos", "math.asin", "math.atan", "math.atan2", "math.ceil", "math.cos",
    "math.cosh", "math.deg", "math.exp", "math.floor", "math.fmod", "math.frexp", "math.ldexp",
    "math.log", "math.log10", "math.max", "math.min", "math.modf", "math.pow", "math.rad",
    "math.random", "math.randomseed", "math.sin", "math.sinh", "math.sqrt", "math.tan", "math.tanh",
    "math.tointeger", "math.type", "math.ult", "os.clock", "os.date", "os.difftime", "os.execute",
    "os.exit", "os.getenv", "os.remove", "os.rename", "os.setlocale", "os.time", "os.tmpname",
    "package.loadlib", "package.searchpath", "package.seeall", "string.byte", "string.char",
    "string.dump", "string.find", "string.format", "string.gmatch", "string.gsub", "string.len",
    "string.lower", "string.match", "string.pack", "string.packsize", "string.rep",
    "string.reverse", "string.sub", "string.unpack", "string.upper", "table.concat", "table.create",
    "table.foreach", "table.foreachi", "table.getn", "table.insert", "table.maxn", "table.move",
    "table.pack", "table.remove", "table.setn", "table.sort", "table.unpack", "utf8.char",
    "utf8.codepoint", "utf8.codes", "utf8.len", "utf8.offset", "file:close", "file:flush",
    "file:lines", "file:read", "file:seek", "file:setvbuf", "file:write", "message handler",
    "arith_add", "arith_div", "arith_idiv", "arith_mod", "arith_mul", "arith_pow", "arith_sub",
    "arith_unm",
});
// clang-format on

// Other objects are counted in 32 bits, and so were these functions in the first traces.
inline constexpr std::uint64_t firstStandardId = std::uint64_t{1} << 32U;

inline std::optional<std::string_view> standardNameOf(Value function) {
  const std::uint64_t index = function.bits() - firstStandardId;
  if (!function.is(Kind::CFunction) || index >= standardFunctions.size()) return std::nullopt;
  return standardFunctions.at(index);
}

// The only userdata that are older than the script, in the order in which the library makes them.
inline std::optional<std::string_view> standardFileOf(Value userdata) {
  constexpr std::uint64_t firstOlderId = 9001;
  constexpr auto files = std::to_array<std::string_view>({"io.stdin", "io.stdout", "io.stderr"});
  const std::uint64_t index = userdata.bits() - firstOlderId;
  if (!userdata.is(Kind::Userdata) || index >= files.size()) return std::nullopt;
  return files.at(index);
}

}  // namespace moonscope
