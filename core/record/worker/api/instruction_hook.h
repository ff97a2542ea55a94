#pragma once

#include "core/record/worker/session.h"

namespace moonscope::worker {

// The hook that records this run. Lua calls it before every instruction.
lua_Hook recordingHook();

// What that hook does, for callers that get Lua's events themselves. The other two are parts of
// the first.
void recordEvent(lua_State* thread, int event);
void followObjects(lua_State* thread, int event);
void recordTableOperation(lua_State* thread);

// The script's hook can look at any table, so all that happened before it must be recorded.
void settleBeforeScriptHook(lua_State* thread);

// `hook` is called for every instruction, and for the other events asked for. Coroutines that
// the thread creates inherit it.
void hookInstructions(lua_State* thread, lua_Hook hook = recordingHook(), int otherEvents = 0);

}  // namespace moonscope::worker
