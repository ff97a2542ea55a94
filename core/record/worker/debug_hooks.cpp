// debug.sethook would replace the recorder's hook. Here the two share the thread, and the script
// sees only its own.
#include <unordered_map>

#include "core/record/process/channel.h"
#include "core/record/worker/instruction_hook.h"
#include "core/record/worker/session.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

struct ScriptHook {
  lua_Hook function = nullptr;
  int mask = 0;
  int count = 0;
  int remaining = 0;
};

ScriptHook& scriptHookOf(lua_State* thread) {
  // By id, because a new thread can have an old one's address.
  static auto& hooks = *new std::unordered_map<std::uint64_t, ScriptHook>;
  return hooks[session.identities.valueOf({addressOf(thread), LUA_TTHREAD}).bits()];
}

// What it does is unseen, as hooks are off while it runs.
void runScriptHook(lua_Hook function, lua_State* thread, lua_Debug* event) {
  // A line event comes between our look at an instruction and its execution.
  if (event->event != LUA_HOOKLINE && session.recording) {
    const Channel::Busy busy(channel);
    session.observer.catchUp(thread);
  }
  session.check.noteUnseenCode(SnapshotCause::DebugHook);
  function(thread, event);
  session.check.noteUnseenCode(SnapshotCause::DebugHook);
}

void onSharedEvent(lua_State* thread, lua_Debug* event) {
  ScriptHook& hook = scriptHookOf(thread);
  // The extra event of a tail call counts as a call, or in 5.1 as a return.
  const int tailMask = since(LuaVersion::Lua52) ? LUA_MASKCALL : LUA_MASKRET;
  const bool wanted =
      (hook.mask & (event->event > LUA_HOOKCOUNT ? tailMask : 1 << event->event)) != 0;
  if (wanted && (event->event != LUA_HOOKCOUNT || --hook.remaining == 0)) {
    if (event->event == LUA_HOOKCOUNT) hook.remaining = hook.count;
    runScriptHook(hook.function, thread, event);
  }
  if (event->event == LUA_HOOKCOUNT || topics::active) recordingHook()(thread, event);
}

void shareHook(lua_State* thread, lua_Hook function, int mask, int count) {
  const bool wanted = function != nullptr && mask != 0;
  scriptHookOf(thread) = wanted ? ScriptHook{function, mask, count, count} : ScriptHook{};
  if (wanted) {
    hookInstructions(thread, onSharedEvent, mask);
  } else {
    hookInstructions(thread);
  }
}

}  // namespace
}  // namespace moonscope::worker

using moonscope::worker::scriptHookOf;

extern "C" {

#if LUA_VERSION_NUM >= 503
void lua_sethook(lua_State* thread, lua_Hook function, int mask, int count) {
  moonscope::worker::shareHook(thread, function, mask, count);
}
#else
int lua_sethook(lua_State* thread, lua_Hook function, int mask, int count) {
  moonscope::worker::shareHook(thread, function, mask, count);
  return 1;
}
#endif

lua_Hook lua_gethook(lua_State* thread) { return scriptHookOf(thread).function; }
int lua_gethookmask(lua_State* thread) { return scriptHookOf(thread).mask; }
int lua_gethookcount(lua_State* thread) { return scriptHookOf(thread).count; }

}  // extern "C"
