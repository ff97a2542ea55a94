#pragma once

#include <string>

#include "core/trace/json.h"
#include "tests/support/support.h"

namespace moonscope::test {

std::filesystem::path jsonTestFolder();

SharedTrace everyEventTrace(LuaVersion version = LuaVersion::Lua54);
// Recorded with every topic.
SharedTrace topicsTrace(LuaVersion version = LuaVersion::Lua54);
// Recorded with the wrong rules.
SharedTrace mismatchedTrace();

std::string jsonOf(const Trace& trace);
Result<SharedTrace> traceFrom(const std::string& json);

// What a shell command prints for this standard input. It throws if the command fails.
std::string filtered(const std::string& input, const std::string& command);

}  // namespace moonscope::test
