// The metamethods of operators, calls and variables to be closed.
#pragma once

#include "core/record/worker/program.h"

namespace moonscope::worker {

// Before an instruction that has CodePoint::concernsMetamethods.
void observeOperator(lua_State* thread, CodePosition position);
// Before a topic reports a call, so that the search for a __concat comes first.
void observeHandlerCall(lua_State* thread);

}  // namespace moonscope::worker
