// debug.sethook would replace the recorder's hook. Here the two share the thread, and the script
// sees only its own, which is called exactly when stock Lua would call it.
//
// Lua calls no hook inside a hook or a finalizer. The recorder follows their instructions all the
// same, so no code can change a table unseen, and no fault of the model can be blamed on it.
#include <unordered_map>

#include "core/record/worker/api/instruction_hook.h"
#include "core/record/worker/api/steps.h"
#include "core/record/worker/objects/objects.h"
#include "core/record/worker/raw/stock.h"
#include "core/record/worker/session.h"

namespace moonscope::worker {
namespace {

struct ScriptHook {
  // Instructions inside a hook or a finalizer count too, though the call that falls there is lost.
  bool countsDown() {
    if ((mask & LUA_MASKCOUNT) == 0 || --remaining != 0) return false;
    remaining = count;
    return true;
  }

  lua_Hook function = nullptr;
  int mask = 0;
  int count = 0;
  int remaining = 0;
};

auto& scriptHooks = *new std::unordered_map<lua_State*, ScriptHook>;

ScriptHook& scriptHookOf(lua_State* thread) {
  static ScriptHook none;
  const auto found = scriptHooks.find(thread);
  return found != scriptHooks.end() ? found->second : none;
}

void runScriptHook(lua_State* thread, lua_Debug* event) {
  const lua_Hook function = scriptHookOf(thread).function;
  if (function == nullptr) return;
  settleBeforeScriptHook(thread);
  const StackCell top = topAtHook;
  function(thread, event);
  topAtHook = top;
}

// Lua's own rule: at a function's start, after a jump backwards, and on a new line.
bool beginsLine(lua_State* thread, std::uint32_t previous) {
  const RawThread raw{thread};
  const auto [function, point] = session.program.positionOf(raw, raw.frame());
  return raw.pcOf(raw.frame()) <= previous || function->points[previous].line != point->line;
}

// An instruction is modelled after the script's hooks, which can change its operands or prevent it.
// Lua sends the count event first, so where a line event will follow, the recorder waits for that.
void onCount(lua_State* thread, lua_Debug* event) {
  const bool watchesLines = (scriptHookOf(thread).mask & LUA_MASKLINE) != 0;
  const std::uint32_t previousInFrame = RawThread{thread}.exchangeKeptPc();
  if (scriptHookOf(thread).countsDown()) runScriptHook(thread, event);
  if (watchesLines &&
      beginsLine(thread, RawThread{thread}.lastTracedPc().value_or(previousInFrame))) {
    return;
  }
  recordEvent(thread, LUA_HOOKCOUNT);
}

void onSharedEvent(lua_State* thread, lua_Debug* event) {
  const int kind = event->event;
  if (kind == LUA_HOOKCOUNT) return onCount(thread, event);
  // The extra event of a tail call counts as a call, or in 5.1 as a return.
  const int tailMask = linked.traits.hooksTailCalls ? LUA_MASKCALL : LUA_MASKRET;
  const int mask = kind > LUA_HOOKCOUNT ? tailMask : 1 << kind;
  if (kind == LUA_HOOKLINE || (scriptHookOf(thread).mask & mask) != 0) runScriptHook(thread, event);
  recordEvent(thread, kind == LUA_HOOKLINE ? LUA_HOOKCOUNT : kind);
}

void shareHook(lua_State* thread, lua_Hook function, int mask, int count) {
  const bool wanted = function != nullptr && mask != 0;
  scriptHooks[thread] = {wanted ? function : nullptr, wanted ? mask : 0, count, count};
  // A hook that removes itself can still have a line event on its way.
  if (wanted || !RawThread{thread}.allowsHooks()) {
    hookInstructions(thread, onSharedEvent, scriptHooks[thread].mask);
  } else {
    hookInstructions(thread);
  }
}

[[gnu::noinline]] void onUnhookedEvent(lua_State* thread, int event) {
  if (event != LUA_HOOKCOUNT) return;
  scriptHookOf(thread).countsDown();
  objects::unhooked = true;
  followObjects(thread, event);
  stack_steps::unseenCodeRan = true;
  recordTableOperation(thread);
}

}  // namespace

extern "C" {

// The interpreter's loop calls hooks through this function, which the linker wraps.
#if LUA_VERSION_NUM >= 504
void __real_luaD_hook(lua_State* thread, int event, int line, int first, int count);
void __wrap_luaD_hook(lua_State* thread, int event, int line, int first, int count) {
  topAtHook = StackCell::of(thread, RawThread{thread}.top());
  if (!RawThread{thread}.allowsHooks()) return onUnhookedEvent(thread, event);
  __real_luaD_hook(thread, event, line, first, count);
}
#else
#if LUA_VERSION_NUM == 501
#define __real_luaD_hook __real_luaD_callhook
#define __wrap_luaD_hook __wrap_luaD_callhook
#endif
void __real_luaD_hook(lua_State* thread, int event, int line);
void __wrap_luaD_hook(lua_State* thread, int event, int line) {
  topAtHook = StackCell::of(thread, RawThread{thread}.top());
  if (!RawThread{thread}.allowsHooks()) return onUnhookedEvent(thread, event);
  __real_luaD_hook(thread, event, line);
}
#endif

// A coroutine inherits its creator's hook, and starts the count afresh.
lua_State* lua_newthread(lua_State* creator) {
  lua_State* thread =
      asStep(api("lua_newthread"), creator, [=] { return STOCK(lua_newthread)(creator); });
  ScriptHook inherited = scriptHookOf(creator);
  inherited.remaining = inherited.count;
  scriptHooks.erase(thread);
  if (inherited.function != nullptr || inherited.count != 0) scriptHooks[thread] = inherited;
  return thread;
}

#if LUA_VERSION_NUM >= 503
void lua_sethook(lua_State* thread, lua_Hook function, int mask, int count) {
  shareHook(thread, function, mask, count);
}
#else
int lua_sethook(lua_State* thread, lua_Hook function, int mask, int count) {
  shareHook(thread, function, mask, count);
  return 1;
}
#endif

lua_Hook lua_gethook(lua_State* thread) { return scriptHookOf(thread).function; }
int lua_gethookmask(lua_State* thread) { return scriptHookOf(thread).mask; }
int lua_gethookcount(lua_State* thread) { return scriptHookOf(thread).count; }

}  // extern "C"

}  // namespace moonscope::worker
