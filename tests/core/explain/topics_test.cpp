// The narration of values, strings, closures, the stack and the collector.
#include "core/explain/compare/comparison.h"
#include "core/explain/profile/profile.h"
#include "core/explain/quiz/questions.h"
#include "core/player/step_search.h"
#include "core/trace/stack_state.h"
#include "tests/core/explain/explaining.h"
#include "tests/core/explain/topic_samples.h"

namespace moonscope::test {
namespace {

using enum LuaVersion;

std::string told(std::string_view script, Topic topic, LuaVersion version = Lua54) {
  return transcript(runWith(script, {topic}, version), english(), topic);
}

TEST(TopicNarration, ReadsTheTagThatEachVersionUses) {
  constexpr std::string_view script = "local n, t = 7, {x = 'a'} print(n)";
  EXPECT_THAT(told(script, Topic::Values, Lua51),
              AllOf(HasSubstr("0x03 says number"), HasSubstr("40 bytes: two whole TValues"),
                    HasSubstr("0x04 says string")));
  EXPECT_THAT(told(script, Topic::Values, Lua53),
              AllOf(HasSubstr("0x13 says integer"), HasSubstr("A node takes 32 bytes")));
  EXPECT_THAT(told(script, Topic::Values, Lua54),
              AllOf(HasSubstr("0x03 says integer"), HasSubstr("0x45 is type 5, variant 0")));
}

TEST(TopicNarration, ClaimsAComparisonOfHashesOnlyWhereThereIsOne) {
  for (const LuaVersion version : installedVersions()) {
    const std::string words = told("local w = ('send'):sub(2)", Topic::Strings, version);
    EXPECT_THAT(words, HasSubstr("reserved word number 6"));
    EXPECT_EQ(words.find("the same hash") != std::string::npos, version == Lua52);
  }
}

TEST(TopicNarration, NamesRegistersAndTellsFailedArithmeticApart) {
  const std::string words = told(R"(local function add(a, b) local sum = a + b return sum end
local x = add(2, 3)
pcall(add, 1, nil))",
                                 Topic::Stack);
  EXPECT_THAT(words,
              AllOf(HasSubstr("its parameters: a = 2 and b = 3"), HasSubstr("R2 (sum) now holds 5"),
                    HasSubstr("In place of the function, at slot 5, the call leaves 5"),
                    HasSubstr("ADD cannot compute a + b"),
                    HasSubstr("An error has jumped straight to pcall")));
}

TEST(TopicNarration, ClosingACoroutineIsNoResumeAndAnIteratorHasOneName) {
  const std::string words = told(R"(local co = coroutine.create(function()
  local c <close> = setmetatable({}, {__close = function() for _ in ipairs({}) do end end})
  coroutine.yield()
end)
coroutine.resume(co) coroutine.close(co))",
                                 Topic::Stack);
  const std::string closing = words.substr(words.find("coroutine.close"));
  EXPECT_THAT(closing, AllOf(HasSubstr("is being closed"), HasSubstr("emptied its stack"),
                             Not(HasSubstr("is resumed")), Not(HasSubstr("function has ended")),
                             HasSubstr("Calling ipairs_iterator")));
}

TEST(TopicNarration, OutputWaitsForACFunctionThatHasCalledBack) {
  for (const LuaVersion version : installedVersions()) {
    const SharedTrace trace = runWith(
        "local o = setmetatable({}, {__tostring = function() return 'o' end})\n"
        "print(o, 12345)",
        {Topic::Strings}, version);
    const Step made = trace->topicSteps.at(ordinal(Topic::Strings)).back();
    const EventReader events{trace};
    const Record record = events.at(made);
    EXPECT_EQ(
        trace->strings[std::get<event::Strings>(record.event).subjects.at(0).string.asString()],
        "12345");
    EXPECT_EQ(trace->site(record.operation.site).line, 2U);
    for (const Output& output : trace->outputs) {
      EXPECT_TRUE(output.step >= made || !trace->textOf(output).ends_with("12345"));
    }
  }
}

TEST(TopicNarration, NoFrameIsDroppedWithoutAnErrorOrAClose) {
  constexpr std::string_view script =
      R"(local function f(n) if n > 0 then return f(n - 1) end return type(n) end
debug.sethook(function() end, "l") f(1) debug.sethook()
local co = coroutine.wrap(function() f(2) coroutine.yield() end) co() co()
table.sort({1, 2}, function(a, b) return a < b end)
setmetatable({}, {__gc = function() f(1) end}) collectgarbage()
local function deep(n) if n > 0 then deep(n - 1) end end deep(203))";
  for (const LuaVersion version : installedVersions()) {
    EXPECT_THAT(told(script, Topic::Stack, version), Not(HasSubstr("dropped")));
  }
}

void expectTold(const SharedTrace& trace, Topic topic, const std::string& inEnglish,
                const std::string& inChinese) {
  EXPECT_THAT(transcript(trace, english(), topic), HasSubstr(inEnglish));
  EXPECT_THAT(transcript(trace, chinese(), topic), HasSubstr(inChinese));
}

// The outline at the first step whose title has these words.
Outline outlineOf(const SharedTrace& trace, Topic topic, std::string_view title) {
  std::optional<Outline> found;
  forEachMoment(
      trace,
      [&](const Moment& moment, Replay& replay) {
        const Narration narration = narrate(moment, replay.events(), english());
        if (!found && narration.title.find(title) != std::string::npos) found = narration.outline;
      },
      topic);
  return found.value();
}

TEST(TopicNarration, OutlinesTickNothingThatNeedNotHaveHappened) {
  const SharedTrace trace =
      runWith(R"(coroutine.wrap(function() local x return function() return x end end)()
local one, other = "a", "b" local _ = one == other)",
              {Topic::Stack, Topic::Closures, Topic::Strings});
  const auto progressOf = [&](Topic topic, std::string_view title, std::string_view line) {
    const std::vector<OutlineLine> lines = outlineOf(trace, topic, title).lines;
    return lines.at(std::ranges::find(lines, line, &OutlineLine::text) - lines.begin()).progress;
  };
  EXPECT_EQ(progressOf(Topic::Stack, "is dead", "yield: keep it, switch back"), Progress::Skipped);
  EXPECT_EQ(progressOf(Topic::Closures, "closes", "read and write through them"),
            Progress::Skipped);
  EXPECT_EQ(progressOf(Topic::Strings, "differ", "same address? equal"), Progress::Skipped);
}

TEST(TopicNarration, MajorCollectionsAreNoChangeOfMode) {
  const SharedTrace trace = runWith("local t = {} for i = 1, 1500 do t[i] = {} end", {Topic::Gc});
  expectTold(trace, Topic::Gc, "The mode is still generational", "模式仍是分代模式");
  EXPECT_THAT(transcript(trace, english(), Topic::Gc), Not(HasSubstr("is now incremental")));
}

TEST(TopicNarration, CountsAllThatIsFreedOrFinalized) {
  const SharedTrace trace = runWith(R"(collectgarbage() collectgarbage() collectgarbage("stop")
local meta, files = {__gc = type}, {}
for i = 1, 100 do files[i] = setmetatable({}, meta) end
files = nil collectgarbage()
collectgarbage())",
                                    {Topic::Gc});
  expectTold(trace, Topic::Gc, "and 96 more", "另外 96 个");
  expectTold(trace, Topic::Gc, "The sweep frees 100 objects", "清扫释放了 100 个对象");
}

TEST(TopicNarration, ATailCallReplacesTheFrameOnEveryVersion) {
  for (const LuaVersion version : installedVersions()) {
    const SharedTrace trace =
        runWith("local function g(x) local y return x end return g(1)", {Topic::Stack}, version);
    expectTold(trace, Topic::Stack, "slid down over the caller's frame", "盖住了调用者的栈帧");
    EXPECT_THAT(transcript(trace, english(), Topic::Stack),
                AllOf(HasSubstr("its parameters: x = 1."), Not(HasSubstr("Leaving the script"))));
  }
}

TEST(TopicNarration, CountsArgumentsBeyondThoseShown) {
  EXPECT_THAT(told("math.max(('x'):rep(50):byte(1, -1))", Topic::Stack), HasSubstr("and 46 more"));
}

TEST(TopicNarration, ArithmeticThatFailsGivesNoResult) {
  EXPECT_THAT(told("pcall(function(t) local x = 1 x = t + 1 end, {})", Topic::Stack),
              HasSubstr("ADDI cannot compute t + 1"));
}

TEST(TopicNarration, OnlyTheResultOfAConcatenationIsCopiedByIt) {
  const std::string words = told("local n = 4321 local s = 'x' .. n", Topic::Strings);
  ASSERT_THAT(words, HasSubstr("Hashing \"4321\""));
  EXPECT_EQ(words.find("has copied its operands"), words.rfind("has copied its operands"));
}

TEST(TopicNarration, JoiningUpvaluesAssignsNothing) {
  EXPECT_THAT(told(R"(local a, b = 1, 2
local function f() return a end
local function g() return b end
debug.upvaluejoin(f, 1, g, 1))",
                   Topic::Closures),
              Not(HasSubstr("becomes")));
}

TEST(TopicNarration, KnowsTheVarargTablesAndExternalStringsOf55) {
  if (installedVersions().back() != Lua55) GTEST_SKIP() << "needs Lua 5.5";
  expectTold(runWith("local function f(...t) t[1] = 9 return ... end f(1)", {Topic::Stack}, Lua55),
             Topic::Stack, "from the function's vararg table", "可变参数表");
  const SharedTrace trace = externalStringTrace();
  expectTold(trace, Topic::Strings, "counts as long at any length", "不论多短都算长字符串");
  expectTold(trace, Topic::Strings, "both 4, so Lua has to compare the bytes", "必须比较字节");
  EXPECT_THAT(transcript(trace, english(), Topic::Strings), Not(HasSubstr("over 40")));
  EXPECT_EQ(outlineOf(trace, Topic::Strings, "are equal").function, "luaS_eqstr");
}

TEST(TopicNarration, AnOldTraceOpensAndClaimsOnlyWhatItHolds) {
  const SharedTrace trace = versionOneTrace();
  for (const Topic topic : allTopics)
    EXPECT_THAT(transcript(trace, english(), topic), Not(IsEmpty()));
  expectTold(trace, Topic::Gc, "The sweep frees objects", "清扫释放了一些对象");
  expectTold(trace, Topic::Closures, "is open: it points to the variable", "是开放的");
  expectTold(trace, Topic::Stack, "A new frame starts at slot 3.", "新的栈帧从栈槽 3 开始。");
  // The first picture holds five stale registers.
  const EventReader events{trace};
  const Step first = events.nextShown({Topic::Stack}, {}).value();
  const StackState begun = stackStepAt(events, first).after;
  EXPECT_EQ(begun.running().top(), 3U);
  const StackState next =
      stackStepAt(events, events.nextShown({Topic::Stack}, first).value()).after;
  EXPECT_EQ(next.running().at(3), Value(Kind::LuaFunction, 3));
  EXPECT_EQ(next.running().top(), 4U);
}

TEST(TopicNarration, AValueLeadsToItsLatestBytes) {
  const SharedTrace trace =
      runWith("local n = 1 n = 2 t = {x = 3} t.x = 4 print(n)", {Topic::Values});
  const EventReader events{trace};
  const auto valueAt = [&](std::optional<Step> step) {
    return std::get<event::Bytes>(events.at(step.value()).event).value;
  };
  const Step end = trace->lastStep();
  const TableId table = trace->findTable("t", end).value();
  const Value key = trace->checkpoints.back().world.find(table)->nodes[0].key;
  EXPECT_EQ(valueAt(bytesOfEntry(events, end, table, key)), Value::integer(4));
  EXPECT_EQ(valueAt(bytesOfEntry(events, Step{}, table, key)), Value::integer(3));
  EXPECT_FALSE(bytesOfEntry(events, end, table, Value::integer(1)));
}

TEST(TopicNarration, OtherTopicsChangeNoComparisonQuestionOrProfile) {
  const SharedTrace plain = run(relocationScript);
  const SharedTrace full = runWith(relocationScript, {allTopics.begin(), allTopics.end()});
  ASSERT_GT(full->lastStep(), plain->lastStep());
  EXPECT_FALSE(Comparison({plain, full}).firstDifference(english()));
  EXPECT_EQ(transcript(full), transcript(plain));
  EXPECT_EQ(Quiz{full}.worksheet(99, english()).size(),
            Quiz{plain}.worksheet(99, english()).size());
  EXPECT_EQ(profileOf(full, english()).byLine.size(), profileOf(plain, english()).byLine.size());
  EXPECT_EQ(historyOf(*full).back().bytes, historyOf(*plain).back().bytes);
}

}  // namespace
}  // namespace moonscope::test
