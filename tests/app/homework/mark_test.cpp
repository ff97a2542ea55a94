#include "tests/app/homework/classroom.h"

namespace moonscope::homework {
namespace {

class Marking : public Classroom {
 protected:
  // The cells of the CSV, each row's joined by |, without its file and notes.
  std::vector<std::string> marks() {
    said = moonscope("mark set in -o marks.csv");
    EXPECT_EQ(said.status, 0) << said.error;
    std::istringstream rows{sh(R"sh(python3 -c "import csv
for row in list(csv.reader(open('marks.csv', encoding='utf-8-sig')))[1:]: print('|'.join(row[:-2]))")sh")
                                .out};
    std::vector<std::string> found;
    for (std::string row; std::getline(rows, row);) found.push_back(row);
    return found;
  }

  test::Finished said;
};

TEST_F(Marking, NoFileStopsTheRest) {
  save("class.txt",
       "Anna Alpha\nBoris Beta\nCarla Gamma\nDavid Delta\nErika Eps\nFarid Zeta\nGone Away\n");
  assign("length rehash-sizes");
  const std::vector<Paper> papers = assigned().papers;
  sh("sed -i '$d' class.txt");
  assign("length rehash-sizes");
  const auto perfect = [&](int index) { return handInOf(papers[index], papers[index].answers); };
  save("in/" + fileOf(papers[0]), handInOf(papers[0], {"", "1 ?"}, "2027-03-01T09:00:00.000Z"));
  save("in/again/" + fileOf(papers[0]), "\xEF\xBB\xBF" + perfect(0) + "\r\n");
  save("in/my homework.txt", handInOf(papers[1], {"0" + papers[1].answers[0], "x y"}));
  save("in/" + fileOf(papers[2]), perfect(2).substr(0, 90));
  save("in/David Delta_4711_assignsubmission_file_/" + fileOf(papers[0]),
       handInOf(papers[0], {"", ""}, "2028"));
  save("in/" + fileOf(papers[4]),
       R"({"format": "moonscope-answers", "answers": )" + std::string(100'000, '['));
  save("in/" + fileOf(papers[6]), perfect(6));
  save(
      "in/last-week.json",
      R"({"format": "moonscope-answers", "assignment": "x", "student": "y", "saved": "", "answers": []})");
  save("in/photo.jpg", "\xFF\xD8\xFF");
  sh("mkfifo in/pipe; ln -s .. in/loop; cp set/students/Farid* in");

  EXPECT_THAT(marks(), ElementsAre("Anna Alpha||1|1|2|marked", "Boris Beta||1|0|1|marked",
                                   "Carla Gamma|||||missing", "David Delta|||||missing",
                                   "Erika Eps|||||missing", "Farid Zeta|||||missing"));
  for (const char* words :
       {"Marked 2 of 6", "Found hard: question 2", "is a duplicate with other answers",
        "known by their content: my homework.txt", "it is damaged",
        "is named for David Delta, but holds the answers of Anna Alpha",
        "Gone Away is no longer on the list, and so has no row", "has 2 of 2 right",
        "it answers another homework", "photo.jpg was not marked", "pipe was not marked",
        "it is a page", "Missing (4): Carla Gamma;"}) {
    EXPECT_THAT(said.error, HasSubstr(words));
  }
  EXPECT_THAT(test::readFile(folder / "set/teacher/summary.html"), HasSubstr("Missing (4)"));
  EXPECT_EQ(sh("ls set/feedback | wc -l").out, "7\n");
}

TEST_F(Marking, ASlipLosesNeitherAnswersNorMarks) {
  saveClassOf(2);
  assign("length");
  sh("mkdir in empty");
  EXPECT_THAT(marks(), ElementsAre("Student 1||||missing", "Student 2||||missing"));
  const std::vector<Paper> papers = assigned().papers;
  save("in/a.json", handInOf(papers[0], papers[0].answers));
  save("in/b.json", handInOf(papers[0], {""}, "2028"));
  save("in/c.json", handInOf(papers[1], {"1"}).substr(0, 90));
  EXPECT_THAT(marks(), ElementsAre("Student 1||1|1|marked", "Student 2||||missing"));
  EXPECT_THAT(said.error, HasSubstr("Student 2: c.json was not marked: it is damaged"));
  const std::string before = sh("cat marks.csv set/*/* | cksum").out;
  EXPECT_THAT(moonscope("mark set empty -o marks.csv").error, HasSubstr("left as they are"));
  EXPECT_THAT(moonscope("mark set in -o set/teacher/assignment.json").error,
              HasSubstr("another file"));
  save("other.txt", "Somebody Else\n");
  EXPECT_THAT(moonscope("assign length --students other.txt -o set").error,
              HasSubstr("nobody is on this list"));
  EXPECT_EQ(sh("cat marks.csv set/*/* | cksum").out, before);
}

TEST_F(Marking, MarksFollowTheStudentWhenIdsShiftOrANameIsCorrected) {
  save("class.txt", "ID,Name\n1,Ann\n2,Bob\n7,Jon\n");
  assign("relocation");
  for (const Paper& paper : assigned().papers)
    save("in/" + fileOf(paper), handInOf(paper, paper.answers));
  save("class.txt", "ID,Name\n1,Abe\n2,Ann\n3,Bob\n7,John\n");
  EXPECT_THAT(assign("relocation"),
              AllOf(HasSubstr("New on the list: Abe (1)"), HasSubstr("Jon (7) → John (7)")));
  EXPECT_THAT(marks(), ElementsAre("Abe|1|||missing", "Ann|2|1|1|marked", "Bob|3|1|1|marked",
                                   "John|7|1|1|marked"));
}

TEST_F(Marking, NamesakesAreToldApartAndGetTheirOwnPapersBack) {
  save("class.txt", "ID,Name\n1001,Ada\n,Li\n,Li\n");
  assign("relocation");
  const Paper first = assigned().papers.front();
  save("in/" + fileOf(first), handInOf(first, first.answers));
  save("class.txt", "ID,Name\n9999,Ada\n,Li\n,Li\n");
  assign("relocation");
  save("class.txt", "ID,Name\n9999,Ada\n1001,Ada\n,Li\n,Li\n");
  assign("relocation");
  EXPECT_THAT(marks(), ElementsAre("Ada|9999|||missing", "Ada|1001|1|1|marked", "Li||||missing",
                                   "Li (2)||||missing"));
}

TEST_F(Marking, AScriptIsJudgedByItsRunAndCanReadNothing) {
  save("task.json",
       R"({"title": "Four", "ask": "script", "task": "Make 4 nodes.", "requires": {"nodes": 4},
                        "script": "local t = {a=1, b=2, c=3}"})");
  save("solution.lua", "return {a=1, b=2, c=3}");
  save("in/solution.lua", "return {a=1, b=2, c=3}");
  const std::vector<std::pair<std::string, std::string>> scripts{
      {"t = {} t.x = 1 t.y = 2 t.z = 3", "Right"},
      {"local t = {a=1, b=2, c=3} do local t = {} end -- the outer one", "Right"},
      {"local u = {a=1, b=2, c=3} local t = u", "Right"},
      {"local t = {a=1, b=2, c=3} return t", "Right"},
      {"t = {x = 1}", "the number of nodes is 1, not 4"},
      {"u = {a=1, b=2, c=3}", "there is no table"},
      {"t = {a=1, b=2, c=3} t = nil", "there is no table"},
      {"t = {a=1, b=2, c=3} while true do end", "does not run to its end"},
      {"t = require 'solution'", "does not run to its end"},
      {"require 'inspect' t = {a=1, b=2, c=3}", "does not run to its end"},
      {"t = dofile('in/solution.lua')", "does not run to its end"},
      {"io.open('marker', 'w'):close() t = {a=1, b=2, c=3}", "does not run to its end"}};
  saveClassOf(convert<int>(scripts.size()));
  assign("task.json");
  const std::vector<Paper> papers = assigned().papers;
  for (std::size_t index = 0; index < scripts.size(); ++index)
    save("in/" + fileOf(papers[index]), handInOf(papers[index], {scripts[index].first}));
  ASSERT_EQ(moonscope("mark set in --trust --timeout 0.5 -o marks.csv").status, 0);
  for (std::size_t index = 0; index < scripts.size(); ++index) {
    const std::string page = test::readFile(folder / "set/feedback" /
                                            (papers[index].student.fileStem() + ".feedback.html"));
    EXPECT_THAT(
        page, AllOf(HasSubstr(scripts[index].second),
                    HasSubstr(scripts[index].second == "Right" ? "1 of 1 right" : "0 of 1 right")))
        << scripts[index].first;
  }
  EXPECT_FALSE(exists(folder / "marker"));
}

TEST_F(Marking, NamesAndAnswersStayText) {
  save("class.txt", "=1+1 <img src=x>\n");
  assign("length");
  const Paper paper = assigned().papers[0];
  save("in/<b>.json", handInOf(paper, {"<img src=y>"}));
  EXPECT_THAT(marks(), ElementsAre("'=1+1 <img src=x>||0|0|marked"));
  EXPECT_EQ(sh("grep -rlE '<img|<b>' set --include='*.html'").out, "");
  EXPECT_THAT(sh("cat set/feedback/*").out, HasSubstr("&#60;img src=y"));
}

TEST_F(Marking, AKeyThatTheRunNoLongerGivesIsRefused) {
  saveClassOf(1);
  assign("length");
  save("in/a.json", handInOf(assigned().papers[0], {"1"}));
  sh(R"(sed -i 's/"answer": "[0-9]*"/"answer": "99"/' set/teacher/assignment.json)");
  const test::Finished done = moonscope("mark set in -o marks.csv");
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.error, HasSubstr("its answer has changed"));
}

}  // namespace
}  // namespace moonscope::homework
