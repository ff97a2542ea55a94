// What every command promises: options, where output goes, and exit statuses.
#include <fmt/core.h>

#include <sstream>

#include "core/trace/json.h"
#include "tests/app/cli/program.h"

namespace moonscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using Contract = Program;

TEST_F(Contract, HelpAndVersionGoToStandardOutput) {
  const Finished help = moonscope("--help");
  EXPECT_EQ(help.status, 0);
  for (const std::string name :
       {"trace", "layout", "explain", "profile", "compare", "render", "versions"}) {
    EXPECT_THAT(help.out, HasSubstr("\n  " + name + " "));
    EXPECT_THAT(moonscope(name + " --help").out, HasSubstr("moonscope " + name));
  }
  EXPECT_THAT(moonscope("--version").out, testing::MatchesRegex("moonscope [0-9.]+\n"));
  EXPECT_THAT(moonscope("trace --help --lang zh").out, HasSubstr("种子"));
  EXPECT_THAT(sh("LC_ALL=zh_CN.UTF-8 moonscope --help").out, HasSubstr("命令"));
}

TEST_F(Contract, VersionsListsAllFive) {
  const std::string list = moonscope("versions").out;
  EXPECT_EQ(std::count(list.begin(), list.end(), '\n'), 5);
  for (const LuaVersion version : installedVersions()) {
    EXPECT_THAT(list, HasSubstr("Lua " + *installedRelease(version)));
  }
}

TEST_F(Contract, PrintsGoWhereTheResultDoesNot) {
  save("a.lua", "t = {1} print('said') io.stderr:write('warned')");
  const Finished plain = moonscope("trace a.lua");
  EXPECT_EQ(plain.status, 0);
  EXPECT_THAT(plain.out, StartsWith("{"));
  EXPECT_EQ(plain.error, "said\nwarned");

  const Finished toFile = moonscope("trace a.lua -o a.json");
  EXPECT_EQ(toFile.out, "said\n");
  EXPECT_EQ(toFile.error, "warned");
  EXPECT_EQ(readFile(folder / "a.json"), plain.out);

  EXPECT_EQ(moonscope("trace a.lua -o /dev/stdout").out, plain.out);
  EXPECT_EQ(sh("echo kept >log; moonscope trace a.lua -o /dev/stdout >>log; cat log").out,
            "kept\n" + plain.out);
  EXPECT_EQ(sh("echo kept >log; moonscope trace a.json -o /dev/stderr 2>>log; cat log").out,
            "kept\n" + plain.out);
}

TEST_F(Contract, OpeningATraceNeverRunsItsScript) {
  save("a.lua", "t = {1} io.open('made', 'w'):close() print('ran')");
  ASSERT_EQ(sh("moonscope trace a.lua --trust -o a.json && rm made").status, 0);
  const Finished again = moonscope("trace a.json --trust");
  EXPECT_EQ(again.out, readFile(folder / "a.json"));
  EXPECT_EQ(again.error, "");
  EXPECT_FALSE(exists(folder / "made"));
  EXPECT_THAT(moonscope("explain a.json --lua 5.1").error, HasSubstr("recorded on Lua 5.4"));
}

TEST_F(Contract, TheScriptGetsItsArgumentsInputVersionAndSeed) {
  save("a.lua", "print(_VERSION, arg[1], arg[2], io.read())");
  EXPECT_EQ(
      sh("echo typed | moonscope trace a.lua --lua 5.2 --seed 4294967295 -o a.json -- --lua 'b c'")
          .out,
      "Lua 5.2\t--lua\tb c\ttyped\n");
  EXPECT_THAT(readFile(folder / "a.json"), HasSubstr("\"seed\":4294967295"));
}

TEST_F(Contract, AFailedScriptGivesOneAndTheResultSoFar) {
  save("a.lua", "t = {7}\nerror('broken')");
  const Finished failed = moonscope("layout a.lua --table t --json");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, HasSubstr(R"("array":["7"])"));
  EXPECT_THAT(failed.error, HasSubstr("a.lua:2: broken"));
  EXPECT_EQ(moonscope("layout a.lua --table later").status, 1);

  save("b.lua", "not Lua");
  const Finished unparsed = moonscope("trace b.lua");
  EXPECT_EQ(unparsed.status, 1);
  EXPECT_THAT(unparsed.out, HasSubstr("script_error"));
}

TEST_F(Contract, ALimitGivesThreeAndNamesItsFlag) {
  save("a.lua", "t = {1} while true do t[1] = 2 end");
  save("b.lua", "t = {1} while true do end");
  save("c.lua", "t = {1} local s = ('x'):rep(2 ^ 26)");
  for (const auto& [script, flag, value] :
       {std::array<std::string, 3>{"a.lua", "--max-events", "100"},
        {"b.lua", "--timeout", "0.2"},
        {"c.lua", "--max-memory", "8"}}) {
    const Finished stopped =
        moonscope(fmt::format("layout {} --table t {} {}", script, flag, value));
    EXPECT_EQ(stopped.status, 3) << flag;
    EXPECT_THAT(stopped.error, HasSubstr(flag));
    EXPECT_THAT(stopped.out, HasSubstr("[1]"));
    moonscope(fmt::format("trace {} {} {} -o run.json", script, flag, value));
    EXPECT_THAT(moonscope("profile run.json --lang zh").error,
                AllOf(HasSubstr(flag), HasSubstr("达到了 " + value)));
  }
}

TEST_F(Contract, AMismatchGivesFour) {
  RunOptions options;
  options.rules = rulesFor(LuaVersion::Lua53);
  std::ostringstream json;
  ASSERT_TRUE(writeJson(*run("t = {} for i = 1, 8 do t[i * 100] = i end", options), json));
  save("a.json", json.str());
  const Finished result = moonscope("layout a.json --table t");
  EXPECT_EQ(result.status, 4);
  EXPECT_THAT(result.error, HasSubstr("differed from Lua's memory"));
  EXPECT_THAT(result.out, HasSubstr("800"));
}

TEST_F(Contract, ACaughtRefusalIsStillReported) {
  save("a.lua", "pcall(io.open, 'a.lua')");
  const Finished result = moonscope("trace a.lua");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.error, AllOf(HasSubstr("io.open"), HasSubstr("--trust")));
  save("a.json", result.out);
  EXPECT_THAT(moonscope("profile a.json --lang zh").error, HasSubstr("io.open（使用文件）"));
}

TEST_F(Contract, BadUsageGivesTwoAndNamesTheCause) {
  save("a.lua", "t = {1}");
  save("cut.json", R"({"format":"moonscope-trace",)");
  for (const auto& [arguments, cause] : std::vector<std::array<std::string, 2>>{
           {"trace", "SCRIPT"},
           {"trace absent.lua", "absent.lua"},
           {"trace a.lua b.lua", "b.lua"},
           {"b.lua trace a.lua", "b.lua"},
           {"profil a.lua -o out.txt", "nearest command is \"profile\""},
           {"--lua 5.3 Explian", "nearest command is \"explain\""},
           {"trace a.lua --frobnicate", "--frobnicate"},
           {"trace a.lua --lua 5.9", "5.9"},
           {"trace a.lua --lua 5.3,5.4", "--lua"},
           {"trace a.lua --seed 4294967296", "4294967295"},
           {"trace a.lua --seed=-1", "--seed"},
           {"trace a.lua --timeout nan", "--timeout"},
           {"trace a.lua --lang fr", "en, zh"},
           {"trace a.lua -o ./a.lua", "is the input"},
           {"trace a.lua -o none/a.json", "folder does not exist"},
           {"trace a.lua >/dev/full", "No space left"},
           {"explain cut.json", "cut short"},
           {"explain a.lua --topic moons", "closures"},
           {"explain a.lua --topic gc --table t", "goes with the topic tables"},
           {"render a.lua -o a.pdf --topic gc --worksheet", "nothing to ask"},
           {"layout a.lua", "--table"},
           {"layout a.lua --table u", "these tables: t"},
           {"layout a.lua --table t --step 0", "from 1"},
           {"layout a.lua --table t --step 999", "no step 999"},
           {"compare a.lua --lua 5.4", "two to five"},
           {"render a.lua", "--output"},
           {"render a.lua -o a.bmp", ".svg"},
           {"render a.lua -o a.pdf --step 5-2", "rising"},
           {"a.lua", "display"}}) {
    const Finished result = moonscope(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.error, HasSubstr(cause)) << arguments;
    EXPECT_EQ(result.out, "") << arguments;
  }
  EXPECT_EQ(readFile(folder / "a.lua"), "t = {1}");
}

TEST_F(Contract, ScriptsAsPeopleSaveThemGiveTheSameResult) {
  save("clean.lua", "--\nt = {'中文', x = 1}\nt.y = 2\n");
  save("练习 一/脚本.lua",
       "\xEF\xBB\xBF#!/usr/bin/lua\r\nt = {'中文', x = 1} -- \xD6\xD0\r\nt.y = 2");
  const std::string clean = moonscope("layout clean.lua --table t").out;
  ASSERT_THAT(clean, HasSubstr("中文"));
  EXPECT_EQ(moonscope("layout '练习 一/脚本.lua' --table t").out, clean);
  EXPECT_EQ(sh("moonscope trace '练习 一/脚本.lua' | moonscope layout - --table t").out, clean);
  EXPECT_EQ(sh("cat clean.lua | moonscope layout - --table t").out, clean);
}

TEST_F(Contract, WaitingForInputOrForAReaderIsNotTheScriptsTime) {
  save("in.lua", "print(io.read())");
  EXPECT_EQ(sh("(sleep 2; echo late) | moonscope profile in.lua --timeout 1 -o /dev/null").out,
            "late\n");
  save("out.lua", "for i = 1, 40 do io.write(('x'):rep(100000)) end");
  const Finished slow = sh("moonscope profile out.lua --timeout 1 -o /dev/null | (sleep 2; wc -c)");
  EXPECT_EQ(slow.out + slow.error, "4000000\n");
}

TEST_F(Contract, ControlCharactersNeverReachTheTerminal) {
  save("a.lua",
       "load('local q = {} for i = 1, 40 do q[i] = i end', '=\\27[2J\\7\\nforged')() -- \x1B[1m\n"
       "_G['\\27c'] = {1} print('\\27[8m', '\\194\\155') pcall(dofile, '/\\27') "
       "error('\\27[1;31m')");
  ASSERT_EQ(moonscope("trace a.lua -o a.json").status, 1);
  for (const char* command :
       {"profile a.lua", "profile a.json --json", "explain a.lua --topic tables,stack",
        "explain a.json", "compare a.lua a.json", "layout a.json --table absent", "trace a.json"}) {
    const std::string shown =
        sh(fmt::format("script -qc 'moonscope {}' /dev/null | sed 's/\r\x1B.K//g'", command)).out;
    EXPECT_THAT(shown, AllOf(HasSubstr("\\027[1;31m"), Not(HasSubstr("\x1B")), Not(HasSubstr("\a")),
                             Not(HasSubstr("\xC2\x9B")), Not(HasSubstr("\nforged"))))
        << command;
  }
  EXPECT_THAT(moonscope("profile a.lua -o out.txt").out, StartsWith("\x1B[8m"));
}

TEST_F(Contract, ASecondInterruptionLeavesNoFileEither) {
  save("a.lua", "t = {} for i = 1, 20 do t[i] = i end");
  const Finished result =
      sh("moonscope render a.lua -o a.gif --width 2560 & until ls .moonscope-* >/dev/null 2>&1; "
         "do sleep 0.01; done; kill $!; sleep 0.002; kill $!; wait; ls -A");
  EXPECT_THAT(result.out, AllOf(HasSubstr("a.lua"), Not(HasSubstr("gif")), Not(HasSubstr("tmp"))));
}

TEST_F(Contract, InterruptingAnExportLeavesNoFile) {
  save("a.lua", "t = {} for i = 1, 20 do t[i] = i end");
  const Finished result =
      sh("moonscope render a.lua -o a.gif --width 2560 & until ls .moonscope-* >/dev/null 2>&1; "
         "do sleep 0.01; done; kill $!; wait $!; echo $?; ls -A");
  EXPECT_THAT(result.out, AllOf(StartsWith("143\n"), Not(HasSubstr("gif")), Not(HasSubstr("tmp"))));
}

}  // namespace
}  // namespace moonscope::test
