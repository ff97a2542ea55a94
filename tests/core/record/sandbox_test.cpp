#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdlib>

#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

using testing::HasSubstr;

// The script is in lesson/, and what it must not reach is beside that folder.
class Sandbox : public EachVersion {
 protected:
  Sandbox() {
    writeFile(folder / "secret.txt", "classified");
    writeFile(folder / "secret.lua", "return 'classified'");
    writeFile(folder / "lesson/notes.txt", "classified");
    writeFile(folder / "lesson/lib/helper.lua", "return 'helped'");
    std::filesystem::create_symlink(folder / "secret.lua", folder / "lesson/link.lua");
    writeFile(folder / "lesson/binary.lua", "\x1BLua");
    std::filesystem::copy_file(C_MODULE, folder / "lesson/native.lua");
  }

  SharedTrace attempt(std::string_view code) const {
    writeFile(folder / "lesson/main.lua", fmt::format("local outside, module = '{}/', '{}'\n{}",
                                                      folder.path().string(), C_MODULE, code));
    return runFile(folder / "lesson/main.lua", options);
  }

  TemporaryFolder folder;
};
INSTANTIATE_TEST_SUITE_P(, Sandbox, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(Sandbox, RefusesWhatReachesOutside) {
  for (const char* code : {
           "os.execute('touch ' .. outside .. 'made')",
           "io.popen('touch ' .. outside .. 'made')",
           "io.open(outside .. 'made', 'w')",
           "io.output(outside .. 'made')",
           "print(io.open(outside .. 'secret.txt'):read('*a'))",
           "for line in io.lines(outside .. 'secret.txt') do print(line) end",
           "io.input(outside .. 'secret.txt') print(io.read('*a'))",
           "os.remove(outside .. 'secret.txt')",
           "os.rename(outside .. 'secret.txt', outside .. 'made')",
           "io.tmpfile()",
           "os.tmpname()",
           "print(dofile(outside .. 'secret.lua'))",
           "print(dofile('../secret.lua'))",
           "print(dofile('link.lua'))",
           "assert(loadfile(outside .. 'lesson/notes.txt'))",
           "package.path = outside .. '?.lua' print((require('secret')))",
           "print((require('link')))",
           "package.loadlib(module, 'fill')",
           "package.cpath = module require('filler')",
           "package.path, package.cpath = '', './?.lua' require('native')",
           "package.path, package.cpath = '', './?.lua' require('native.part')",
           "package.cpath = './?.lua'; (package.searchers or package.loaders)[3]('native')",
           "dofile('binary.lua')",
           "assert((loadstring or load)(string.dump(function() end)))",
           "local s = string.dump(function() end) assert(load(s:gmatch('.+')))",
           "package.loaded.io.open(outside .. 'made', 'w')",
           "package.loaded.os = nil require('io').popen('true')",
           "debug.getregistry()._LOADED.os.execute('true')",
           "debug.setmetatable(io.stdout, {})",
           "debug.setupvalue(string.gmatch('', ''), 1, 0)",
       }) {
    const SharedTrace trace = attempt(code);
    EXPECT_EQ(trace->outcome.ending, Ending::ScriptError) << code;
    ASSERT_EQ(trace->outcome.refusals.size(), 1U) << code;
    EXPECT_THAT(trace->outputText + trace->outcome.message, testing::Not(HasSubstr("classified")))
        << code;
    EXPECT_FALSE(exists(folder / "made")) << code;
    EXPECT_TRUE(exists(folder / "secret.txt")) << code;
  }
}

TEST_P(Sandbox, ReportsARefusalThatTheScriptCatches) {
  const SharedTrace trace = attempt("print(pcall(os.execute, 'true'))");
  EXPECT_EQ(trace->outcome.ending, Ending::Finished);
  EXPECT_THAT(trace->outputText, HasSubstr("os.execute is blocked"));
  EXPECT_THAT(trace->outcome.refusals,
              testing::ElementsAre(Refusal{Blocked::Program, "os.execute"}));
}

TEST_P(Sandbox, AllowsOwnModulesAndTheStandardStreams) {
  const SharedTrace trace = attempt(
      "io.output(io.stdout) io.write(require('lib.helper'), dofile('lib/helper.lua'))"
      "assert(dofile('lib/../lib/helper.lua')) assert(not loadfile('absent.lua'))"
      "for line in io.lines() do error(line) end assert(not pcall(require, 'absent'))");
  EXPECT_EQ(trace->outcome, Outcome{});
  EXPECT_EQ(trace->outputText, "helpedhelped");
}

TEST_P(Sandbox, HandsOverModulesOfAnySizeAndNeverOpensAPipe) {
  writeFile(folder / "lesson/empty.lua", "");
  writeFile(folder / "lesson/large.lua", "return '" + std::string(3'000'000, 'x') + "'");
  ASSERT_EQ(mkfifo((folder / "lesson/pipe.lua").c_str(), 0600), 0);
  EXPECT_EQ(attempt("dofile('empty.lua') print(#require('large'), (pcall(dofile, 'pipe.lua')))")
                ->outputText,
            "3000000\tfalse\n");
}

TEST_P(Sandbox, DoesNotTellWhetherAFileOutsideExists) {
  const auto answer = [&](const std::string& name) {
    return attempt("package.path = outside .. '?.lua' print((select(2, pcall(require, '" + name +
                   "')):gsub('" + name + "', '')))")
        ->outputText;
  };
  EXPECT_EQ(answer("secret"), answer("absent"));
  writeFile(folder / "present/file", "");
  EXPECT_EQ(attempt("for _, name in ipairs{'present', 'absent'} do "
                    "io.write(dofile('../' .. name .. '/../lesson/lib/helper.lua')) end "
                    "io.write(tostring((pcall(dofile, 'absent/../link.lua'))))")
                ->outputText,
            "helpedhelpedfalse");
}

TEST_P(Sandbox, KnowsTheTimeZone) {
  setenv("TZ", "Asia/Shanghai", 1);
  const char* code = "print(os.date('%H', 0), os.time{year = 1970, month = 1, day = 1, hour = 9})";
  EXPECT_EQ(attempt(code)->outputText, "08\t3600\n");
  unsetenv("TZ");
}

TEST_P(Sandbox, HidesTheEnvironment) {
  setenv("MOONSCOPE_TEST_TOKEN", "classified", 1);
  EXPECT_EQ(attempt("print(os.getenv('MOONSCOPE_TEST_TOKEN'))")->outputText, "nil\n");
  options.trusted = true;
  EXPECT_EQ(attempt("print(os.getenv('MOONSCOPE_TEST_TOKEN'))")->outputText, "classified\n");
}

TEST_P(Sandbox, IsLiftedByTrust) {
  options.trusted = true;
  const SharedTrace trace = attempt(
      "os.execute('touch ' .. outside .. 'made') io.write(io.open(outside .. "
      "'secret.txt'):read('*a'));"
      "(loadstring or load)(string.dump(function() t = {1} end))()");
  EXPECT_EQ(trace->outcome, Outcome{});
  EXPECT_EQ(trace->outputText, "classified");
  EXPECT_EQ(finalState(trace, "t")->liveSlots, 1U);
  EXPECT_TRUE(exists(folder / "made"));
}

TEST(TrustedModule, WrittenInCIsRecordedStepByStep) {
  RunOptions options;
  options.trusted = true;
  const SharedTrace trace = run("t = {} package.loadlib('" C_MODULE "', 'fill')(t)", options);
  EXPECT_EQ(trace->mismatches + trace->adopted, 0U);
  EXPECT_EQ(finalState(trace, "t")->rehashes, 4U);
}

}  // namespace
}  // namespace moonscope::test
