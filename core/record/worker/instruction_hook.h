#pragma once

#include "core/record/worker/layout.h"

namespace moonscope::worker {

// The hook that records this run. Lua calls it before every instruction.
lua_Hook recordingHook();

// `hook` is called for every instruction, and for the other events asked for. Coroutines that
// the thread creates inherit it.
void hookInstructions(lua_State* thread, lua_Hook hook = recordingHook(), int otherEvents = 0);

}  // namespace moonscope::worker
