// The narration of values, strings, closures, the stack and the collector.
#include "core/explain/bytes_lookup.h"
#include "core/explain/comparison.h"
#include "core/explain/profile.h"
#include "core/explain/questions.h"
#include "tests/core/explain/explaining.h"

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
                    HasSubstr("Its first result, 5, has replaced the function in R1 (x)"),
                    HasSubstr("ADD cannot work on these operands"),
                    HasSubstr("An error has jumped straight to pcall")));
}

TEST(TopicNarration, AValueLeadsToItsLatestBytes) {
  const SharedTrace trace =
      runWith("local n = 1 n = 2 t = {x = 3} t.x = 4 print(n)", {Topic::Values});
  const EventReader events{trace};
  const auto valueAt = [&](std::optional<Step> step) {
    return std::get<event::Bytes>(events.at(step.value()).event).value;
  };
  const Step end = trace->lastStep();
  EXPECT_EQ(valueAt(bytesOfVariable(events, end, "n")), Value::integer(2));
  EXPECT_EQ(valueAt(bytesOfVariable(events, Step{}, "n")), Value::integer(1));
  const TableId table = valueAt(bytesOfVariable(events, end, "t")).asTable();
  const Value key = trace->checkpoints.back().world.find(table)->nodes[0].key;
  EXPECT_EQ(valueAt(bytesOfEntry(events, end, table, key)), Value::integer(4));
  EXPECT_FALSE(bytesOfVariable(events, end, "x"));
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
