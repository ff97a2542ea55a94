// The API functions that the worker defines only for the topics beyond tables.
#include "core/record/worker/api/steps.h"

#include <cstdarg>

#include "core/record/worker/raw/stock.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

// A call is two steps, with the callee's in between. The second is lost if that yields.
template <class Real>
[[gnu::noinline]] int callAsSteps(ApiFunction function, lua_State* thread, Real real,
                                  auto... arguments) {
  if (!stack_steps::beforeApi(thread)) return real();
  reportApiCall(function, thread, arguments...);
  const int status = real();
  if (!session.recording) return status;
  const Channel::Busy busy(channel);
  describeApiCall(function, arguments...);
  stack_steps::reportReturnToC(thread, status != 0);
  return status;
}

int asCall(ApiFunction function, lua_State* thread, auto real, auto... arguments) {
  return stack_steps::active ? callAsSteps(function, thread, real, arguments...) : real();
}

}  // namespace

Value apiArgument(std::int64_t number, bool isIndex) {
  if (!isIndex || number > LUA_REGISTRYINDEX) return Value::integer(number);
  if (number == LUA_REGISTRYINDEX) return textValue("LUA_REGISTRYINDEX");
#if LUA_VERSION_NUM == 501
  if (number == LUA_ENVIRONINDEX) return textValue("LUA_ENVIRONINDEX");
  if (number == LUA_GLOBALSINDEX) return textValue("LUA_GLOBALSINDEX");
#endif
  return textValue("lua_upvalueindex(" + std::to_string(lua_upvalueindex(0) - number) + ")");
}

// Defines `name` with these parameters, which it passes on. The rest are the arguments to be shown.
#define STEP_AS(shownName, Result, name, parameters, passed, ...)                 \
  Result name parameters {                                                        \
    return asStep(api(shownName), L,                                              \
                  [=] { return STOCK(name) passed; } __VA_OPT__(, ) __VA_ARGS__); \
  }
#define STEP(Result, name, ...) STEP_AS(#name, Result, name, __VA_ARGS__)

#if LUA_VERSION_NUM >= 503
using PushedType = int;
using ContinuationContext = lua_KContext;
using Continuation = lua_KFunction;
#else
using PushedType = void;
using ContinuationContext = int;
using Continuation = lua_CFunction;
#endif

extern "C" {

// clang-format off
STEP(void, lua_pushnil, (lua_State* L), (L))
STEP(void, lua_pushboolean, (lua_State* L, int truth), (L, truth))
STEP(void, lua_pushinteger, (lua_State* L, lua_Integer number), (L, number))
STEP(void, lua_pushnumber, (lua_State* L, lua_Number number), (L, number))
STEP(int, lua_pushthread, (lua_State* L), (L))
STEP(void, lua_pushvalue, (lua_State* L, int at), (L, at), at)
STEP(void, lua_settop, (lua_State* L, int at), (L, at), at)
STEP(int, lua_toboolean, (lua_State* L, int at), (L, at), at)
STEP(const char*, lua_tolstring, (lua_State* L, int at, std::size_t* length), (L, at, length), at)
STEP(void*, lua_touserdata, (lua_State* L, int at), (L, at), at)
STEP(int, lua_rawequal, (lua_State* L, int one, int other), (L, one, other), one, other)
STEP(int, lua_getmetatable, (lua_State* L, int at), (L, at), at)
STEP(const char*, lua_getupvalue, (lua_State* L, int at, int which), (L, at, which), at, which)
STEP(const char*, lua_setupvalue, (lua_State* L, int at, int which), (L, at, which), at, which)
STEP(const char*, lua_getlocal, (lua_State* L, const lua_Debug* of, int which), (L, of, which))
STEP(const char*, lua_setlocal, (lua_State* L, const lua_Debug* of, int which), (L, of, which))
STEP(void, lua_concat, (lua_State* L, int count), (L, count), count)

#if LUA_VERSION_NUM == 501
STEP(void, lua_pushstring, (lua_State* L, const char* text), (L, text))
STEP(lua_Number, lua_tonumber, (lua_State* L, int at), (L, at), at)
STEP(lua_Integer, lua_tointeger, (lua_State* L, int at), (L, at), at)
STEP(int, lua_equal, (lua_State* L, int one, int other), (L, one, other), one, other)
STEP(int, lua_lessthan, (lua_State* L, int one, int other), (L, one, other), one, other)
STEP(void, lua_getfenv, (lua_State* L, int at), (L, at), at)
STEP(int, lua_setfenv, (lua_State* L, int at), (L, at), at)
#else
STEP(const char*, lua_pushstring, (lua_State* L, const char* text), (L, text))
STEP_AS("lua_tonumber", lua_Number, lua_tonumberx, (lua_State* L, int at, int* is), (L, at, is), at)
STEP_AS("lua_tointeger", lua_Integer, lua_tointegerx, (lua_State* L, int at, int* is), (L, at, is), at)
STEP(int, lua_compare, (lua_State* L, int one, int other, int how), (L, one, other, how), one, other, how)
STEP(void, lua_arith, (lua_State* L, int how), (L, how), how)
STEP(void, lua_copy, (lua_State* L, int from, int to), (L, from, to), from, to)
#endif

#if LUA_VERSION_NUM == 502
STEP(void, lua_pushunsigned, (lua_State* L, lua_Unsigned number), (L, number))
STEP_AS("lua_tounsigned", lua_Unsigned, lua_tounsignedx, (lua_State* L, int at, int* is), (L, at, is), at)
#endif

#if LUA_VERSION_NUM <= 502
STEP(void, lua_insert, (lua_State* L, int at), (L, at), at)
STEP(void, lua_remove, (lua_State* L, int at), (L, at), at)
STEP(void, lua_replace, (lua_State* L, int at), (L, at), at)
#else
STEP(void, lua_rotate, (lua_State* L, int at, int by), (L, at, by), at, by)
STEP(std::size_t, lua_stringtonumber, (lua_State* L, const char* text), (L, text), text)
#endif

#if LUA_VERSION_NUM == 502 || LUA_VERSION_NUM == 503
STEP(PushedType, lua_getuservalue, (lua_State* L, int at), (L, at), at)
STEP(void, lua_setuservalue, (lua_State* L, int at), (L, at), at)
#endif

#if LUA_VERSION_NUM <= 503
STEP(void*, lua_newuserdata, (lua_State* L, std::size_t size), (L, size), convert<std::int64_t>(size))
#else
STEP_AS("lua_newuserdata", void*, lua_newuserdatauv, (lua_State* L, std::size_t size, int values), (L, size, values), convert<std::int64_t>(size))
STEP(int, lua_getiuservalue, (lua_State* L, int at, int which), (L, at, which), at, which)
STEP(int, lua_setiuservalue, (lua_State* L, int at, int which), (L, at, which), at, which)
#endif

#if LUA_VERSION_NUM >= 505
STEP(const char*, lua_pushexternalstring, (lua_State* L, const char* text, std::size_t length, lua_Alloc free, void* context), (L, text, length, free, context))
#endif
// clang-format on

#if LUA_VERSION_NUM >= 502
const char* lua_pushlstring(lua_State* thread, const char* bytes, std::size_t length) {
  return asStep(api("lua_pushlstring"), thread, [=] {
    const char* copy = STOCK(lua_pushlstring)(thread, bytes, length);
    topics::notePushed(thread, length);
    return copy;
  });
}
#else
void lua_pushlstring(lua_State* thread, const char* bytes, std::size_t length) {
  asStep(api("lua_pushlstring"), thread, [=] {
    STOCK(lua_pushlstring)(thread, bytes, length);
    topics::notePushed(thread, length);
  });
}
#endif

const char* lua_pushvfstring(lua_State* thread, const char* format, va_list values) {
  const bool isStep = stack_steps::active && stack_steps::beforeApi(thread);
  const char* text = STOCK(lua_pushvfstring)(thread, format, values);
  if (isStep) reportApiCall(api("lua_pushvfstring"), thread, format);
  return text;
}

const char* lua_pushfstring(lua_State* thread, const char* format, ...) {
  const bool isStep = stack_steps::active && stack_steps::beforeApi(thread);
  va_list values;
  va_start(values, format);
  const char* text = STOCK(lua_pushvfstring)(thread, format, values);
  va_end(values);
  if (isStep) reportApiCall(api("lua_pushfstring"), thread, format);
  return text;
}

void lua_xmove(lua_State* from, lua_State* to, int count) {
  const bool arrives = stack_steps::active && stack_steps::beforeApi(to);
  const bool leaves = stack_steps::active && !arrives && stack_steps::beforeApi(from);
  STOCK(lua_xmove)(from, to, count);
  if (arrives || leaves) reportApiCall(api("lua_xmove"), arrives ? to : from, count);
}

int lua_error(lua_State* thread) {
  if (stack_steps::active && stack_steps::beforeApi(thread))
    reportApiCall(api("lua_error"), thread);
  return STOCK(lua_error)(thread);
}

#if LUA_VERSION_NUM == 501

void lua_call(lua_State* thread, int given, int wanted) {
  const auto real = [=] { return STOCK(lua_call)(thread, given, wanted), 0; };
  asCall(api("lua_call"), thread, real, given, wanted);
}

int lua_pcall(lua_State* thread, int given, int wanted, int handler) {
  const auto real = [=] { return STOCK(lua_pcall)(thread, given, wanted, handler); };
  return asCall(api("lua_pcall"), thread, real, given, wanted, handler);
}

#else

void lua_callk(lua_State* thread, int given, int wanted, ContinuationContext context,
               Continuation after) {
  const auto real = [=] { return STOCK(lua_callk)(thread, given, wanted, context, after), 0; };
  asCall(after != nullptr ? api("lua_callk") : api("lua_call"), thread, real, given, wanted);
}

int lua_pcallk(lua_State* thread, int given, int wanted, int handler, ContinuationContext context,
               Continuation after) {
  const auto real = [=] {
    return STOCK(lua_pcallk)(thread, given, wanted, handler, context, after);
  };
  return asCall(after != nullptr ? api("lua_pcallk") : api("lua_pcall"), thread, real, given,
                wanted, handler);
}

#endif

}  // extern "C"

#undef STEP
#undef STEP_AS

}  // namespace moonscope::worker
