/* Runs a script on a Lua built with -finstrument-functions. For each line of the script it prints
   "@ line address" for the C functions that were entered or left there, and for their callers. */
#include <stdio.h>

#include "lauxlib.h"
#include "lualib.h"

#define UNTRACED __attribute__((no_instrument_function))

static void *addresses[1 << 14]; /* since the last hook */
static int count, inHook;

UNTRACED static void note(void *address) {
  int at = 0;
  while (at < count && addresses[at] != address) at++;
  if (at == count && !inHook) addresses[count++] = address;
}

UNTRACED void __cyg_profile_func_enter(void *function, void *site) { note(function), note(site); }
UNTRACED void __cyg_profile_func_exit(void *function, void *site) { note(function), note(site); }

UNTRACED static void credit(int line) {
  for (int at = 0; at < count; at++) printf("@ %d %lu\n", line, (unsigned long)addresses[at]);
}

UNTRACED static int innermostLine(lua_State *L) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.source[0] == '@') return frame.currentline;
  }
  return 0;
}

/* What a call, a return or a switch of threads runs belongs to the lines on both sides. */
UNTRACED static void hook(lua_State *L, lua_Debug *event) {
  static int line, previousEvent;
  inHook = 1;
  credit(line);
  line = innermostLine(L);
  if (event->event != LUA_HOOKCOUNT || previousEvent != LUA_HOOKCOUNT) credit(line);
  previousEvent = event->event;
  count = inHook = 0;
}

UNTRACED int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
#if LUA_VERSION_NUM >= 504
  lua_gc(L, LUA_GCGEN, 0, 0);
#endif
  count = 0;
  lua_sethook(L, hook, LUA_MASKCOUNT | LUA_MASKCALL | LUA_MASKRET, 1);
  return luaL_dofile(L, argv[argc - 1]);
}
