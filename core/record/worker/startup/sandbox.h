#pragma once

#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// Replaces the library functions that reach outside Lua, or could corrupt it, with ones that
// refuse. The originals are kept where no Lua value refers to them.
void guardLibraries(lua_State* thread);

}  // namespace moonscope::worker
