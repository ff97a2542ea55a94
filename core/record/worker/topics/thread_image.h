#pragma once

#include "core/model/topic_events.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

ThreadStatus statusOf(lua_State* thread, lua_State* running);

// Threads that its cells hold are added to `coroutines`.
ThreadImage imageOfThread(lua_State* thread, lua_State* running,
                          std::vector<lua_State*>& coroutines);

}  // namespace moonscope::worker
