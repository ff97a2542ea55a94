// Whole programs: recording changes nothing that they print, and repeats exactly.
#include <fmt/core.h>

#include <set>
#include <sstream>

#include "core/trace/json.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

std::string asJson(const SharedTrace& trace) {
  std::ostringstream json;
  EXPECT_TRUE(writeJson(*trace, json));
  return json.str();
}

ON_EVERY_VERSION(Programs);

TEST_P(Programs, PrintWhatTheStockInterpreterPrints) {
  for (const char* name : {"library.lua", "metatables.lua", "coroutines.lua", "collector.lua"}) {
    const std::filesystem::path script = dataFolder() / "programs" / name;
    const SharedTrace trace = runFile(script, options);
    EXPECT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message << name;
    EXPECT_EQ(trace->outputText, stockOutput(GetParam(), script)) << name;
    EXPECT_EQ(trace->mismatches, 0U) << name;
  }
}

TEST_P(Programs, DkjsonRunsUnchangedAndAdoptsNothingWithTheCollectorStopped) {
  // Debian installs it for 5.4 and earlier, which is outside 5.5's module path.
  options.trusted = GetParam() == LuaVersion::Lua55;
  options.limits.time = std::chrono::minutes(2);
  const std::filesystem::path script = dataFolder() / "programs/dkjson.lua";
  options.arguments = {sanitized ? "50" : "2000"};
  const std::string expected = stockOutput(GetParam(), script, options.arguments[0]);
  EXPECT_EQ(runClean(readFile(script))->outputText, expected);
  // 5.5 steps a stopped collector when it builds a large string, unless no step is due.
  const std::string stop =
      "if _VERSION == 'Lua 5.5' then ballast = ('x'):rep(1e6); collectgarbage('incremental'); "
      "collectgarbage('param', 'pause', 1e5); collectgarbage() end collectgarbage('stop') ";
  const SharedTrace stopped = runClean(stop + readFile(script));
  EXPECT_EQ(stopped->outputText, expected);
  EXPECT_EQ(stopped->adopted, 0U);
  EXPECT_GT(stopped->totals.operations, 10'000U);
}

TEST_P(Programs, OtherLibrariesRunUnchanged) {
  options.trusted = true;
  const std::filesystem::path script = dataFolder() / "programs/libraries.lua";
  options.arguments = {sanitized ? "20" : "400"};
  EXPECT_EQ(runClean(readFile(script))->outputText,
            stockOutput(GetParam(), script, options.arguments[0]));
}

TEST_P(Programs, GiveTheSameTraceOnEveryRun) {
  const std::string script = R"(
    t = {}
    for i = 1, 300 do t[{}], t[function() return i end], t["k" .. math.random(1e6)] = i, i, i end
    for key, value in pairs(t) do if value % 50 == 0 then print(key, value) end end
    local list = {}
    for i = 1, 1500 do list[i] = i end
    -- The two smallest at the ends and the middle make sort pick its next pivot at random.
    list[750], list[2], list[3], list[1500] = 2, 750, 1500, 3
    table.sort(list))";
  const std::string first = asJson(runClean(script));
  EXPECT_TRUE(first == asJson(runClean(script)));
}

TEST_P(Programs, TakeTheSameStepsUnderAnyName) {
  const std::string script =
      "for i = 1, 3000 do local t = {('s'):rep(i % 50) .. i} if i % 300 == 0 then print(t) end end "
      "print(collectgarbage('count')) io.stderr:write(arg[0], debug.getinfo(function() "
      "end).source)";
  std::set<std::string> outputs;
  for (const std::size_t length : {1, 20, 35, 36, 37, 100, 251}) {
    const std::string name = std::string(length, 'n') + ".lua";
    const SharedTrace trace = *record({name, script, {}}, options);
    EXPECT_EQ(trace->textOf(trace->outputs.back()), fmt::format("{0}@{0}", name));
    outputs.insert(trace->outputText.substr(0, trace->outputs.back().offset));
    EXPECT_THAT((*record({name, "local = 1", {}}, options))->outcome.message,
                testing::HasSubstr("n.lua:1:"));
  }
  EXPECT_EQ(outputs.size(), 1U);
}

TEST_P(Programs, PlaceStringsByTheSeed) {
  const std::string script =
      "local t = {} for i = 1, 20 do t['key' .. i] = i end for _, v in pairs(t) do io.write(v) end";
  const std::string first = runClean(script)->outputText;
  options.seed = 77;
  EXPECT_EQ(runClean(script)->outputText != first, rulesFor(GetParam()).seedsStrings);
}

TEST_P(Programs, ReceiveTheirArguments) {
  options.arguments = {"one", "二"};
  EXPECT_EQ(runClean("print(arg[0], arg[2], #arg, ...)")->outputText, "test.lua\t二\t2\tone\t二\n");
}

TEST_P(Programs, RunAsPeopleSaveThem) {
  const std::string body =
      "-- \xD6\xD0\xCE\xC4 is GBK\r\nt = {}\r\nt['键'] = 1\r\nerror('stop')\r\n";
  for (const char* start : {"\n", "\xEF\xBB\xBF\n", "#!/usr/bin/lua\r\n", "\xEF\xBB\xBF#!lua\n"}) {
    const SharedTrace trace = run(start + body, options);
    EXPECT_EQ(trace->outcome.message, "test.lua:5: stop");
    EXPECT_EQ(finalState(trace, "t")->liveNodes, 1U);
    EXPECT_EQ(trace->sources.at(0).text, start + body);
  }
}

TEST_P(Programs, ShowTheSourceThatEachStepComesFrom) {
  const TemporaryFolder folder;
  writeFile(folder / "课程/模块.lua", "\xEF\xBB\xBF\nreturn {}");
  writeFile(folder / "课程/other.lua", "#!lua\n\nreturn {}");
  writeFile(
      folder / "课程/main.lua",
      "a = require('模块'); b = dofile('other.lua'); c = (loadstring or load)('return {}')()");
  const SharedTrace trace = runFile(folder / "课程/main.lua", options);
  ASSERT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message;
  const auto origin = [&](const char* name) {
    const Site& site = trace->site(trace->table(tableNamed(trace, name)).site);
    EXPECT_THAT(trace->source(site.source).text, testing::EndsWith("return {}"));
    return trace->source(site.source).name + ":" + std::to_string(site.line);
  };
  EXPECT_EQ(origin("a"), "./模块.lua:2");
  EXPECT_EQ(origin("b"), "other.lua:3");
  EXPECT_EQ(origin("c"), "[string \"return {}\"]:1");
}

}  // namespace
}  // namespace moonscope::test
