#include "tests/core/json/samples.h"

#include <sstream>

namespace moonscope::test {

std::filesystem::path jsonTestFolder() { return sourceFolder() / "tests/core/json"; }

SharedTrace everyEventTrace(LuaVersion version) {
  RunOptions options;
  options.version = version;
  options.arguments = {"first", "\xFF"};
  return runFile(jsonTestFolder() / "every_event.lua", options);
}

SharedTrace topicsTrace(LuaVersion version) {
  RunOptions options;
  options.version = version;
  for (const Topic topic : allTopics) options.topics.add(topic);
  return run(R"(
    local n = 1
    local t = {function() n = n + 1 return "key" .. n end}
    t[coroutine.wrap(t[1])()] = ("x"):rep(50)
    t = nil
    coroutine.resume(coroutine.create(function() error() end))
    collectgarbage())",
             options);
}

SharedTrace mismatchedTrace() {
  RunOptions options;
  options.rules = rulesFor(LuaVersion::Lua53);
  return run("t = {} for i = 1, 8 do t[i * 100] = i end", options);
}

std::string jsonOf(const Trace& trace) {
  std::ostringstream out;
  const Result<> written = writeJson(trace, out);
  if (!written) throw std::runtime_error(written.failure().message);
  return out.str();
}

Result<SharedTrace> traceFrom(const std::string& json) {
  std::istringstream in(json);
  return readJson(in);
}

std::string filtered(const std::string& input, const std::string& command) {
  const TemporaryFolder folder;
  writeFile(folder / "input", input);
  CommandResult result = shell("(" + command + ") < " + (folder / "input").string());
  if (result.status != 0) throw std::runtime_error("this failed: " + command);
  return std::move(result.output);
}

}  // namespace moonscope::test
