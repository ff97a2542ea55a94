// The C module of the lessons, examples/cdemo.c, which every worker has built in.
#pragma once

#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// Lets the last of require's searchers find it. Nothing is allocated and no table changes.
void offerBundledModule(lua_State* thread);

}  // namespace moonscope::worker
