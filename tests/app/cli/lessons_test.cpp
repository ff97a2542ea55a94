#include <fmt/core.h>

#include "tests/app/cli/program.h"

namespace moonscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class LessonCommands : public Program {
 protected:
  LessonCommands() {
    for (const char* extension : {".lua", ".json"}) {
      save(std::string{"a"} + extension,
           readFile(assetsFolder() / (std::string{"lessons/08-rehash"} + extension)));
    }
  }
};

TEST_F(LessonCommands, CheckNamesEachStopAndClaimThatDoesNotHold) {
  EXPECT_EQ(moonscope("check a.lua --lua 5.3,5.4").out,
            "a.json: every stop and claim holds on Lua 5.3, 5.4\n");
  sh(R"(sed -i 's/"census"/"cencus"/; s/"occurrence": -1/"occurence": -1/; s/"keys": 5/"keys": 6/; s/"rehashes": 3/"rehashes": 2/' a.json)");
  const Finished done = moonscope("check a.json");
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(
      done.out,
      AllOf(HasSubstr("stop 3 (“Lua counts the"),
            HasSubstr("line 3 has no “cencus”; its steps are"),
            HasSubstr("there is no field “occurence”"), HasSubstr("keys is 5, not 6 (on Lua 5.1"),
            HasSubstr("claim 1: t: rehashes is 3, not 2"), Not(HasSubstr("stop 1"))));
}

TEST_F(LessonCommands, SyntaxErrorsHaveTheirFileAndLine) {
  sh("cp a.json b.json; sed '3s/=/= =/' a.lua > b.lua; sed -i '7s/,/,,/' a.json");
  const Finished done = moonscope("check a.json b.json");
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.error, HasSubstr("a.json:7: syntax error"));
  EXPECT_THAT(done.out, AllOf(HasSubstr("b.json: the script: b.lua:3:"), Not(HasSubstr("stop"))));
}

TEST_F(LessonCommands, ALessonIsExportedAsItsPages) {
  ASSERT_EQ(moonscope("render a.json -o a.pdf").status, 0);
  const auto page = [&](int number) {
    return sh(fmt::format("pdftotext -f {0} -l {0} a.pdf -", number)).out;
  };
  EXPECT_THAT(sh("pdfinfo a.pdf | tr -s ' '").out, HasSubstr("Pages: 8"));
  EXPECT_THAT(page(1), AllOf(HasSubstr("Which of the three"), HasSubstr(R"(t[0] = "zero")"),
                             Not(HasSubstr("Only"))));
  EXPECT_THAT(page(4),
              AllOf(HasSubstr("Stop 3 of 6"), HasSubstr("called bins"), HasSubstr("local t")));
  EXPECT_THAT(page(8), AllOf(HasSubstr("The answer"), HasSubstr("Now try")));

  sh(R"(sed -i 's/"census"/"cencus"/' a.json)");
  const Finished refused = moonscope("render a.json -o b.pdf");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error, HasSubstr("stop 3"));
}

TEST_F(LessonCommands, EveryBundledLessonIsExportedWithAPageForEachStop) {
  for (const auto& file : std::filesystem::directory_iterator{assetsFolder() / "lessons"}) {
    if (file.path().extension() != ".json") continue;
    const Finished done = moonscope("render '" + file.path().string() + "' --lua 5.4 -o a.pdf");
    ASSERT_EQ(done.status, 0) << file << done.error;
    const std::string slides = sh("pdftotext a.pdf -").out;
    const auto stops = std::ranges::count(slides, '\f') - 2;
    EXPECT_THAT(slides, HasSubstr(fmt::format("Stop {0} of {0}", stops))) << file;
  }
}

}  // namespace
}  // namespace moonscope::test
