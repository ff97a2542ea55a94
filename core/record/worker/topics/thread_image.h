#pragma once

#include "core/model/topics/stack_events.h"
#include "core/record/worker/raw/layout.h"
#include "core/record/worker/topics/frame_names.h"

namespace moonscope::worker {

ThreadStatus statusOf(lua_State* thread, lua_State* running);

// Threads that its cells hold are added to `coroutines`.
ThreadImage imageOfThread(lua_State* thread, lua_State* running, const FrameNames& names,
                          std::vector<lua_State*>& coroutines);

}  // namespace moonscope::worker
