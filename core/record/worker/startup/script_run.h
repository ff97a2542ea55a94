#pragma once

#include "core/record/recorder.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// The global `arg`, as the stock interpreter makes it.
void setArguments(lua_State* thread, const Script& script,
                  const std::vector<std::string>& arguments);

void finishOnExit(int status);

// Records the script, closes the state and ends the process.
[[noreturn]] void runScript(lua_State* thread, const Script& script,
                            const std::vector<std::string>& arguments);

}  // namespace moonscope::worker
