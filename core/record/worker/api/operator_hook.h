// The metamethods of operators, calls and variables to be closed.
#pragma once

#include "core/record/worker/program.h"

namespace moonscope::worker {

// Before an instruction that has CodePoint::concernsMetamethods.
void observeOperator(lua_State* thread, CodePosition position);

}  // namespace moonscope::worker
