// Lua names a function by the instruction that its caller is at. That name is kept only where it is
// the function's own: the instruction may have called an object, or have failed.
#pragma once

#include "core/record/worker/session.h"

namespace moonscope::worker::frame_names {

// Of a frame that has a caller; nil if there is none. A call that was seen before costs a lookup.
Value nameOf(lua_State* thread, RawFrame frame);

// topics::onHook and topics::onFree call these, whatever the topic.
void beforeInstruction(lua_State* thread, RawFrame frame);
void onCall(lua_State* thread, RawFrame frame);
void onPrototypeFreed();

}  // namespace moonscope::worker::frame_names
