// A module for the stock interpreter that sets a count hook which does nothing. No recorder that
// sees every instruction can cost less.
#include <lua.hpp>

extern "C" int luaopen_empty_hook(lua_State* lua) {
  lua_sethook(
      lua, [](lua_State* /*lua*/, lua_Debug* /*event*/) {}, LUA_MASKCOUNT, 1);
  return 0;
}
