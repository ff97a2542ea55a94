#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/app/cli/program.h"

namespace moonscope::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using Commands = Program;

TEST_F(Commands, LayoutAgreesWithTheStockInterpreter) {
  save("values.lua", R"(
    collectgarbage("stop")
    t = {1, 2.0, 0.1, -0.5, 1e300, 1 / 0, -1 / 0, 2 ^ 53, 1e17, nil, "", "a\"b\\c\n\0\127\255中", false,
         {}, print, function() end, coroutine.create(function() end), io.stdout}
    for i = 1, 20 do t["key" .. i] = i t[i + 0.5] = true end
    t[true], t[2 ^ 62], t.key3, t[7.5] = 1, 2, nil, nil)");
  const std::string tool = (dataFolder() / "tools/real-layout.lua").string();
  for (const LuaVersion version : installedVersions()) {
    for (const std::string& script :
         {std::string{"values.lua"}, puzzle("sharded-ids-collide"), puzzle("fill-backwards"),
          puzzle("long-string-keys-collide"), puzzle("nil-store-shrinks-table")}) {
      SCOPED_TRACE(fmt::format("{} on {}", script, versionName(version)));
      const Json real = Json::parse(
          sh(fmt::format("{} '{}' {} | tail -n 1", stockProgram("lua", version), tool, script))
              .out);
      const Finished ours =
          moonscope(fmt::format("layout {} --table t --json --lua {} --seed {}", script,
                                versionName(version), real["seed"].dump()));
      ASSERT_EQ(ours.status, 0) << ours.error;
      const Json layout = Json::parse(ours.out);
      for (const auto& field : real.items())
        EXPECT_EQ(layout[field.key()], field.value()) << field.key();
    }
  }
}

TEST_F(Commands, LayoutShowsAnyStep) {
  save("a.lua", "local t = {}\nt.x = 1\nt.y = 2\nt.x = nil");
  const auto layoutAt = [&](const std::string& step) {
    return Json::parse(moonscope("layout a.lua --table t --json --step " + step).out);
  };
  EXPECT_EQ(layoutAt("1")["nodes"].size(), 0);
  const Json resizing = layoutAt(
      R"($(moonscope trace a.lua | jq '[.events[] | select(.type == "resize")][-1].step'))");
  EXPECT_EQ(resizing["rehashes"], 2);
  EXPECT_EQ(resizing["old"]["nodes"][0]["key"], "\"x\"");
  EXPECT_THAT(moonscope("layout a.lua --table t").out,
              AllOf(HasSubstr("1 of 2 nodes"), ContainsRegex(R"("x" +\(cleared\))")));
}

TEST_F(Commands, LayoutFindsFreedAndNestedTables) {
  save("a.lua", "t = {5} t = nil config = {paths = {'a'}} collectgarbage() collectgarbage()");
  const Json freed = Json::parse(moonscope("layout a.lua --table t --json").out);
  EXPECT_EQ(freed["array"], Json::array({"5"}));
  EXPECT_EQ(freed["freed"], true);
  EXPECT_THAT(moonscope("layout a.lua --table config.paths").out, HasSubstr("\"a\""));
}

TEST_F(Commands, ExplainTellsStepsAndOutputInOrder) {
  save("a.lua", "local t = {}\nt[1] = 'a'\nprint('between')\nt[2] = 'b'");
  const Finished told = moonscope("explain a.lua --topic tables");
  EXPECT_EQ(told.status, 0);
  EXPECT_THAT(told.out,
              ContainsRegex(R"(a.lua:2  t\[1\] = "a".*Rehash.*output: between.*a.lua:4  t\[2\])"));
  EXPECT_THAT(told.out, Not(HasSubstr("_G")));
  EXPECT_THAT(moonscope("explain a.lua --step 1").out, Not(HasSubstr("a.lua:2")));
  EXPECT_THAT(moonscope("explain a.lua --lang zh").out, HasSubstr("重哈希"));
}

TEST_F(Commands, ExplainEndsOnHowTheRunEndedUnlessStepsAreChosen) {
  save("a.lua", "local t = {}\nerror('late')");
  EXPECT_THAT(moonscope("explain a.lua").out, ContainsRegex("error from line 2.*a.lua:2: late"));
  EXPECT_THAT(moonscope("explain a.lua --step 1").out, Not(HasSubstr("The end")));
}

TEST_F(Commands, ACFunctionThatNoLineCalledIsHeadedByNoLine) {
  save("a.lua", "coroutine.wrap(type)(1)");
  EXPECT_THAT(moonscope("explain a.lua --topic stack").out,
              testing::AllOf(HasSubstr("Calling type"), Not(HasSubstr("a.lua:0"))));
}

TEST_F(Commands, EachTopicIsRecordedToldAndDrawnOnlyWhenAskedFor) {
  save("a.lua",
       "local t = {}\nlocal function f() return 'k' .. #t end\nt[f()] = {}\ncollectgarbage()");
  ASSERT_EQ(moonscope("trace a.lua -o plain.json").status, 0);
  ASSERT_EQ(moonscope("trace --topic values,strings --topic closures --topic stack --topic gc "
                      "a.lua -o all.json")
                .status,
            0);
  std::set<std::string> tellings;
  std::set<std::string> figures;
  for (const std::string topic : {"tables", "values", "strings", "closures", "stack", "gc"}) {
    SCOPED_TRACE(topic);
    const Finished told = moonscope("explain a.lua --topic " + topic);
    EXPECT_EQ(told.status, 0);
    EXPECT_THAT(told.out, ContainsRegex(R"(a.lua:[1-4]  .*[0-9]  \[[A-Z])"));
    tellings.insert(moonscope("explain all.json --topic " + topic).out);
    ASSERT_EQ(moonscope("render all.json -o a.svg --no-caption --topic " + topic).status, 0);
    figures.insert(sh("grep -v 'seed 1' a.svg | grep '<text'").out);
    EXPECT_EQ(moonscope("explain plain.json --topic " + topic).status, topic == "tables" ? 0 : 2);
  }
  EXPECT_EQ(tellings.size(), 6);
  EXPECT_EQ(figures.size(), 6);
}

TEST_F(Commands, ProfileCountsByLineAndByTable) {
  save("a.lua", "local t = {}\nfor i = 1, 8 do t[i] = i end");
  const Json profile = Json::parse(moonscope("profile a.lua --json").out);
  EXPECT_EQ(profile["operations"], 9);
  EXPECT_EQ(profile["rehashes"], 4);
  EXPECT_EQ(profile["adopted"], 0);
  EXPECT_EQ(profile["mismatches"], 0);
  EXPECT_EQ(profile["by_line"][0]["line"], 2);
  EXPECT_EQ(profile["by_table"][0]["name"], "t");
  EXPECT_THAT(moonscope("profile a.lua").out, ContainsRegex("rehashes +4\n.*a.lua:2.*a.lua:1 t"));
  EXPECT_THAT(moonscope("profile --json " + puzzle("churn-in-full-cache")).out,
              HasSubstr(R"("kind":"churn")"));
}

TEST_F(Commands, CompareSaysWhereVersionsOrScriptsPart) {
  const Finished versions =
      moonscope("compare --lua 5.3,5.4 " + puzzle("length-after-clearing-slots"));
  EXPECT_EQ(versions.status, 0);
  EXPECT_THAT(versions.out, ContainsRegex("First difference.*Lua 5.3.*Lua 5.4.*How they end"));

  save("a.lua", "local t = {1, 2}");
  save("b.lua", "local t = {[1] = 1, [2] = 2}");
  EXPECT_THAT(moonscope("compare a.lua b.lua").out,
              ContainsRegex("First difference.*a.lua.*b.lua"));
  EXPECT_THAT(moonscope("compare a.lua").out,
              AllOf(HasSubstr("No difference"), HasSubstr("Lua 5.1")));
}

TEST_F(Commands, CompareListsTheBytecodeOfEachFunction) {
  save("a.lua", "local x = 2\nlocal function f(a) return a + x end");
  const Finished listed = moonscope("compare a.lua --lua 5.3,5.4 --topic stack");
  EXPECT_EQ(listed.status, 0);
  EXPECT_THAT(listed.out,
              AllOf(ContainsRegex("LOADK +x = 2 +≠ +2 +LOADI +x = 2"),
                    ContainsRegex("function at line 2\n.*> +3 +MMBIN +else try __add")));
  EXPECT_THAT(moonscope("compare a.lua --topic gc").error, HasSubstr("tables or stack"));
}

TEST_F(Commands, ExplainShowsTheSourceOrSaysWhyNot) {
  save("a.lua", "local t = {[10] = 1, [13] = 2, [2] = 3}");
  EXPECT_THAT(moonscope("explain a.lua").out, Not(HasSubstr("ltable.c")));
  EXPECT_THAT(moonscope("explain a.lua --source").out,
              ContainsRegex("ltable.c:[0-9]+ luaH_newkey\n[^\n]*mp[^\n]*\n"
                            " *\\| mp = node 1; othern = node 1; f = node 3; key = 13"));
  EXPECT_THAT(moonscope("explain a.lua --source --lang zh").out, HasSubstr("mp = 节点 1"));

  const Finished without =
      sh("moonscope trace a.lua -o a.json && mkdir bin share && "
         "cp \"$(command -v moonscope)\" bin && ln -s '" +
         assetsFolder().string() + "' share && bin/moonscope explain a.json --source");
  EXPECT_EQ(without.status, 0);
  EXPECT_THAT(without.out, AllOf(HasSubstr("Lua 5.4 is not installed"), Not(HasSubstr("ltable.c")),
                                 HasSubstr("| Inserting a new key: ")));
}

TEST_F(Commands, RenderPassesItsOptionsOn) {
  save("a.lua", "local t = {'left'}\nlocal u = {'right'}");
  ASSERT_EQ(moonscope("render a.lua -o t.svg --table t --lang zh --seed 9").status, 0);
  EXPECT_THAT(readFile(folder / "t.svg"),
              AllOf(HasSubstr("left"), Not(HasSubstr("right")), HasSubstr("种子 9")));
  EXPECT_EQ(sh("moonscope render a.lua -o s.png --step 1-2 --width 320 --theme dark --no-caption "
               "&& identify -format '%f %w %[fx:mean<0.5] ' s-*")
                .out,
            "s-1.png 320 1 s-2.png 320 1 ");
}

TEST_F(Program, ExplainShowsTheLookupsOfStringsWhereThereAreNoOthers) {
  save("only.lua", "print(('moon'):len(), '10' + 1)");
  EXPECT_THAT(moonscope("explain only.lua").out,
              AllOf(HasSubstr("\"moon\"'s metatable has __index"), HasSubstr("string.len"),
                    HasSubstr("arith_add(\"10\", 1)"), testing::Not(HasSubstr("_G.print"))));
  save("mixed.lua", "local t = {('moon'):len()}");
  EXPECT_THAT(moonscope("explain mixed.lua").out, testing::Not(HasSubstr("__index")));
  EXPECT_THAT(moonscope("explain mixed.lua --table 'string metatable'").out, HasSubstr("__index"));
}

}  // namespace
}  // namespace moonscope::test
