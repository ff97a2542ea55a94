// Counts and causes in what is said of tables, against what the script itself observes.
#include "core/explain/compare/comparison.h"
#include "core/explain/profile/profile.h"
#include "core/text/literal.h"
#include "core/text/words.h"
#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

using enum LuaVersion;

std::vector<Narration> clearingsIn(const SharedTrace& trace, const Text& text = english()) {
  std::vector<Narration> told;
  forEachMoment(trace, [&](const Moment& moment, Replay& replay) {
    if (!std::holds_alternative<event::ClearWeak>(moment.event)) return;
    told.push_back(narrate(moment, replay.events(), text));
  });
  return told;
}

Difference visibleBetween(std::string_view script, LuaVersion one, LuaVersion other) {
  return Comparison{{run(script, one), run(script, other)}}
      .firstVisibleDifference(english())
      .value();
}

TEST(Causes, AVarargTableHasNoConstructorAndEachVersionItsOrder) {
  for (const LuaVersion version : installedVersions()) {
    if (version != Lua51 && version != Lua55) continue;
    const SharedTrace trace = run(version == Lua51 ? "(function(...) return arg end)(7, 8, 9)"
                                                   : "(function(...t) return t end)(7, 8, 9)",
                                  version);
    EXPECT_THAT(transcript(trace),
                AllOf(HasSubstr("A table for the extra arguments"), Not(HasSubstr("constructor"))));
    std::string stored;
    forEachMoment(trace, [&](const Moment& moment, Replay& /*replay*/) {
      if (moment.operation.kind == OperationKind::Create) {
        EXPECT_EQ(statementOf(EventReader{trace}, moment.operation),
                  version == Lua51 ? "...arg" : "...t");
      }
      if (moment.operation.first == moment.step && moment.operation.kind == OperationKind::Set) {
        stored += literal(*trace, moment.operation.key);
      }
    });
    EXPECT_EQ(stored, version == Lua51 ? "123\"n\"" : "\"n\"123");
  }
}

TEST(Causes, AWeakEntryGoesByTheModeAtThatStep) {
  // `keep` is printed at the end, so it was alive throughout.
  constexpr std::string_view script = R"(local keep, meta = {}, {__mode = "k"}
local w = setmetatable({}, meta)
local function lose(key, value) w[key or {}] = value or {} end
local function collect() collectgarbage() collectgarbage() print(next(w)) end
lose(nil, keep) collect()
meta.__mode = "v" lose(keep, nil) collect()
meta.__mode = "kv" lose(nil, keep) collect()
print(type(keep)))";
  for (const LuaVersion version : installedVersions()) {
    SCOPED_TRACE(versionName(version));
    const SharedTrace trace = run(script, version);
    ASSERT_EQ(trace->outputText, "nil\nnil\nnil\ntable\n");
    const std::vector<Narration> told = clearingsIn(trace);
    ASSERT_EQ(told.size(), 3);
    EXPECT_THAT(told[0].body, AllOf(HasSubstr("its keys weakly"), Not(HasSubstr("keeps keep"))));
    EXPECT_THAT(told[1].body, AllOf(HasSubstr("its values weakly"), Not(HasSubstr("keeps keep"))));
    EXPECT_THAT(told[2].body, HasSubstr("at least one of"));
    EXPECT_THAT(clearingsIn(trace, chinese())[0].body, HasSubstr("对键是弱引用"));
    if (version < Lua54) continue;
    EXPECT_EQ(told[0].outline.function, "clearbykeys");
    EXPECT_EQ(told[1].outline.function, "clearbyvalues");
    EXPECT_EQ(told[2].outline.function, "atomic");
  }
}

TEST(Causes, OnlyPossibleIndicesCountForTheArray) {
  const SharedTrace trace = run("local t = {[-1] = 1, [-2] = 1} t[1] = 1");
  EXPECT_THAT(transcript(trace), HasSubstr("would need 2 keys, and only 1 of those counted"));
  EXPECT_THAT(transcript(trace, chinese()), HasSubstr("只有 1 个可以作为数组下标"));
}

TEST(Causes, StoringNilUnderAnAbsentKeyBreaksATraversal) {
  constexpr std::string_view script =
      "local t = {a = 1, b = 2} for k in pairs(t) do t[k] = nil t[100] = nil t[101] = nil end";
  const SharedTrace trace = run(script, Lua53);
  EXPECT_THAT(trace->outcome.message, HasSubstr("invalid key to 'next'"));
  EXPECT_THAT(transcript(trace), HasSubstr("store nil only under keys that exist"));
  EXPECT_THAT(transcript(trace, chinese()), HasSubstr("只能向已有的键存入 nil"));
  EXPECT_EQ(run(script, Lua54)->outcome.ending, Ending::Finished);
  forEachMoment(trace, [](const Moment& moment, Replay& replay) {
    if (!std::holds_alternative<event::Insert>(moment.event)) return;
    EXPECT_NE(narrate(moment, replay.events(), english()).mechanism, Mechanism::Deletion);
  });
}

TEST(Causes, ARehashThatTheKeySurvivedIsNotBlamed) {
  EXPECT_THAT(transcript(run(R"(local t = {[10] = 1}
for k in pairs(t) do
  t[11] = 1
  t[k] = nil
  for i = 20, 30 do t[i] = i end
end)")),
              AllOf(HasSubstr("next cannot find 10"), Not(HasSubstr("rehash at line 3 dropped"))));
}

TEST(Causes, RemoveShiftsHolesAndClearsOnce) {
  const std::string told = transcript(run("local t = {1, nil, 3, 4} table.remove(t, 1)"));
  EXPECT_THAT(told, AllOf(HasSubstr("ends by clearing t[4]"), Not(HasSubstr("clearing t[1]"))));
}

TEST(Causes, AMissIsNotTakenForTheNextOperationsMetamethod) {
  EXPECT_THAT(transcript(run("local t, p = {}, setmetatable({}, {__len = type}) return t.x, #p")),
              HasSubstr("The result is nil."));
}

TEST(Causes, WithoutEphemeronsAValueHoldsItsKey) {
  constexpr std::string_view script = R"(local extra = setmetatable({}, {__mode = "k"})
do local owner = {} extra[owner] = {back = owner} end
collectgarbage() collectgarbage()
print(next(extra) ~= nil))";
  EXPECT_EQ(run(script, Lua51)->outputText, "true\n");
  EXPECT_EQ(run(script, Lua54)->outputText, "false\n");
  const Difference difference = visibleBetween(script, Lua51, Lua54);
  EXPECT_EQ(difference.title, "At line 4, next(extra) has different results");
  EXPECT_THAT(difference.why, AllOf(HasSubstr("the collector has cleared more"),
                                    HasSubstr("Lua 5.1 has no ephemerons")));
}

TEST(Causes, EphemeronsAreNotBlamedForACollectionThatOneSideLacks) {
  const Difference difference = visibleBetween(R"(local w = setmetatable({}, {__mode = "k"})
local function add() w[{}] = {} end add()
collectgarbage(_VERSION == "Lua 5.1" and "count" or "collect") next(w))",
                                               Lua51, Lua54);
  EXPECT_THAT(difference.why, AllOf(HasSubstr("has cleared more"), Not(HasSubstr("ephemerons"))));
}

TEST(Causes, HolesAreNotBlamedForEveryLength) {
  EXPECT_THAT(visibleBetween("return #setmetatable({1}, {__len = type})", Lua51, Lua54).why,
              AllOf(HasSubstr("In Lua 5.1, # on a table ignores __len"), Not(HasSubstr("holes"))));
  EXPECT_EQ(
      visibleBetween("local t = {1} t[1] = _VERSION == 'Lua 5.1' or nil return #t", Lua51, Lua54)
          .why,
      "The sides have different keys in t here.");
}

TEST(Causes, OneInterpreterIsNotBlamedForAnAddress) {
  constexpr std::string_view script = "local t = {} for n = 1, 30 do t[{}] = n end";
  RunOptions shifted;
  shifted.arguments = {std::string(1000, 'x'), std::string(3000, 'x')};
  const auto why = [](const SharedTrace& one, const SharedTrace& other) {
    return Comparison{{one, other}}.firstDifference(english()).value().why;
  };
  EXPECT_THAT(why(run(script), run(script, shifted)), HasSubstr("not the same in these runs"));
  EXPECT_THAT(why(run(script), run(script, Lua53)), HasSubstr("each interpreter"));
}

TEST(Causes, AChainIsJudgedByItsKeysNotByTheOneLookedFor) {
  const Profile profile = profileOf(
      run("local t = {} for i = 1, 63 do t[i * 64] = i end t[false] = 1", Lua53), english());
  EXPECT_THAT(profile.findings.at(0).remedy, HasSubstr("their common step"));
}

TEST(Causes, DeletionsAreBlamedOnlyWhereThereAreSome) {
  const SharedTrace trace = run(R"(local t = {}
for i = 1, 1000 do t[i * 1000] = i end
local guarded = setmetatable(t, {__newindex = function() end})
for i = 1, 4000 do guarded[-i] = i end)",
                                Lua51);
  ASSERT_GT(trace->totals.rehashes, 40);
  EXPECT_THAT(profileOf(trace, english()).findings, IsEmpty());
}

}  // namespace
}  // namespace moonscope::test
