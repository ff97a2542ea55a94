// One object has one name, and two objects never share one.
#include <set>

#include "core/player/search.h"
#include "core/text/literal.h"
#include "core/text/table_called.h"
#include "core/text/words.h"
#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

using Names = std::vector<std::string>;

Names scriptTableNames(const Trace& trace) {
  Names names;
  for (const TableId table : trace.scriptTables) names.push_back(tableName(trace, table));
  return names;
}

Names itemsOfKept(const SharedTrace& trace) {
  const TableId kept = trace->findTable("kept", trace->lastStep()).value();
  const TableState& table = *trace->checkpoints.back().world.find(kept);
  Names names;
  for (std::uint32_t key = 1; key <= table.liveSlots; ++key) {
    names.push_back(literal(*trace, table.valueAt(Place::slot(key))));
  }
  return names;
}

Names foundAtEnd(const SharedTrace& trace, std::string_view shown, std::string_view typed) {
  Replay replay{trace};
  replay.seek(trace->lastStep());
  Names labels;
  for (const Match& match :
       search({replay, trace->findTable(shown, replay.step()).value()}, typed)) {
    labels.push_back(match.label);
  }
  return labels;
}

constexpr std::string_view twoUnits = R"(local hp = {}
local unit = {x = 1}
hp[unit] = 10
unit = {x = 2}
hp[unit] = 20)";

TEST(Names, TablesThatOneVariableHeldAreToldApartInBothLanguages) {
  const SharedTrace trace = run(twoUnits);
  EXPECT_THAT(scriptTableNames(*trace), ElementsAre("hp", "unit#2", "unit#3"));
  for (const Text* text : {&english(), &chinese()}) {
    EXPECT_THAT(transcript(trace, *text),
                AllOf(HasSubstr("unit#2"), HasSubstr("unit#3"), Not(HasSubstr("unit "))));
  }
}

TEST(Names, ABareVariableMeansTheTableThatItHeldLastAlsoToSearch) {
  const SharedTrace trace = run(twoUnits);
  EXPECT_EQ(tableCalled(*trace, "unit", trace->lastStep()), TableId{3});
  EXPECT_EQ(tableCalled(*trace, "unit", trace->table(TableId{3}).created.previous()), TableId{2});
  EXPECT_EQ(tableCalled(*trace, "hp#2", trace->lastStep()), std::nullopt);
  EXPECT_EQ(foundAtEnd(trace, "hp", "unit").at(0), "unit#3");
  EXPECT_THAT(foundAtEnd(trace, "hp", "unit.x"), ElementsAre("unit#3.x = 2"));
  EXPECT_THAT(foundAtEnd(trace, "hp", "unit#2.x"), ElementsAre("unit#2.x = 1"));
}

TEST(Names, EveryNameLeadsBackToItsTableAtEveryStep) {
  const SharedTrace trace = run(R"(
    collectgarbage("stop")
    local rows = {{}, {}}
    rows[1] = {inner = {}}
    local first = {}
    do local first = rows[2] first.x = 1 end
    local function take(parameter) end
    take({}) take({})
    local function early(ring) end
    early(setmetatable({}, {}))
    local deep = {{{{{{}}}}}}
    local long = {}
    for i = 1, 40 do long[("a"):rep(30) .. i % 2 .. ("b"):rep(30) .. i .. ("c"):rep(30)] = {} end
    _G["rows.x"], _G["two words"], rows.x = {}, {}, {}
    local size = string.len("") + #package.loaded
    local string, package = {}, {loaded = {}}
    for i = 1, 2 do local thread = {} end
    local a_name_that_is_longer_than_the_forty_bytes_of_a_field = {}
    local ring = {{}}
    ring[1][1] = ring)");
  std::set<std::string> names;
  for (const std::vector<TableId>* tables : {&trace->scriptTables, &trace->libraryTables}) {
    for (const TableId table : *tables) {
      const std::string name = tableName(*trace, table);
      EXPECT_TRUE(names.insert(name).second) << name;
      EXPECT_FALSE(name.starts_with("thread#"));
      for (const Step step : {trace->table(table).created, trace->lastStep()}) {
        EXPECT_EQ(tableCalled(*trace, name, step), table) << name;
      }
      EXPECT_EQ(foundAtEnd(trace, "rows", name).at(0), name);
    }
  }
  EXPECT_THAT(names, testing::IsSupersetOf(
                         {"rows[1]#2", "rows[1]#4", "rows[1]#4.inner", "first#6", "deep[1][1][1]",
                          "string", "a_name_that_is_longer_than_the_forty_bytes_of_a_field"}));
}

TEST(Names, NumbersAreTheSameWhicheverTopicsAreRecorded) {
  constexpr std::string_view script = R"(
    local function unused() end
    local spare, idle = coroutine.create(unused), ("x"):gmatch(".")
    do local gone = function() return spare end end
    local a, b, c, d = 1, 2, 3, 4
    collectgarbage()
    local function add(x, y) return x + y end
    local kept = {add, coroutine.create(add), ("y"):gmatch("."), {{}}, io.stdout, math,
                  newproxy and newproxy() or debug.upvalueid(function() return a end, 1)})";
  for (const LuaVersion version : installedVersions()) {
    const char* lastUserdata = version == LuaVersion::Lua51 ? "userdata#1" : "light#1";
    const Names plain = itemsOfKept(run(script, version));
    EXPECT_THAT(plain, ElementsAre("function#5", "thread#2", "builtin#6", "kept[4]", "io.stdout",
                                   "math", lastUserdata))
        << versionName(version);
    EXPECT_EQ(run(script, version)->scriptTables.front(), TableId{1});
    for (const Topic topic : allTopics) {
      EXPECT_EQ(itemsOfKept(runWith(script, {topic}, version)), plain) << versionName(version);
    }
  }
}

TEST(Names, ALocalInTheLastStatementNamesItsOwnTable) {
  for (const LuaVersion version : installedVersions()) {
    EXPECT_THAT(scriptTableNames(*run("local a = {} local b = {}", version)),
                ElementsAre("a", "b"));
  }
}

TEST(Names, TheScriptsNumbersStepOverThoseOfOlderTables) {
  const SharedTrace trace = run("for i = 1, 10000 do local t = {math.pi} end");
  std::set<TableId> ids{trace->scriptTables.begin(), trace->scriptTables.end()};
  EXPECT_EQ(ids.size(), 10000);
  EXPECT_FALSE(ids.contains(trace->findTable("math", trace->lastStep()).value()));
  EXPECT_LT(ids.rbegin()->value, 10100);
}

TEST(Names, AStandardFunctionGoesByItsName) {
  for (const LuaVersion version : installedVersions()) {
    EXPECT_THAT(itemsOfKept(run(R"(local kept = {print, string.gmatch, math.random, require,
                                      io.stdout.write, ipairs({}), next}
                                   local next = {})",
                                version)),
                ElementsAre("print", "string.gmatch", "math.random", "require", "file:write",
                            "ipairs_iterator", "builtin next"));
  }
}

TEST(Names, EveryFunctionOfEveryLibraryHasOne) {
  for (const LuaVersion version : installedVersions()) {
    const Names names = itemsOfKept(run(R"(local kept = {(pairs({}))}
      for _, library in pairs(package.loaded) do
        for _, value in pairs(library) do
          if type(value) == "function" then kept[#kept + 1] = value end
        end
      end)",
                                        version));
    EXPECT_GT(names.size(), 100);
    EXPECT_THAT(names, testing::Each(Not(HasSubstr("#")))) << versionName(version);
  }
}

TEST(Names, ACountedFunctionOfAnOldTraceIsNotTakenForAStandardOne) {
  EXPECT_EQ(literal(*run(""), Value{Kind::CFunction, 17}), "builtin#17");
}

TEST(Search, FindsAKeyThatAnotherTableHasAfterTheShownOnes) {
  const SharedTrace trace = run("other = {hp = 1, [70] = 2, mana = 3} shown = {hp = 4}");
  EXPECT_THAT(foundAtEnd(trace, "shown", "mana"), ElementsAre("other.mana = 3"));
  EXPECT_THAT(foundAtEnd(trace, "shown", "[70]"), ElementsAre("other[70] = 2"));
  EXPECT_THAT(foundAtEnd(trace, "shown", "hp"), ElementsAre("shown.hp = 4", "other.hp = 1"));
  EXPECT_THAT(foundAtEnd(trace, "shown", "shown.mana"), IsEmpty());
}

TEST(Names, AVariableKeepsItsNameAgainstParameters) {
  const SharedTrace trace = run(R"(local function keep(t, job) end
    keep({}, {1})
    local t = {})");
  EXPECT_THAT(scriptTableNames(*trace), ElementsAre("table#1", "job", "t"));
  EXPECT_EQ(tableCalled(*trace, "t", trace->table(TableId{3}).created), TableId{3});
  const EventReader events{trace};
  Names statements;
  for (const TableId table : trace->scriptTables)
    statements.push_back(statementOf(events, events.at(trace->table(table).created).operation));
  EXPECT_THAT(statements, ElementsAre("{…}", "{…}", "t = {…}"));
}

TEST(Names, AnUnnamedMetatableGoesByItsRole) {
  const SharedTrace trace = run("local t = setmetatable({}, {__index = {}})");
  EXPECT_THAT(scriptTableNames(*trace), ElementsAre("t", "metatable", "metatable.__index"));
  for (const char* name : {"metatable", "metatable#2", "table#2"})
    EXPECT_EQ(tableCalled(*trace, name, trace->lastStep()), TableId{2}) << name;
  EXPECT_THAT(scriptTableNames(*run("local a, b = setmetatable({}, {}), setmetatable({}, {})")),
              ElementsAre("a", "metatable#2", "b", "metatable#4"));
  EXPECT_THAT(scriptTableNames(*run("local metatable = setmetatable({}, {})")),
              ElementsAre("metatable", "metatable#2"));
}

TEST(Names, WhatCMakesGoesByWhereItIsKept) {
  for (const LuaVersion version : installedVersions()) {
    EXPECT_THAT(itemsOfKept(run(R"(local cdemo = require("cdemo")
      local v = cdemo.vector(1, 2)
      local kept = {cdemo.area, getmetatable(v).__add, v.length, getmetatable(v),
                    io.stdin, io.stdout, io.stderr})",
                                version)),
                ElementsAre("cdemo.area", "__add", "vector:length", "registry.vector", "io.stdin",
                            "io.stdout", "io.stderr"))
        << versionName(version);
  }
}

TEST(Names, AFieldThatIsAmbiguousOrLeadsBackNamesNoFunction) {
  const Names names = itemsOfKept(run(R"(local t, kept = {}, {}
    for i = 1, 3 do kept[i] = ("x"):gmatch(".") end
    t.f = kept[1] t.f = kept[2]
    t[kept[3]] = {f = kept[3]})"));
  EXPECT_THAT(names, AllOf(testing::SizeIs(3), testing::Each(testing::StartsWith("builtin#"))));
}

}  // namespace
}  // namespace moonscope::test
