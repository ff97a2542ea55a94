// The answers to "why is this alive?" and "what holds the most?", against what Lua then does.
#include <fmt/format.h>

#include <random>

#include "core/explain/objects/dominators.h"
#include "core/explain/objects/object_called.h"
#include "core/explain/objects/retention.h"
#include "core/explain/quiz/questions.h"
#include "core/text/table_called.h"
#include "tests/core/objects/heaps.h"

namespace moonscope::test {
namespace {

using testing::HasSubstr;

class WhyAliveOn : public EachVersion {
 protected:
  WhyAliveOn() {
    options.topics.add(Topic::Objects);
    options.trusted = true;
  }

  std::string why(std::string_view script, std::string_view name) {
    // On 5.1 a block at the very end is still in scope.
    const SharedTrace trace = runClean(fmt::format("{} type(0)", script));
    output = trace->outputText;
    std::string words;
    atStep(trace, ObjectChange::Ended, [&](const ObjectGraph& graph) {
      const WhyAlive answer = whyAlive(
          graph, Value::table(tableCalled(*trace, name, trace->lastStep()).value()), inEnglish());
      for (const PathLine& line : answer.path)
        words += fmt::format("{} {}; ", line.holder, line.how);
      words += fmt::format("{}", fmt::join(answer.remarks, " "));
    });
    return words;
  }

  std::string output;
};
INSTANTIATE_TEST_SUITE_P(, WhyAliveOn, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(WhyAliveOn, NamesEachLinkFromARoot) {
  EXPECT_EQ(why("local farm = {dog = {}}", "farm.dog"),
            "the stack holds the local farm; farm holds it under \"dog\"; ");
  EXPECT_EQ(why("do local lost = {} hooks = {[function() return lost end] = 1} end", "lost"),
            "_G holds hooks as the global hooks; hooks holds function#2 as a key; function#2 holds "
            "it in its upvalue lost; ");
  EXPECT_EQ(why("local t = {} do local meta = {} setmetatable(t, meta) end", "meta"),
            "the stack holds the local t; t has it as its metatable; ");
  EXPECT_THAT(why("local function job() local state = {} coroutine.yield() end local co = "
                  "coroutine.create(job) coroutine.resume(co)",
                  "state"),
              HasSubstr("co (thread#1) holds it in the local state of job"));
  EXPECT_THAT(why("do local meta = {} debug.setmetatable(1, meta) end", "meta"),
              HasSubstr("the metatable of every number"));
  EXPECT_THAT(why("do local kept = {} debug.getregistry().x = kept end", "kept"),
              HasSubstr("registry holds it under \"x\""));
  EXPECT_THAT(
      why("local list = {} do local last = list for _ = 1, 99 do list = {list} end end", "table#1"),
      HasSubstr("… 90 more links"));
}

TEST_P(WhyAliveOn, SaysWhyAWeakEntryStayed) {
  const auto entry = [&](std::string_view mode, std::string_view fill) {
    return why(fmt::format(R"(local cache, holder = setmetatable({{}}, {{__mode = "{}"}}), {{}}
      local function fill() local key, value = {{}}, {{}} {} end
      fill() collectgarbage() print(next(cache) ~= nil))",
                           mode, fill),
               "cache");
  };
  const auto expectToStay = [&](std::string_view mode, std::string_view fill,
                                std::string_view reason) {
    EXPECT_THAT(entry(mode, fill), HasSubstr(reason));
    EXPECT_EQ(output, "true\n") << fill;
  };
  expectToStay("k", "cache.name = value", "its key is a string");
  expectToStay("k", "cache[1] = value", "its key is no object");
  expectToStay("v", "cache[key] = 'x' .. #holder", "its value is a string");
  expectToStay("v", "cache[key] = true", "its value is no object");
  expectToStay("k", "cache[key] = {key} holder.list = {{{key}}}",
               "something else holds key: local holder.list[1][1][1]");
  expectToStay("v", "cache[1] = value holder.x = value",
               "something else holds value: local holder.x");
  const std::string dying =
      "local cache = setmetatable({}, {__mode = 'k'}) cache[require('cdemo').vector(1, 2)] = 1 ";
  EXPECT_THAT(why(dying, "cache"), HasSubstr("is kept for a finalizer"));
  EXPECT_EQ(run(dying + "collectgarbage() print(next(cache) ~= nil)", GetParam())->outputText,
            "true\n");
  const bool blamesRelease =
      entry("k", "cache[key] = {key}").find("has no ephemerons") != std::string::npos;
  EXPECT_EQ(blamesRelease, output == "true\n");
  EXPECT_EQ(blamesRelease, GetParam() == LuaVersion::Lua51);
}

TEST_P(WhyAliveOn, SaysThatNothingReachesWhatTheNextCollectionTakes) {
  const std::string script = R"(local seen = setmetatable({}, {__mode = "v"})
    local function litter() local hen = {} hen.self, seen[1] = hen, hen end litter() )";
  EXPECT_THAT(why(script, "hen"), testing::AllOf(HasSubstr("a full collection frees it"),
                                                 HasSubstr("seen[1] is there only until")));
  EXPECT_THAT(why(script + "collectgarbage() print(seen[1])", "hen"),
              HasSubstr("it has been freed"));
  EXPECT_EQ(output, "nil\n");
}

TEST_P(WhyAliveOn, KnowsWhichReleaseKeepsWhatALostCoroutineCaptured) {
  const std::string script = R"(local seen = setmetatable({}, {__mode = "v"})
    coroutine.wrap(function() local held = {} seen[1] = held local _ = function() return held end coroutine.yield() end)() )";
  const bool lingers = why(script, "held").find("for one more cycle") != std::string::npos;
  EXPECT_EQ(run(script + "collectgarbage() print(seen[1] ~= nil)", GetParam())->outputText,
            lingers ? "true\n" : "false\n");
}

TEST_P(WhyAliveOn, KnowsWhereACFunctionIsAnObject) {
  const std::string script = "local cache = setmetatable({[string.rep] = 1}, {__mode = 'k'}) ";
  const bool isObject =
      why(script, "cache").find("each of those is an object") != std::string::npos;
  EXPECT_EQ(run(script + "string.rep = nil collectgarbage() print(next(cache) == nil)", GetParam())
                ->outputText,
            isObject ? "true\n" : "false\n");
}

TEST_P(WhyAliveOn, NamesTheCallWhoseVarargsHoldIt) {
  EXPECT_THAT(why(R"(local function inner(a, ...) coroutine.yield(...) end
    local function outer(...) local function take() local t = {} return t end inner(1, 2, take()) end
    local co = coroutine.wrap(outer) co(5))",
                  "t"),
              HasSubstr("holds it among the ... of inner"));
}

TEST_P(WhyAliveOn, FindsAnyObjectByVariablePathOrNumber) {
  const SharedTrace trace =
      runClean(R"(local big = {{}, {owner = coroutine.create(function() end)}, ["a b"] = {}}
    local bigger = big[1] function hello() end type(0))");
  atStep(trace, ObjectChange::Ended, [&](const ObjectGraph& graph) {
    for (const auto& [name, route] : {std::pair{"big[2].owner", "local big[2].owner"},
                                      {"thread#1", "local big[2].owner"},
                                      {"big[\"a b\"]", "local big[\"a b\"]"},
                                      {"bigger", "local bigger"},
                                      {"hello", "global hello"}}) {
      EXPECT_EQ(routeTo(graph, objectCalled(graph, name).value(), inEnglish()), route);
    }
    for (const char* name : {"bi", "big[3]", "big[2].own", ""})
      EXPECT_FALSE(objectCalled(graph, name)) << name;
  });
}

TEST_P(WhyAliveOn, CountsEqualLongStringsAsOftenAsLuaDoesAndNoBufferAtAll) {
  const SharedTrace trace = runClean(R"(local copies, shared, half = {}, {}, ("x"):rep(20000)
    collectgarbage() collectgarbage() local before = collectgarbage("count")
    for i = 1, 50 do copies[i] = half .. half end
    for i = 1, 20 do copies[i] = nil end
    local one = half .. half .. "y" for i = 1, 50 do shared[i] = one end one = nil
    for _ = 1, 9 do collectgarbage() end io.write((collectgarbage("count") - before) * 1024) type(0))");
  atStep(trace, ObjectChange::Ended, [&](const ObjectGraph& graph) {
    const Retention retention = retentionIn(graph, 10);
    EXPECT_NEAR(convert<double>(retention.total.bytes), 20000 + std::stod(trace->outputText), 3000);
    EXPECT_EQ(retention.total.objects, 2);
  });
}

TEST_P(WhyAliveOn, RanksNoStringOfTheInterpretersOwn) {
  atStep(runClean("local t = {} local _ = ('x'):rep(5e4)  _ = nil"), ObjectChange::Ended,
         [&](const ObjectGraph& graph) {
           const Retention retention = retentionIn(graph, 10);
           ASSERT_EQ(retention.largest.size(), 1U);
           EXPECT_EQ(retention.largest[0].bytes, retention.total.bytes);
         });
}

// Lua counts a little more: what the string table and the stack give back.
TEST_P(WhyAliveOn, WhatARowHoldsIsWhatLuaFreesWithIt) {
  const std::string script = R"(local app = {log = {}, small = {1, 2, 3}}
    local text, all, byName, list = ("x"):rep(150000) .. ("z"):rep(150000), {}, {}
    for i = 1, 2000 do app.log[i] = {("y"):rep(200) .. i, i} end
    for i = 1, 1500 do local user = {id = i} all[i], byName[-i] = user, user end
    for i = 1, 3000 do list = {next = list} end
  )";
  std::map<std::string, Holding> rows;
  atStep(runClean(script), ObjectChange::Ended, [&](const ObjectGraph& graph) {
    for (const Holding& row : retentionIn(graph, 10).largest)
      rows[routeTo(graph, row.object, inEnglish())] = row;
  });
  EXPECT_THAT(rows, testing::ElementsAre(testing::Key("local all"), testing::Key("local all[1]"),
                                         testing::Key("local app"), testing::Key("local app.log"),
                                         testing::Key("local byName"), testing::Key("local list"),
                                         testing::Key("local text")));
  EXPECT_EQ(rows["local app.log"].objects, 2001);
  EXPECT_EQ(rows["local all[1]"].alike, 1500);
  for (const std::string place : {"app.log", "text", "all", "byName", "list"}) {
    const SharedTrace trace =
        run(fmt::format(
                R"({} for _ = 1, 9 do collectgarbage() end local before = collectgarbage("count")
      {} = nil collectgarbage() io.write((before - collectgarbage("count")) * 1024))",
                script, place),
            GetParam());
    const auto bytes = convert<double>(rows["local " + place].bytes);
    EXPECT_NEAR(std::stod(trace->outputText), bytes, place == "app.log" ? bytes / 15 : 64) << place;
  }
}

TEST_P(WhyAliveOn, PredictAsksWhatLuaThenFrees) {
  options.topics.add(Topic::Gc);
  const SharedTrace trace = runClean(R"(local farm, hen = {}, {}
    local also = farm
    also = nil
    hen.lays, farm.dog = {hen}, {}
    hen = nil
    collectgarbage())");
  const std::vector<Question> questions = Quiz{trace, Topic::Gc}.worksheet(9, inEnglish());
  ASSERT_EQ(questions.size(), 3);
  EXPECT_EQ(questions[0].answer, "Yes");
  EXPECT_EQ(questions[1].answer, "No");
  EXPECT_THAT(questions[2].choices,
              testing::AllOf(testing::Contains("None"), testing::Contains(HasSubstr("farm.dog"))));
  EXPECT_EQ(questions[2].answer, "hen and hen.lays");
  for (const char* name : {"hen", "hen.lays", "farm", "farm.dog"}) {
    const TableId table = tableCalled(*trace, name, trace->lastStep()).value();
    EXPECT_EQ(trace->table(table).isFreedBy(trace->lastStep()), name[0] == 'h') << name;
  }
}

TEST_P(WhyAliveOn, PredictQuotesAllThatItsAnswerDependsOn) {
  options.topics.add(Topic::Objects);
  const std::string cycle = "local a = {}\nlocal b = {other = a}\na.other = b\n";
  const std::vector<Question> questions =
      Quiz{runClean(cycle + "a, b = nil, nil\ntype(0)"), Topic::Objects}.worksheet(1, inEnglish());
  ASSERT_EQ(questions.size(), 1);
  ASSERT_THAT(questions[0].prompt, HasSubstr("keep the object b alive"));
  const SharedTrace tried =
      runClean(cycle + "local seen = setmetatable({b}, {__mode = 'v'})\n" + questions[0].statement +
               "\ncollectgarbage() io.write(seen[1] and 'Yes' or 'No')");
  EXPECT_EQ(questions[0].answer, tried->outputText);
}

// One vertex dominates another if taking it out cuts the other off.
TEST(DominatorTree, AgreesWithTakingEachVertexOut) {
  std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same graphs in each run
  for (int round = 0; round < 300; ++round) {
    const std::uint32_t count = 2 + random() % 14;
    Digraph graph;
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      for (auto edges = 1 + random() % 3; edges > 0; --edges)
        graph.targets.push_back(random() % count);
      graph.starts.push_back(convert<std::uint32_t>(graph.targets.size()));
    }
    const Dominators dominators = dominatorsOf(graph);
    for (std::uint32_t out = 1; out < count; ++out) {
      std::vector<std::uint32_t> reached{0};
      for (std::size_t at = 0; at < reached.size();
           ++at) {  // NOLINT(modernize-loop-convert): it grows
        for (std::uint32_t edge = graph.starts[reached[at]]; edge < graph.starts[reached[at] + 1];
             ++edge) {
          const std::uint32_t next = graph.targets[edge];
          if (next != out && std::ranges::count(reached, next) == 0) reached.push_back(next);
        }
      }
      for (std::uint32_t vertex : dominators.order) {
        const bool cutOff = std::ranges::count(reached, vertex) == 0;
        while (vertex != 0 && vertex != out) vertex = dominators.nearest[vertex];
        ASSERT_EQ(vertex == out, cutOff) << "round " << round;
      }
    }
  }
}

}  // namespace
}  // namespace moonscope::test
