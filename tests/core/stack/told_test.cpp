// What is said about tests, loops and errors, against what the script itself prints.
#include <regex>

#include "core/explain/bytecode/loop_registers.h"
#include "core/explain/narration/narration.h"
#include "core/explain/narration/stack/stack_facts.h"
#include "tests/core/bytecode/fixture.h"

namespace moonscope::test {
namespace {

class StackSentences : public StackTraces {
 protected:
  // The first group of each match in the steps' words, a line each.
  std::string said(const SharedTrace& trace, const char* pattern) const {
    const std::regex wanted{pattern};
    std::string found;
    Replay replay{trace};
    for (const Step step : trace->topicSteps[ordinal(Topic::Stack)]) {
      replay.seek(step);
      const Narration told = narrate(replay.moment(), replay.events(), text);
      const std::string words = withoutMarks(told.title + " " + told.body);
      if (std::smatch match; std::regex_search(words, match, wanted)) found += match.str(1) + "\n";
    }
    return found;
  }
};
INSTANTIATE_TEST_SUITE_P(, StackSentences, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(StackSentences, ATestComesOutAsItsConditionDoes) {
  std::string script = "local a, b, no, t = 1, 2, false, setmetatable({}, {__lt = rawequal})\n";
  for (const std::string condition : {"a < b", "b < a", "a <= 1", "a == b", "a == 1", "b == 'x'",
                                      "a > 5", "b >= 2", "no", "a", "t < t"}) {
    script += fmt::format(
        "if {0} then print(true) else print(false) end\n"
        "if not ({0}) then print(false) else print(true) end\n",
        condition);
  }
  const SharedTrace trace = runClean(script);
  EXPECT_EQ(said(trace, "comes out (true|false)"), trace->outputText);
}

TEST_P(StackSentences, ALoopIsSkippedOrGoesOnAsOftenAsItsBodyRuns) {
  for (const std::string head :
       {"i = 1, 0", "i = 1, 3", "i = 3, 1, -1", "i = 1, 3, -1", "i = 0.5, 2", "i = 2.5, 2",
        "i in pairs({5, 6})", "i in next, {}"}) {
    SCOPED_TRACE(head);
    const SharedTrace trace = runClean("for " + head + " do print() end");
    const std::size_t rounds = trace->outputText.size();
    const bool counts = head.starts_with("i =");
    EXPECT_EQ(said(trace, "(body is skipped)").empty(), rounds > 0 || !counts);
    // From 5.4 a counting loop falls into its first round.
    const bool fallsIn = counts && GetParam() >= LuaVersion::Lua54 && rounds > 0;
    EXPECT_EQ(said(trace, "loop goes on()").size(), rounds - (fallsIn ? 1 : 0));
    const bool onIntegers = fallsIn && head.find('.') == std::string::npos;
    EXPECT_EQ(said(trace, "follow the first: (\\d+)"),
              onIntegers ? fmt::format("{}\n", rounds - 1) : "");
  }
}

TEST_P(StackSentences, TheRoundsToGoAreThoseThatTheBodyThenRuns) {
  const SharedTrace trace = runClean("for i = 10, 1, -3 do print((i - 1) / 3 + 1 .. '') end");
  const std::string left = std::regex_replace(trace->outputText, std::regex{"\\.0"}, "");
  ASSERT_EQ(left, "4\n3\n2\n1\n");
  // The first count is FORPREP's, and the last FORLOOP finds none left.
  EXPECT_EQ(said(trace, "(?:follow the first: |down, to |R\\d has )(\\d+)"),
            GetParam() >= LuaVersion::Lua54 ? "3\n2\n1\n0\n0\n" : "");
}

TEST_P(StackSentences, AHandlerIsToldOnlyWhenLuaCallsItForAnError) {
  const SharedTrace trace = runClean(
      "local function handler(message) if message then print(message) end end\n"
      "xpcall(function() handler() local t = {} return t.x.y end, handler)\n"
      "xpcall(function() pcall(error, 'caught') end, handler)\n"
      "xpcall(function() error('thrown', 0) end, handler)");
  EXPECT_EQ(said(trace, "error calls the handler handler .*raised: \"(.*?)\"\\."),
            trace->outputText);
  EXPECT_THAT(said(trace, "The error arose in .* at (GET\\w+)"),
              testing::AnyOf("GETTABLE\n", "GETFIELD\n"));
}

TEST_P(StackSentences, ALoopsRegistersAreLabelledAsWhatGetlocalFindsInThem) {
  const SharedTrace trace = runClean(R"(local names = {[10] = "index", [30] = "limit", [5] = "step",
      [4] = "to go", [next] = "iterator", [_G] = "state"}
    local function show(last)
      for at = 3, 9 do
        local name, value = debug.getlocal(2, at)
        if name == last then return end
        print(value == nil and "nil" or names[value] or "control")
      end
    end
    for i = 10, 30, 5 do show("i") break end
    for key in next, _G do show("key") break end)");
  std::string labels;
  StackState state;
  for (const Found<event::Stack>& found : eventsOf<event::Stack>(trace)) {
    state.apply(found.event);
    const ThreadStack& stack = state.running();
    if (found.event.change != StackChange::Called || stack.depth != 2 || !stack.frame().isLua())
      continue;
    const FrameImage& script = stack.caller();
    for (const std::string_view key : loopLabelsAt(*trace, *trace->prototype(script.prototype),
                                                   script.pc, registersFrom(stack, script.base))) {
      // Nothing is to be closed here.
      if (!key.empty()) labels += (text[key] == "closing" ? "nil" : text[key]) + "\n";
    }
  }
  EXPECT_EQ(labels, trace->outputText);
}

TEST_P(StackSentences, VarargsAndAMetamethodsResultAreThosePrinted) {
  const SharedTrace trace = runClean(
      "local t = setmetatable({}, {__add = function() return 41 end})\nlocal sum = t + 1\n"
      "print(sum)\nlocal function all(...) print(...) end all(7, 8, 9)");
  EXPECT_EQ(said(trace, "\\(sum\\) now holds (\\d+)") +
                std::regex_replace(said(trace, "registers now hold (.*)\\."),
                                   std::regex{", | and "}, "\t"),
            trace->outputText);
}

}  // namespace
}  // namespace moonscope::test
