#include <csignal>
#include <lua.hpp>

extern "C" {

int fill(lua_State* lua) {
  for (int key = 1; key <= 5; ++key) {
    lua_pushinteger(lua, key);
    lua_rawseti(lua, 1, key);
  }
  return 0;
}

int crash(lua_State* /*lua*/) { return std::raise(SIGSEGV); }
int vanish(lua_State* /*lua*/) { return std::raise(SIGKILL); }

}  // extern "C"
