// Listings side by side, and questions about registers.
#include "core/explain/bytecode/paired_listing.h"
#include "core/explain/quiz/questions.h"
#include "tests/core/bytecode/fixture.h"
#include "tests/core/bytecode/luac_listing.h"
#include "tests/core/bytecode/samples.h"

namespace moonscope::test {
namespace {

struct BytecodeTeaching : StackTraces {
  PairedListing pairedWith(LuaVersion rival, std::string_view script, std::size_t function = 0,
                           std::string_view rivalScript = {}) const {
    RunOptions other = options;
    other.version = rival;
    const SharedTrace trace = runClean(script);
    return pairListings(*trace, trace->prototypes.at(function),
                        *run(rivalScript.empty() ? script : rivalScript, other), {"one", "other"},
                        text);
  }
};
INSTANTIATE_TEST_SUITE_P(, BytecodeTeaching, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(BytecodeTeaching, EachSideOfAPairIsLuacsListingInOrder) {
  const std::string script = everyOpcode(LuaVersion::Lua51);
  const std::array versions{GetParam(), LuaVersion::Lua53};
  for (const std::size_t function : {0U, 3U}) {
    const PairedListing paired = pairedWith(versions[1], script, function);
    for (const std::size_t side : {0U, 1U}) {
      std::vector<std::string> shown;
      std::vector<std::string> listed;
      for (const PairedRow& row : paired.rows) {
        if (row.pcs.at(side) != 0) shown.emplace_back(nameOf(paired.formula(row, side).opcode));
      }
      const std::vector<LuacFunction> functions = luacListing(script, versions.at(side));
      for (const LuacInstruction& each : functions.at(function).code) listed.push_back(each.opcode);
      EXPECT_EQ(shown, listed);
    }
    const auto alone = std::ranges::count(paired.rows, Likeness::Alone, &PairedRow::likeness);
    EXPECT_LT(alone * 4, paired.rows.size());
    if (versions[0] == versions[1]) {
      EXPECT_THAT(paired.summary, testing::HasSubstr("alike"));
    }
  }
}

TEST_P(BytecodeTeaching, AnAddedLineIsTheOnlyDifferenceBetweenTwoScripts) {
  const PairedListing paired =
      pairedWith(GetParam(), "local a = 1\nprint(a)", 0, "local a = 1\na = not a\nprint(a)");
  std::vector<std::string> differing;
  for (const PairedRow& row : paired.rows) {
    if (row.likeness != Likeness::Same) differing.push_back(paired.formula(row, 1).line());
  }
  EXPECT_THAT(differing, testing::ElementsAre("a = not a"));
  EXPECT_THAT(paired.summary, testing::HasSubstr("Only other uses NOT."));
  EXPECT_EQ(pairedWith(GetParam(), "local function f() end", 1, "print(1)").summary,
            "other has no such function.");
}

TEST_P(BytecodeTeaching, TheAnswersAreWhatTheScriptPrints) {
  const SharedTrace trace = runClean(
      "local a, s, t = 6, 'x', {9}\nlocal b = a * 7\nlocal c = a / 2\nlocal d = s .. a\n"
      "local e = not a\nlocal f = t[1]\nlocal g = t.none\nlocal third = a / 9\n"
      "print(b, c, '\"' .. d .. '\"', e, f, g)");
  Quiz quiz{trace, Topic::Stack};
  std::string answers;
  for (auto asked = quiz.next({}, text); asked; asked = quiz.next(asked->last, text)) {
    const std::uint32_t line = trace->site(asked->site).line;
    if (line > 8) break;
    answers += (answers.empty() ? "" : "\t") + asked->answer;
    EXPECT_THAT(asked->prompt, testing::HasSubstr(fmt::format("R{} ", line + 1)));
    EXPECT_THAT(asked->statement, testing::Not(testing::HasSubstr(asked->answer)));
    EXPECT_EQ(checkTyped(*asked, " " + asked->answer), Verdict::Right);
    EXPECT_EQ(checkTyped(*asked, "'42'"), Verdict::Wrong);
    EXPECT_EQ(checkTyped(*asked, "x6"), Verdict::NotAnAnswer);
  }
  EXPECT_EQ(answers + "\n", trace->outputText);
  EXPECT_EQ(quiz.worksheet(3, text).size(), 3U);
}

TEST_P(BytecodeTeaching, OtherRegistersAreNoOtherWayAndTheirCauseIsNamed) {
  constexpr std::string_view script = R"(local function f(a, ...)
      g = a .. a
      local x = print
      return (debug.getlocal(1, 2))
    end
    io.write(f("")))";
  const bool reserves = runClean(script)->outputText != "x";
  const PairedListing paired = pairedWith(LuaVersion::Lua53, script, 1);
  EXPECT_EQ(paired.summary.find("one keeps R1 for") != std::string::npos, reserves);
  EXPECT_EQ(std::ranges::any_of(paired.rows, &PairedRow::renumbered), reserves);
  EXPECT_TRUE(std::ranges::is_sorted(paired.rows, {}, &PairedRow::line));
  for (const PairedRow& row : paired.rows) {
    if (row.pcs[1] == 0) continue;
    const Opcode code = paired.formula(row, 1).opcode;
    EXPECT_NE(row.likeness, Likeness::Alone) << nameOf(code);
    EXPECT_TRUE(code != opcode("MOVE") || row.likeness == Likeness::Same);
  }
}

TEST_P(BytecodeTeaching, AnAnswerIsJudgedByItsValueAndType) {
  const SharedTrace trace = runClean(
      "local a = 7\nlocal half = a / 2\nlocal text = a .. 2\nlocal twice = a * 2\n"
      "io.write(tostring(tostring(14.0) == tostring(twice)))");
  Quiz quiz{trace, Topic::Stack};
  const Question half = quiz.next({}, text).value();
  EXPECT_EQ(checkTyped(half, "3.50"), Verdict::Right);
  EXPECT_EQ(checkTyped(half, "3.5."), Verdict::NotAnAnswer);
  EXPECT_EQ(typeMissedBy(half, "'3.5'"), Kind::Float);
  const Question joined = quiz.next(half.last, text).value();
  EXPECT_EQ(checkTyped(joined, "'72.0'"), Verdict::Wrong);
  EXPECT_EQ(typeMissedBy(joined, "72"), Kind::String);
  EXPECT_EQ(typeMissedBy(joined, "73"), std::nullopt);
  const Question twice = quiz.next(joined.last, text).value();
  EXPECT_EQ(checkTyped(twice, "14.0") == Verdict::Right, trace->outputText == "true");
}

}  // namespace
}  // namespace moonscope::test
