// What a trace says about each kind of thing that a script does.
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

ON_EVERY_VERSION(Observation);

TEST_P(Observation, LibraryCallsShowTheLengthTheyAskFor) {
  const SharedTrace trace = runClean("t = {1, 2}\ntable.insert(t, 3)");
  const auto borders = eventsOf<event::Border>(trace);
  ASSERT_EQ(borders.size(), 1U);
  EXPECT_EQ(borders[0].event.length, 2);
  EXPECT_EQ(trace->site(borders[0].operation.site), (Site{SourceId{0}, 2, "table.insert"}));
}

TEST_P(Observation, ALookupFollowsIndexFromTableToTable) {
  const SharedTrace trace =
      runClean("base = {x = 5}; top = setmetatable({}, {__index = base}); local found = top.x");
  const auto follows = eventsOf<event::Follow>(trace);
  ASSERT_EQ(follows.size(), 1U);
  EXPECT_EQ(follows[0].event.handler, Value::table(tableNamed(trace, "base")));
  const auto read = eventsOf<event::Read>(trace).back();
  EXPECT_TRUE(read.operation.chained);
  EXPECT_EQ(read.event.value, Value::integer(5));
}

TEST_P(Observation, TablesGoByTheirVariables) {
  const SharedTrace trace = runClean(R"(
    local first = {1}
    local alias = first
    local later, captured
    later = {1, 2}
    local function set(parameter) captured = {1, 2, 3} end
    set({1, 2, 3, 4})
    global = {inner = {}}
    for _ = 1, 2 do local each = {} ; each[1] = 1 end
    print(string.len(""))
  )");
  std::vector<std::string_view> names;
  for (const TableId table : trace->scriptTables) {
    if (trace->table(table).name) names.push_back(trace->strings[trace->table(table).name]);
  }
  EXPECT_THAT(names, testing::ElementsAre("first", "later", "parameter", "captured", "global",
                                          "each", "each"));
  EXPECT_EQ(tableNamed(trace, "alias"), tableNamed(trace, "first"));
  EXPECT_EQ(tableNamed(trace, "each"), trace->scriptTables.back());
  EXPECT_EQ(trace->table(trace->scriptTables.at(5)).holder, tableNamed(trace, "global"));
  EXPECT_TRUE(trace->table(tableNamed(trace, "string")).library);
  EXPECT_TRUE(trace->table(tableNamed(trace, "_G")).library);
}

TEST_P(Observation, ALocalInTheLastStatementNamesItsTable) {
  EXPECT_EQ(finalState(runClean("local last = {1, 2}"), "last")->liveSlots, 2U);
}

TEST_P(Observation, OutputCarriesItsStepAndStream) {
  const SharedTrace trace =
      runClean("local t = {}; t[1] = 1; io.write('a'); t[2] = 2; io.stderr:write('b')");
  ASSERT_EQ(trace->outputs.size(), 2U);
  const auto writes = eventsOf<event::Write>(trace);
  EXPECT_GE(trace->outputs[0].step, writes.at(0).step);
  EXPECT_LT(trace->outputs[0].step, writes.at(1).step);
  EXPECT_EQ(trace->outputs[1].stream, Stream::Error);
  EXPECT_EQ(trace->textOf(trace->outputs[1]), "b");
}

TEST_P(Observation, TheCollectorsWorkIsAdoptedWithItsCause) {
  const SharedTrace trace = runClean(R"(
    weak = setmetatable({}, {__mode = "v"})
    strong = {}
    local function fill() local gone = {}; weak[1] = gone; strong[gone] = 1; strong[gone] = nil end
    fill()
    collectgarbage()
  )");
  ASSERT_EQ(eventsOf<event::ClearWeak>(trace).size(), 1U);
  ASSERT_EQ(eventsOf<event::KillKey>(trace).size(), 1U);
  EXPECT_EQ(trace->site(eventsOf<event::ClearWeak>(trace)[0].operation.site).function,
            "collectgarbage");
  EXPECT_EQ(trace->adopted, 2U);
  EXPECT_EQ(finalState(trace, "weak")->liveSlots, 0U);
  EXPECT_TRUE(finalState(trace, "strong")->nodes[0].dead);
  EXPECT_EQ(finalState(trace, "gone"), nullptr);
}

TEST_P(Observation, AFinalizersWorkIsRecordedStepByStep) {
  const SharedTrace trace = runClean(R"(
    t = {}
    local function doom(action)
      if newproxy then getmetatable(newproxy(true)).__gc = action else setmetatable({}, {__gc = action}) end
    end
    doom(function()
      t.done = true; table.insert(t, 1)
    end)
    collectgarbage()
  )");
  const auto write = eventsOf<event::Write>(trace).back();
  EXPECT_EQ(trace->site(write.operation.site), (Site{SourceId{0}, 7, "table.insert"}));
  EXPECT_EQ(trace->adopted, 0U);
  EXPECT_EQ(finalState(trace, "t")->liveNodes, 1U);
}

TEST_P(Observation, ATableThatBecomesWeakLaterIsFollowed) {
  const SharedTrace trace = runClean(R"(
    local meta = {}
    weak = setmetatable({}, meta)
    ;(function() weak[1] = {} end)()
    collectgarbage()
    meta.__mode = "v"
    collectgarbage()
    print(weak[1])
  )");
  EXPECT_EQ(trace->outputText, "nil\n");
  EXPECT_EQ(trace->site(eventsOf<event::ClearWeak>(trace).at(0).operation.site).line, 7U);
}

TEST_P(Observation, TheMainThreadIsALiveWeakKey) {
  const SharedTrace trace = runClean(R"(
    local t, main = setmetatable({}, {__mode = "k"}), coroutine.running() or "main"
    for i = 1, 20 do t[i + 0.5] = i; t[main] = 1; t[main] = nil end
  )");
  EXPECT_EQ(trace->adopted, 0U);
}

TEST_P(Observation, ATableAtAReusedAddressIsANewTable) {
  const SharedTrace trace = runClean(
      "local seen, reused = {}, false\n"
      "for i = 1, 50 do local at = tostring({i}); reused = reused or seen[at]; seen[at] = true; "
      "collectgarbage() end\n"
      "print(reused)");
  EXPECT_EQ(trace->outputText, "true\n");
  EXPECT_EQ(trace->scriptTables.size(), 51U);
}

TEST_P(Observation, AnErrorGivesItsLineAndKeepsTheStepsBeforeIt) {
  const SharedTrace trace = run("t = {}\nt[1] = 1\nt[nil] = 2\nt[2] = 2", options);
  EXPECT_EQ(trace->outcome.ending, Ending::ScriptError);
  EXPECT_THAT(trace->outcome.message, testing::HasSubstr("index is nil"));
  EXPECT_EQ(trace->outcome.line, 3U);
  EXPECT_EQ(finalState(trace, "t")->liveSlots, 1U);
  EXPECT_EQ(eventsOf<event::RejectKey>(trace).size(), 1U);

  EXPECT_EQ(run("\n\nlocal = 1", options)->outcome.line, 3U);
  EXPECT_EQ(run("local function f() error('x', 2) end\nf()", options)->outcome.line, 2U);
  const Outcome thrown = run("\nerror({})", options)->outcome;
  EXPECT_EQ(thrown.message, "(error object is a table value)");
  EXPECT_EQ(thrown.line, 2U);
}

TEST_P(Observation, ExitEndsTheRunWithItsSteps) {
  EXPECT_EQ(finalState(runClean("t = {1}; os.exit(0); t[2] = 2"), "t")->liveSlots, 1U);
  EXPECT_EQ(run("os.exit(3, true)", options)->outcome.message, "the script exited with status 3");
}

}  // namespace
}  // namespace moonscope::test
