// Takes the clock out of the two library functions that would use it unasked.
#pragma once

#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// Seeds math.random, and gives table.sort the same pivots on every run.
void makeRepeatable(lua_State* thread);

}  // namespace moonscope::worker
