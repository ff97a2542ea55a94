// Matching a pattern is the one thing that Lua can do for ever without an instruction or an event.
#include <lua.hpp>

#include "core/platform/host.h"

// The string library calls this in place of luaL_checklstring. A pattern is a second argument.
extern "C" const char* checkPossiblePattern(lua_State* thread, int argument, std::size_t* length) {
  if (argument == 2) moonscope::host::flushBeforeLongWork();
  return luaL_checklstring(thread, argument, length);
}
