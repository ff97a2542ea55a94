#include "app/homework/class_list.h"

#include <gmock/gmock.h>

#include "core/platform/paths.h"
#include "tests/support/support.h"

namespace moonscope::homework {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<std::vector<Student>> listFrom(std::string_view bytes,
                                      const std::string& encoding = "UTF-8") {
  const test::TemporaryFolder folder;
  test::writeFile(folder / "class.csv", bytes);
  return readClassList(folder / "class.csv", encoding,
                       *Text::load(assetsFolder(), Language::English));
}

std::vector<std::string> labelsFrom(std::string_view bytes, const std::string& encoding = "UTF-8") {
  const Result<std::vector<Student>> students = listFrom(bytes, encoding);
  if (!students) return {students.failure().message};
  std::vector<std::string> labels;
  for (const Student& student : *students) labels.push_back(student.label());
  return labels;
}

TEST(ClassList, ReadsTheSameHoweverASpreadsheetSavedIt) {
  for (const char* saved : {
           "Name,ID\nAnn Lee,0071\nJosé Ruiz,0072\n",
           "\xEF\xBB\xBFStudent ID,Name\r\n0071,Ann Lee\r\n0072,José Ruiz",
           "sep=;\r\nNo.;First name;Last name;Student "
           "number\r\n1;Ann;Lee;0071\r\n2;José;Ruiz;0072\r\n;;;\r\n",
           "Lua 101, spring\n\n\"ID\"\t\"Full name\"\t\"Notes\"\n0071\t Ann  Lee "
           "\t\"late,\ntwice\"\n0072\tJose\xCC\x81\xC2\xA0Ruiz\t\n",
           "Name;Vorname;Matrikelnummer\rLee;Ann;0071\rRuiz;José;0072\r",
           "1,0071,Ann Lee\n2,0072,José Ruiz\n",
       }) {
    EXPECT_THAT(labelsFrom(saved), ElementsAre("Ann Lee (0071)", "José Ruiz (0072)")) << saved;
  }
  EXPECT_THAT(labelsFrom("Jos\xE9\n", "windows-1252"), ElementsAre("José"));
  EXPECT_THAT(labelsFrom({"\xFF\xFE"
                          "A\0n\0n\0",
                          8},
                         "UTF-16"),
              ElementsAre("Ann"));
  EXPECT_THAT(labelsFrom("学号,姓,名\n20231,李,伟\n"), ElementsAre("李伟 (20231)"));
}

TEST(ClassList, OneNameALineKeepsCommasAndNamesakes) {
  for (const char* heading : {"", "Name\n"}) {
    EXPECT_THAT(labelsFrom(std::string{heading} + "Lee, Ann\nLi Wei\n\n\"Ruiz, José\"\nLi Wei\n"),
                ElementsAre("Lee, Ann", "Li Wei", "Ruiz, José", "Li Wei (2)"));
  }
}

TEST(ClassList, AFaultIsNamedWithItsLine) {
  for (const auto& [saved, message] : std::map<std::string, std::string>{
           {"Ann\nJos\xE9 Ruiz\n", "class.csv:2: this is not text in UTF-8"},
           {"Name,ID\nAnn,1\n,2\n", "class.csv:3: this row has no name"},
           {"Name,ID\nAnn,1\nBo,1\n", "class.csv:3: the id 1 is on line 2 too"},
           {"Ann\n\"Bo\nCy\n", "class.csv:2: a quote is opened"},
           {"Imię,Numer\nAnn,1001\nBo,1002\n", "class.csv:1: these seem to be headings"},
           {"Name\n\n", "no student"}}) {
    EXPECT_THAT(labelsFrom(saved), ElementsAre(HasSubstr(message)));
  }
}

TEST(ClassList, NamesStayTextInCellsAndFileNames) {
  EXPECT_EQ(csvLine({"=SUM(A1)", "@x", "-1+2", "a,\"b\"", "ok"}),
            "'=SUM(A1),'@x,'-1+2,\"a,\"\"b\"\"\",ok\r\n");
  const std::vector<Student> students = *listFrom("../../x\n-rf *\n///\nA/B\nA:B\n");
  std::set<std::string> stems;
  for (const Student& student : students) {
    EXPECT_THAT(student.fileStem(), testing::MatchesRegex("[A-Za-z][A-Za-z0-9-]*"));
    stems.insert(student.fileStem());
  }
  EXPECT_EQ(stems.size(), 5);
}

}  // namespace
}  // namespace moonscope::homework
