// Traces of the other topics that no ordinary script gives.
#pragma once

#include <fstream>

#include "core/trace/json.h"
#include "core/trace/trace_builder.h"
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

// The start of major collections on Lua 5.4, as format version 1 recorded it.
inline SharedTrace versionOneMajorCollection() {
  TraceBuilder builder;
  const SiteId site = builder.addSite({builder.addSource({"test.lua", ""}), 1, ""});
  builder.begin({OperationKind::Observe, {}, site});
  builder.add(event::Heap{.phase = GcPhase::Mark, .generational = true, .others = {0, 0, 0, 0}});
  builder.add(event::Heap{.change = HeapChange::Advanced, .others = {0, 0, 0, 0}});
  return builder.finish({});
}

}  // namespace moonscope::test
