// The model against real memory, on random operations.
#include <functional>

#include "tests/core/record/each_version.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

constexpr std::uint32_t scriptsPerTest = sanitized ? 4 : 40;
constexpr int sequencesPerScript = 25;

SharedTrace runRandom(RunOptions options, std::uint32_t seed, Collector collector,
                      Intruders intruders = Intruders::None, const std::string& opening = {}) {
  options.checkDepth = CheckDepth::WholeTable;
  options.seed = seed * 2654435761U;
  return run(opening + randomScript({seed, sequencesPerScript, 60, collector, intruders}), options);
}

ON_EVERY_VERSION(RandomOperations);

TEST_P(RandomOperations, MatchMemoryAfterEachOneAndAdoptNothingWithTheCollectorStopped) {
  std::uint32_t relocations = 0;
  for (std::uint32_t seed = 0; seed < scriptsPerTest; ++seed) {
    const SharedTrace trace = runRandom(options, seed, Collector::Stopped);
    ASSERT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message << "seed " << seed;
    ASSERT_EQ(trace->mismatches, 0U) << "seed " << seed;
    ASSERT_EQ(trace->adopted, 0U) << "seed " << seed;
    relocations += trace->totals.relocations;
  }
  EXPECT_GT(relocations, 25 * scriptsPerTest);
}

TEST_P(RandomOperations, MatchMemoryAfterEachOneWithTheCollectorRunning) {
  std::uint32_t adopted = 0;
  for (std::uint32_t seed = 1000; seed < 1000 + scriptsPerTest; ++seed) {
    const SharedTrace trace = runRandom(options, seed, Collector::Running);
    ASSERT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message << "seed " << seed;
    ASSERT_EQ(trace->mismatches, 0U) << "seed " << seed;
    adopted += trace->adopted;
  }
  EXPECT_GT(adopted, 3 * scriptsPerTest);
}

TEST_P(RandomOperations, MatchMemoryAmongDebugHooksAndFinalizers) {
  for (std::uint32_t seed = 2000; seed < 2000 + scriptsPerTest / 2; ++seed) {
    const Collector collector = seed % 2 == 0 ? Collector::Running : Collector::Stopped;
    const SharedTrace trace = runRandom(options, seed, collector, Intruders::Some);
    ASSERT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message << "seed " << seed;
    ASSERT_EQ(trace->mismatches, 0U) << "seed " << seed;
    ASSERT_EQ(trace->adopted > 0, collector == Collector::Running) << "seed " << seed;
  }
}

ON_EVERY_VERSION(NextWithAFloat);

TEST_P(NextWithAFloat, FindsTheIntegerKeyWhereTheRuleSaysSo) {
  const SharedTrace trace = runClean("print((pcall(next, {[7] = 1}, 7.0)))");
  const bool finds = rulesFor(GetParam()).nextEquatesNumbers;
  EXPECT_EQ(trace->outputText, finds ? "true\n" : "false\n");
  EXPECT_EQ(eventsOf<event::Resume>(trace).size(), finds ? 1U : 0U);
  EXPECT_EQ(eventsOf<event::RejectKey>(trace).size(), finds ? 0U : 1U);
}

struct BrokenRule {
  const char* name;
  LuaVersion version;
  void (*breakIt)(Rules&);
  std::string provocation;  // for a rule that random operations seldom meet
};

class BrokenRules : public testing::TestWithParam<BrokenRule> {};

INSTANTIATE_TEST_SUITE_P(
    , BrokenRules,
    testing::ValuesIn(std::vector<BrokenRule>{
        {"NumberHash", LuaVersion::Lua54,
         [](Rules& r) { r.numberHash = NumberHash::IntegerLowBits; }},
        {"FloatHash", LuaVersion::Lua52, [](Rules& r) { r.numberHash = NumberHash::FloatHalves; }},
        {"Seed", LuaVersion::Lua54, [](Rules& r) { r.seedsStrings = false; }},
        {"Sampling", LuaVersion::Lua53, [](Rules& r) { r.samplesStrings = false; }},
        {"NilValues", LuaVersion::Lua53, [](Rules& r) { r.insertsNilValues = false; }},
        {"NewIndex", LuaVersion::Lua51, [](Rules& r) { r.insertsBeforeNewIndex = false; }},
        {"LastFree", LuaVersion::Lua54, [](Rules& r) { r.fewestNodesWithLastFree = 8; }},
        {"ArrayKeyBits", LuaVersion::Lua54, [](Rules& r) { r.arrayKeyBits = 4; }},
        {"ArrayFill", LuaVersion::Lua54, [](Rules& r) { r.arrayFill = ArrayFill::AtLeastThird; }},
        {"CountsArray", LuaVersion::Lua54, [](Rules& r) { r.alwaysCountsArray = false; }},
        {"SpareNodes", LuaVersion::Lua54, [](Rules& r) { r.addsSpareNodes = true; }},
        {"Reinsertion", LuaVersion::Lua54, [](Rules& r) { r.reinsertsBackwards = true; }},
        {"NextNumbers", LuaVersion::Lua53, [](Rules& r) { r.nextEquatesNumbers = false; },
         "next({[7] = 1}, 7.0) "},
        {"Length", LuaVersion::Lua54, [](Rules& r) { r.lengthSearch = LengthSearch::FromEnd; }},
        {"LengthProbe", LuaVersion::Lua53, [](Rules& r) { r.largestLengthProbe = 2; }},
    }),
    [](const testing::TestParamInfo<BrokenRule>& each) { return each.param.name; });

TEST_P(BrokenRules, ShowAsMismatches) {
  RunOptions options;
  options.version = GetParam().version;
  options.rules = rulesFor(options.version);
  GetParam().breakIt(*options.rules);
  // Each is something that a difference could be blamed on. The last makes the table at work weak.
  for (const char* opening :
       {"", "debug.sethook(function() end, 'l') ", "debug.sethook(function() end, '', 1) ",
        "local function doom() setmetatable({}, {__gc = doom}) end doom() "
        "if newproxy then getmetatable(newproxy(true)).__gc = doom end ",
        "local at setmetatable(_G, {__index = function() return at end, __newindex = "
        "function(_, _, new) at = setmetatable(new, {__mode = 'kv'}) end}) "}) {
    for (const Collector collector : {Collector::Stopped, Collector::Running}) {
      std::uint32_t mismatches = 0;
      for (std::uint32_t seed = 0; seed < 40 && mismatches == 0; ++seed) {
        mismatches =
            runRandom(options, seed, collector, Intruders::None, opening + GetParam().provocation)
                ->mismatches;
      }
      EXPECT_GT(mismatches, 0U) << opening;
    }
  }
}

TEST(Mismatch, IsCountedAlikeUnderAHook) {
  const std::string script = "\nlocal t = {}\nfor k = 8, 320, 8 do\nt[k] = k\nend";
  RunOptions options;
  options.rules = rulesFor(LuaVersion::Lua54);
  options.rules->numberHash = NumberHash::IntegerLowBits;
  const SharedTrace hooked = run("debug.sethook(function() end, 'l')" + script, options);
  EXPECT_GT(hooked->mismatches, 30U);
  EXPECT_EQ(hooked->mismatches, run(script, options)->mismatches);
  EXPECT_EQ(hooked->adopted, 0U);
}

TEST(Mismatch, IsFoundByTheDefaultCheckAndThePictureTakesTheTruth) {
  const std::string script = "t = {[8] = 1, [16] = 2, [24] = 3}; t[32] = 4";
  RunOptions options;
  options.rules = rulesFor(LuaVersion::Lua54);
  options.rules->numberHash = NumberHash::IntegerLowBits;
  const SharedTrace wrong = run(script, options);
  EXPECT_GT(wrong->mismatches, 0U);
  const auto repaired = finalState(wrong, "t");
  const auto truth = finalState(run(script), "t");
  for (NodeIndex node{0}; node.value < 4; ++node.value) {
    EXPECT_EQ((*repaired)[node].key, (*truth)[node].key);
    EXPECT_EQ((*repaired)[node].next, (*truth)[node].next);
  }
}

}  // namespace
}  // namespace moonscope::test
