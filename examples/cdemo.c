/* A small C module for Lua 5.1 to 5.5. Moonscope has it built in: require("cdemo").
 *
 * A C function finds its arguments on a stack of its own, at the indices 1, 2 and so on, and -1 is
 * always the top. It pushes its results, and returns how many they are. The comments on the right
 * show the stack after each line. */
#include <lauxlib.h>
#include <lua.h>
#include <math.h>
#include <stdio.h>

/* area(box) gives box.width * box.height. */
static int area(lua_State *L) {
  lua_getfield(L, 1, "width");  /* box, width */
  lua_getfield(L, 1, "height"); /* box, width, height */
  lua_Number width = lua_tonumber(L, -2);
  lua_Number height = lua_tonumber(L, -1);
  lua_pop(L, 2);                     /* box */
  lua_pushnumber(L, width * height); /* box, area */
  return 1;
}

/* twice(f, x) gives f(f(x)). A call takes the function and its arguments off the stack. */
static int twice(lua_State *L) {
  lua_settop(L, 2);    /* f, x */
  lua_pushvalue(L, 1); /* f, x, f */
  lua_pushvalue(L, 1); /* f, x, f, f */
  lua_pushvalue(L, 2); /* f, x, f, f, x */
  lua_call(L, 1, 1);   /* f, x, f, f(x) */
  lua_call(L, 1, 1);   /* f, x, f(f(x)) */
  return 1;
}

/* The payload of a full userdata. Lua allocates and frees it, and never looks inside. */
typedef struct {
  double x;
  double y;
} Vector;

/* The registry keeps the vectors' metatable under this name. Having that metatable is all that
 * tells a vector from any other userdata. */
#define VECTOR "vector"

static Vector *check_vector(lua_State *L, int index) { return luaL_checkudata(L, index, VECTOR); }

static int push_vector(lua_State *L, double x, double y) {
  Vector *v = lua_newuserdata(L, sizeof(Vector)); /* ..., v */
  v->x = x;
  v->y = y;
  luaL_getmetatable(L, VECTOR); /* ..., v, metatable */
  lua_setmetatable(L, -2);      /* ..., v */
  return 1;
}

/* vector(x, y) */
static int vector_new(lua_State *L) {
  double x = luaL_checknumber(L, 1);
  double y = luaL_checknumber(L, 2);
  return push_vector(L, x, y);
}

/* v:length() */
static int vector_length(lua_State *L) {
  const Vector *v = check_vector(L, 1);
  lua_pushnumber(L, sqrt(v->x * v->x + v->y * v->y));
  return 1;
}

/* v:scale(factor) changes the payload in place. */
static int vector_scale(lua_State *L) {
  Vector *v = check_vector(L, 1);
  double factor = luaL_checknumber(L, 2);
  v->x *= factor;
  v->y *= factor;
  return 0;
}

/* v:address() gives a light userdata: a bare pointer to the payload, which does not keep v alive. */
static int vector_address(lua_State *L) {
  lua_pushlightuserdata(L, check_vector(L, 1));
  return 1;
}

static int vector_add(lua_State *L) {
  const Vector *a = check_vector(L, 1);
  const Vector *b = check_vector(L, 2);
  return push_vector(L, a->x + b->x, a->y + b->y);
}

static int vector_tostring(lua_State *L) {
  const Vector *v = check_vector(L, 1);
  char text[64];
  snprintf(text, sizeof text, "(%g, %g)", v->x, v->y);
  lua_pushstring(L, text);
  return 1;
}

static lua_Integer finalized_count = 0;

/* A module that owned a file or a socket would close it here. */
static int vector_gc(lua_State *L) {
  check_vector(L, 1);
  finalized_count++;
  return 0;
}

/* finalized() gives how often __gc has been called. */
static int finalized(lua_State *L) {
  lua_pushinteger(L, finalized_count);
  return 1;
}

const luaL_Reg cdemo_functions[] = {
    {"area", area}, {"twice", twice}, {"vector", vector_new}, {"finalized", finalized}, {0}};
const luaL_Reg cdemo_methods[] = {
    {"length", vector_length}, {"scale", vector_scale}, {"address", vector_address}, {0}};
const luaL_Reg cdemo_metamethods[] = {
    {"__add", vector_add}, {"__tostring", vector_tostring}, {"__gc", vector_gc}, {0}};

/* Into the table on top. From 5.2, luaL_setfuncs does this. */
static void set_functions(lua_State *L, const luaL_Reg *list) {
  for (; list->name != NULL; list++) {
    lua_pushcfunction(L, list->func);
    lua_setfield(L, -2, list->name);
  }
}

/* require calls this, and gives the script what it returns. */
int luaopen_cdemo(lua_State *L) {
  luaL_newmetatable(L, VECTOR); /* ..., metatable */
  set_functions(L, cdemo_metamethods);
  lua_newtable(L); /* ..., metatable, methods */
  set_functions(L, cdemo_methods);
  lua_setfield(L, -2, "__index"); /* ..., metatable */
  lua_newtable(L);                /* ..., metatable, module */
  set_functions(L, cdemo_functions);
  return 1;
}
