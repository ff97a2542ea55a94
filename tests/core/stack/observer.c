/* Runs a script on stock Lua, and writes what Lua's own API says of the stack to standard error.
 * With "frames" that is before each instruction. With "api" it is at each use of the API by a C
 * function, for which the files that define the API are compiled with -finstrument-functions. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "lauxlib.h"
#include "lua.h"
#include "lualib.h"

enum { FRAMES_SHOWN = 2 };

int luaopen_cdemo(lua_State *L);

static lua_State *traced = NULL;

static void show(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TNUMBER) {
    fprintf(stderr, "%.14g", (double)lua_tonumber(L, index));
  } else if (lua_type(L, index) == LUA_TBOOLEAN) {
    fputs(lua_toboolean(L, index) ? "true" : "false", stderr);
  } else if (lua_type(L, index) == LUA_TSTRING) {
    fprintf(stderr, "'%d", (int)strlen(lua_tostring(L, index)));
  } else {
    fputs(luaL_typename(L, index), stderr);
  }
}

/* The named locals from 1 up, or the varargs from -1 down. */
static void show_locals(lua_State *L, lua_Debug *frame, int step) {
  const char *name;
  for (int at = step; (name = lua_getlocal(L, frame, at)) != NULL; at += step) {
    if (step < 0 || name[0] != '(') {
      fprintf(stderr, " %s=", step < 0 ? "..." : name);
      show(L, -1);
    }
    lua_pop(L, 1);
  }
}

static void show_frames(lua_State *L, lua_Debug *event) {
  lua_Debug frame;
  int depth = 0;
  (void)event;
  for (int level = 0; lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (strcmp(frame.what, "tail") == 0 || ++depth > FRAMES_SHOWN) continue;
    if (strcmp(frame.what, "C") == 0) {
      fputs("C; ", stderr);
      continue;
    }
    fprintf(stderr, "line %d", frame.currentline);
    show_locals(L, &frame, 1);
    if (LUA_VERSION_NUM > 501) show_locals(L, &frame, -1);
    fputs("; ", stderr);
  }
  fprintf(stderr, "depth %d\n", depth);
}

static const char *symbol_at(void *address) {
  Dl_info found;
  return dladdr(address, &found) && found.dli_sname != NULL ? found.dli_sname : "";
}

static void show_api(const char *when, void *function, void *caller) {
  lua_State *L = traced;
  lua_Debug frame;
  /* What one function of the API does through another is no step. */
  if (L == NULL || strncmp(symbol_at(function), "lua_", 4) != 0) return;
  if (strncmp(symbol_at(caller), "lua_", 4) == 0) return;
  traced = NULL;
  if (lua_getstack(L, 0, &frame)) {
    fprintf(stderr, "%s %s", when, symbol_at(function));
    for (int index = 1; index <= lua_gettop(L); index++) {
      fputc(' ', stderr);
      show(L, index);
    }
    fputc('\n', stderr);
  }
  traced = L;
}

void __cyg_profile_func_enter(void *function, void *caller) { show_api("before", function, caller); }
void __cyg_profile_func_exit(void *function, void *caller) { show_api("after", function, caller); }

int main(int count, char **arguments) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_cdemo);
  lua_setfield(L, -2, "cdemo");
  if (count != 3 || luaL_loadfile(L, arguments[2]) != 0) return 2;
  if (strcmp(arguments[1], "api") == 0) {
    traced = L;
  } else {
    lua_sethook(L, show_frames, LUA_MASKCOUNT, 1);
  }
  return lua_pcall(L, 0, 0, 0) != 0;
}
