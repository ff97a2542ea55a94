// A record in core/lua is true of certain releases and builds. This refuses any other.
#pragma once

#include "core/base/result.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// The library's own release, such as "5.4.4", if it is one that we know.
Result<std::string> checkRelease();

// Runs a small chunk, and compares what the readers find with what the API says.
Result<> checkLayout(lua_State* thread);

}  // namespace moonscope::worker
