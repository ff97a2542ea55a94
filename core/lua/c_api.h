// The functions of Lua's C API that are steps of the stack, in all releases. One that is usually
// reached through a macro, such as lua_tonumberx, goes by the macro's name.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/numeric.h"

namespace moonscope {

// clang-format off
enum class ApiEffect : std::uint8_t {
  Push,       // its argument
  Make,       // pushes something new
  Duplicate, SetTop, Rearrange, Transfer, Read, Compare,
  Get,        // by the key in its arguments
  GetByTop,   // by the key on top, which it replaces
  Next, Set, SetByTop, SetMetatable, Combine, Call, ProtectedCall, Raise,
  Fetch,      // pushes something else that exists, if it does
  Store,      // pops the top into something else
};

struct ApiFacts {
  std::string_view name;
  ApiEffect effect;
  std::uint8_t indices = 0;  // how many of its first arguments are stack indices
  bool hasMore = false;      // arguments than a step shows
};
inline constexpr auto knownApi = [] {
  using enum ApiEffect;
  return std::to_array<ApiFacts>({
    {"lua_pushnil", Push}, {"lua_pushboolean", Push}, {"lua_pushinteger", Push},
    {"lua_pushunsigned", Push}, {"lua_pushnumber", Push}, {"lua_pushstring", Push},
    {"lua_pushlstring", Push, 0, true}, {"lua_pushfstring", Make, 0, true},
    {"lua_pushvfstring", Make, 0, true}, {"lua_pushexternalstring", Push, 0, true},
    {"lua_pushlightuserdata", Push}, {"lua_pushcclosure", Make, 0, true}, {"lua_pushthread", Fetch},
    {"lua_createtable", Make}, {"lua_newuserdata", Make}, {"lua_newthread", Make},
    {"lua_load", Make, 0, true}, {"lua_stringtonumber", Fetch}, {"lua_pushvalue", Duplicate, 1},
    {"lua_settop", SetTop}, {"lua_insert", Rearrange, 1}, {"lua_remove", Rearrange, 1},
    {"lua_replace", Rearrange, 1}, {"lua_rotate", Rearrange, 1}, {"lua_copy", Rearrange, 2},
    {"lua_xmove", Transfer}, {"lua_tonumber", Read, 1}, {"lua_tointeger", Read, 1},
    {"lua_tounsigned", Read, 1}, {"lua_toboolean", Read, 1}, {"lua_tolstring", Read, 1, true},
    {"lua_touserdata", Read, 1}, {"lua_objlen", Read, 1}, {"lua_rawlen", Read, 1},
    {"lua_rawequal", Compare, 2}, {"lua_equal", Compare, 2}, {"lua_lessthan", Compare, 2},
    {"lua_compare", Compare, 2}, {"lua_getfield", Get, 1}, {"lua_geti", Get, 1},
    {"lua_rawgeti", Get, 1}, {"lua_rawgetp", Fetch, 1, true}, {"lua_getglobal", Fetch},
    {"lua_gettable", GetByTop, 1}, {"lua_rawget", GetByTop, 1}, {"lua_next", Next, 1},
    {"lua_len", Fetch, 1}, {"lua_getmetatable", Fetch, 1}, {"lua_getfenv", Fetch, 1},
    {"lua_getuservalue", Fetch, 1}, {"lua_getiuservalue", Fetch, 1}, {"lua_getupvalue", Fetch, 1},
    {"lua_getlocal", Fetch, 0, true}, {"lua_getinfo", Rearrange, 0, true}, {"lua_setfield", Set, 1},
    {"lua_seti", Set, 1}, {"lua_rawseti", Set, 1}, {"lua_rawsetp", Store, 1, true},
    {"lua_setglobal", Store}, {"lua_settable", SetByTop, 1}, {"lua_rawset", SetByTop, 1},
    {"lua_setmetatable", SetMetatable, 1}, {"lua_setfenv", Store, 1},
    {"lua_setuservalue", Store, 1}, {"lua_setiuservalue", Store, 1}, {"lua_setupvalue", Store, 1},
    {"lua_setlocal", Store, 0, true}, {"lua_concat", Combine}, {"lua_arith", Combine},
    {"lua_call", Call}, {"lua_callk", Call, 0, true}, {"lua_pcall", ProtectedCall},
    {"lua_pcallk", ProtectedCall, 0, true}, {"lua_error", Raise}});
}();
// clang-format on

// A place in knownApi.
enum class ApiFunction : std::uint8_t {};
inline constexpr auto apiNames = [] {
  std::array<std::string_view, knownApi.size()> names{};
  for (std::size_t at = 0; at < names.size(); ++at) names.at(at) = knownApi.at(at).name;
  return names;
}();
constexpr const auto& namesOf(ApiFunction /*tag*/) { return apiNames; }
constexpr const ApiFacts& factsOf(ApiFunction function) { return knownApi.at(ordinal(function)); }

// api("lua_pushnil"). An unknown name fails to compile.
consteval ApiFunction api(std::string_view name) {
  std::size_t index = 0;
  while (apiNames.at(index) != name) ++index;
  return convert<ApiFunction>(index);
}

}  // namespace moonscope
