#pragma once

#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// Names the standard library's tables and C functions, before the script can change them.
void nameLibraries(lua_State* thread);
// The function on top of the stack, which gets the errors that the script does not catch.
void nameMessageHandler(lua_State* thread);

}  // namespace moonscope::worker
