#pragma once

#include "core/record/worker/layout.h"

namespace moonscope::worker {

// A count hook, which Lua calls before every instruction.
void onInstruction(lua_State* thread, lua_Debug* event);

// `hook` is called for every instruction, and for the other events asked for. Coroutines that
// the thread creates inherit it.
void hookInstructions(lua_State* thread, lua_Hook hook = onInstruction, int otherEvents = 0);

}  // namespace moonscope::worker
