// Traces of the other topics that no ordinary script gives.
#pragma once

#include <fstream>

#include "core/trace/json.h"
#include "tests/support/support.h"

namespace moonscope::test {

// A read that asks for much and gets little leaves a short external string.
inline SharedTrace externalStringTrace() {
  RunOptions options;
  options.version = LuaVersion::Lua55;
  options.trusted = true;
  options.topics.add(Topic::Strings);
  return run(R"(local file = io.tmpfile() file:write("moon") file:seek("set")
local s = file:read(4096) print(s == "moon"))",
             options);
}

// Recorded with every topic on Lua 5.3, in format version 1.
inline SharedTrace versionOneTrace() {
  std::ifstream file(sourceFolder() / "tests/core/json/version-1-topics.json");
  const Result<SharedTrace> trace = readJson(file);
  if (!trace) throw std::runtime_error(trace.failure().message);
  return *trace;
}

}  // namespace moonscope::test
