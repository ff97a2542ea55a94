// Recording beyond tables. With no topic asked for, none of this runs.
#pragma once

#include "core/model/topics/topic.h"
#include "core/record/process/address.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker::topics {

inline bool active = false;
inline bool compiling = false;

void start(Topics wanted);

// For every hook event, before the instruction is modelled.
void onHook(lua_State* thread, int event);
// From 5.2, `typeHint` is the type of the object that the block is for.
void onAllocation(Address block, std::size_t typeHint);
void onFree(Address block);
// After lua_pushlstring.
void notePushed(lua_State* thread, std::size_t length);

}  // namespace moonscope::worker::topics
