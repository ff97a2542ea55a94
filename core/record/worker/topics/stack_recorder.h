// What the API's functions tell the stack's recorder; see api/steps.h.
#pragma once

#include "core/model/topics/stack_events.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker::stack_steps {

inline bool active = false;

// Whether this use of the API is a step: that of a C function which is running on this thread.
bool beforeApi(lua_State* thread);
// Until the step is reported, in a Channel::Busy.
ApiCall& describeApi(ApiFunction function);
void reportApi(lua_State* thread);
// When lua_call or lua_pcall returns.
void reportReturnToC(lua_State* thread, bool failed);

// For each instruction of a finalizer or a hook, which can assign to any open upvalue.
inline bool unseenCodeRan = false;

}  // namespace moonscope::worker::stack_steps
