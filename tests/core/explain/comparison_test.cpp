#include "core/explain/compare/comparison.h"

#include "tests/core/explain/explaining.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using enum LuaVersion;

Comparison across(std::string_view script, const std::vector<LuaVersion>& versions) {
  std::vector<SharedTrace> traces;
  traces.reserve(versions.size());
  for (const LuaVersion version : versions) traces.push_back(run(script, version));
  return Comparison{traces};
}

std::vector<Steps> walk(const Comparison& comparison, Steps from, Direction direction) {
  std::vector<Steps> path;
  while (const auto next = comparison.advance(from, direction)) path.push_back(from = *next);
  return path;
}

TEST(Comparison, TellsALayoutDifferenceFromOneTheScriptSees) {
  const Comparison comparison = across(puzzle("pairs-order-explicit-indices"), {Lua53, Lua54});
  const Difference first = comparison.firstDifference(english()).value();
  EXPECT_EQ(first.title, "At line 7, 3 has different main positions");
  EXPECT_THAT(first.sides, ElementsAre(HasSubstr("3 % 4 = 3"), HasSubstr("3 % 3 = 0")));
  EXPECT_EQ(
      first.why,
      "In Lua 5.3, an integer is taken modulo the node count. In Lua 5.4, an integer is taken "
      "modulo one less than the node count.");
  const Difference visible = comparison.firstVisibleDifference(english()).value();
  EXPECT_THAT(visible.sides, ElementsAre(HasSubstr("next gives 4"), HasSubstr("next gives 3")));
  EXPECT_THAT(comparison.outputVerdict(english()),
              HasSubstr("“indexed=4,1,2,3 plain=1,2,3,4” from Lua 5.3.6"));
}

TEST(Comparison, OtherProbesHintsAndCollectionsAreNoDifference) {
  const Comparison comparison =
      across("t = {} for i = 1, 300 do t[#t + 1] = {i} t[i] = 0 end collectgarbage() print(#t)",
             installedVersions());
  EXPECT_FALSE(comparison.firstDifference(english()));
  EXPECT_EQ(comparison.outputVerdict(english()), "Every side prints the same.");
  EXPECT_EQ(comparison.ending(1, english()).tables.at(0),
            "t: 512 slots, 0 nodes, 300 keys, 10 rehashes, 8,248 bytes");
}

TEST(Comparison, SteppingTogetherShowsEveryStepOfEverySideOnceEitherWay) {
  const std::string script = randomScript({3, 3, 60, Collector::Running});
  std::vector<SharedTrace> traces;
  for (const LuaVersion version : installedVersions()) traces.push_back(run(script, version));
  const Comparison comparison{traces};
  std::vector<Steps> forward = walk(comparison, Steps(traces.size()), Direction::Forward);

  for (std::size_t side = 0; side < traces.size(); ++side) {
    std::vector<std::uint32_t> expected;
    forEachMoment(traces[side], [&](const Moment& moment, Replay& /*replay*/) {
      expected.push_back(moment.step.number);
      EXPECT_EQ(comparison.alignedWith(side, moment.step)[side], moment.step);
    });
    std::vector<std::uint32_t> shown;
    for (const Steps& steps : forward) {
      const std::uint32_t step = steps[side].number;
      if (step > 0 && (shown.empty() || shown.back() != step)) shown.push_back(step);
    }
    EXPECT_EQ(shown, expected);
  }
  std::vector<Steps> backward = walk(comparison, forward.back(), Direction::Backward);
  std::reverse(backward.begin(), backward.end());
  forward.pop_back();
  EXPECT_TRUE(backward == forward);
}

TEST(Comparison, TwoScriptsMeetAgainAfterAnExtraOperation) {
  const SharedTrace plain = run("local t = {1, 2}\nt[1] = 0\nreturn #t");
  const SharedTrace longer = run("local t = {1, 2}\nt[1] = 0\n\nt[2] = nil\nreturn #t");
  const Comparison comparison{{plain, longer}};
  const Difference first = comparison.firstDifference(english()).value();
  EXPECT_EQ(first.title, "At line 4, not every side does t[2] = nil");
  EXPECT_THAT(first.why, IsEmpty());
  EXPECT_THAT(comparison.firstVisibleDifference(english()).value().sides,
              ElementsAre(HasSubstr("#t is 2"), HasSubstr("#t is 1")));
}

TEST(Comparison, FindsADifferenceBeyondTheRowsItKeeps) {
  const Comparison comparison = across(
      "local t = {1, nil, 3, nil} for i = 1, 210000 do t[1] = i end return #t", {Lua53, Lua54});
  const Difference first = comparison.firstDifference(english()).value();
  EXPECT_THAT(first.title, HasSubstr("#t gives different lengths"));
  EXPECT_EQ(first.steps[0], comparison.trace(0).lastStep());
  EXPECT_TRUE(comparison.advance(first.steps, Direction::Backward));
}

// Reading the string at each use would mean a terabyte.
TEST(Comparison, ReadsALongStringOnce) {
  const Comparison comparison = across(R"(local t, long = {}, ("x"):rep(2^23)
for i = 1, 20000 do t[long] = long local same = t[long] next(t) end
t[long] = long .. _VERSION return t[long])",
                                       {Lua53, Lua54});
  EXPECT_THAT(comparison.firstVisibleDifference(english()).value().title, HasSubstr("At line 3"));
}

TEST(Comparison, QuotesALongLineWhereItDiffers) {
  EXPECT_THAT(across("print(('x'):rep(500) .. _VERSION)", {Lua53, Lua54}).outputVerdict(english()),
              AllOf(HasSubstr("xLua 5.3”"), HasSubstr("xLua 5.4”")));
}

TEST(Comparison, StopsWhenAsked) {
  std::stop_source source;
  source.request_stop();
  const Comparison stopped{{run("t = {1}"), run("t = {1, 2}")}, source.get_token()};
  EXPECT_FALSE(stopped.firstDifference(english()));
  EXPECT_FALSE(stopped.advance(Steps(2), Direction::Forward));
  EXPECT_EQ(stopped.alignedWith(0, Step{1}), (Steps{{1}, {0}}));
}

TEST(Comparison, ASideThatFailsAtOnceJustWaits) {
  const Comparison comparison = across("local t = {7 // 2}", {Lua51, Lua54});
  EXPECT_THAT(comparison.ending(0, english()).summary, HasSubstr("The script failed"));
  EXPECT_THAT(walk(comparison, Steps(2), Direction::Forward),
              ElementsAre(Steps{{0}, {1}}, Steps{{0}, {2}}));
}

}  // namespace
}  // namespace moonscope::test
