// Records the graph of objects, for the topics that show it. Without one, none of this runs.
#pragma once

#include "core/model/topics/topic.h"
#include "core/record/worker/raw/value.h"

namespace moonscope::worker::objects {

inline bool active = false;
// Whether the last instruction was in a finalizer, or in a hook of the script's.
inline bool unhooked = false;

void start(Topics wanted);
void finish();

// Before each instruction. If it gives true, `look` must follow, once the tables are up to date.
bool needsLook(lua_State* thread);
// `top` is the stack's top as the interpreter's loop left it.
void look(lua_State* thread, Address top);
void onCall(lua_State* thread);
void onReturn(lua_State* thread);

void beforeSetMetatable(Raw object, Address metatable);
// Around the work that a script asks of the collector.
enum class Request : std::uint8_t { FullCollection, Step };
void beforeRequest(lua_State* thread, Request request);
void afterRequest(lua_State* thread, Request request);

// From the allocator, in the middle of Lua's work.
void beforeHeapChanges();
void onAllocation(Address block, std::size_t size, std::size_t typeHint);
void onFree(Address block);

}  // namespace moonscope::worker::objects
