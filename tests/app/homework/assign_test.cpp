#include <fmt/format.h>

#include "tests/app/homework/classroom.h"

namespace moonscope::homework {
namespace {

using Assigning = Classroom;

TEST_F(Assigning, EightyGetAnswersOfTheirOwnAndNoAnswerIsMostStudents) {
  saveClassOf(80);
  for (const LuaVersion version : test::installedVersions()) {
    const std::string name{versionName(version)};
    EXPECT_THAT(assign("--lua " + name, name),
                AllOf(Not(HasSubstr("same answers")), Not(HasSubstr("most of"))));
    const Assignment assignment = assigned(name);
    std::set<std::vector<std::string>> wholes;
    std::map<std::pair<std::size_t, std::string>, int> shared;
    for (const Paper& paper : assignment.papers) {
      wholes.insert(paper.answers);
      for (std::size_t index = 0; index < paper.answers.size(); ++index)
        ++shared[{index, paper.answers[index]}];
    }
    EXPECT_EQ(wholes.size(), 80);
    for (const auto& [answer, students] : shared)
      EXPECT_LE(students, 40) << name << ", question " << answer.first + 1;
  }
}

// What stock Lua prints for a problem's script, and what its answer says that it will.
std::pair<std::string, std::string> witnessOf(const Problem& problem) {
  std::string script = problem.trace->script().text;
  std::vector<std::string> expected;
  if (problem.ask == Ask::Length) expected = {problem.rightAnswer()};
  if (problem.ask == Ask::Order || problem.ask == Ask::Freed) {
    for (const std::int64_t item : problem.answer) expected.push_back(problem.items.at(item));
  }
  if (problem.ask == Ask::Places) {
    std::map<std::int64_t, std::string> byNode;
    for (std::size_t item = 0; item < problem.items.size(); ++item)
      byNode[problem.answer[item]] = problem.items[item];
    for (const auto& entry : byNode) expected.push_back(entry.second);
    script += "\nfor k in pairs(t) do print(k) end";
  }
  if (problem.ask == Ask::Freed) {
    std::vector<std::string> lines = problem.lines;
    lines.insert(lines.begin() + problem.firstAskedLine - 1,
                 "local w = setmetatable({a=a, b=b, c=c, d=d, e=e, f=f}, {__mode='v'})");
    script = fmt::format("{}\nfor n in ('abcdef'):gmatch('.') do if not w[n] then print(n) end end",
                         fmt::join(lines, "\n"));
  }
  return {script, fmt::format("{}\n", fmt::join(expected, "\n"))};
}

TEST_F(Assigning, AnswersAreWhatStockLuaDoes) {
  saveClassOf(6);
  for (const LuaVersion version : test::installedVersions()) {
    const std::string name{versionName(version)};
    assign("collisions relocation length traversal-order reachability --lua " + name, name);
    const Assignment assignment = assigned(name);
    for (const Paper& paper : assignment.papers) {
      for (const Problem& problem : problemsOf(assignment, paper)) {
        const auto [script, printed] = witnessOf(problem);
        save("witness.lua", script);
        EXPECT_EQ(sh(test::stockProgram("lua", version) + " witness.lua").out, printed)
            << name << '\n'
            << script;
      }
    }
  }
}

TEST_F(Assigning, TheSameListGivesTheSameSetAndANewcomerChangesNobodyElses) {
  save("class.txt", "Ann\nLi Wei\nZoe\n");
  assign("");
  assign("", "again");
  EXPECT_EQ(sh("diff -r set again").status, 0);
  save("class.txt", "Bo\nAnn\nLi Wei\nLi Wei\nZoe\n");
  assign("", "more");
  EXPECT_EQ(sh("diff -r set/students more/students | sed 's/-[0-9a-f]*.html//'").out,
            "Only in more/students: Bo\nOnly in more/students: Li-Wei-2\n");
  assign("--seed 2", "other");
  assign("--practice", "practice");
  for (const char* other : {"other", "practice"})
    EXPECT_NE(assigned(other).papers[0].answers, assigned("more").papers[0].answers);
}

TEST_F(Assigning, WhereAnswersAreFewThoseInTheFolderKeepTheirs) {
  save("class.txt", "Ann\nBo\nCy\nDi\n");
  assign("free-node");
  const Assignment before = assigned();
  std::set<std::vector<std::string>> answers;
  for (const Paper& paper : before.papers) answers.insert(paper.answers);
  EXPECT_EQ(answers.size(), 4);
  save("class.txt", "E\nF\nG\nH\nI\nJ\nDi\nCy\nBo\nAnn\n");
  EXPECT_THAT(assign("free-node"), HasSubstr("same answers as someone else"));
  for (std::size_t index = 0; index < 4; ++index)
    EXPECT_EQ(assigned().papers[9 - index].answers, before.papers[index].answers);
}

TEST_F(Assigning, AFolderWithOtherHomeworkIsLeftAsItIs) {
  saveClassOf(2);
  assign("length");
  const test::Finished refused =
      sh("cp -r set before && moonscope assign collisions --students class.txt -o set");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error, HasSubstr("choose another folder"));
  EXPECT_EQ(sh("diff -r set before").status, 0);
}

TEST_F(Assigning, AnyScriptGivesQuestionsWithKeysOfTheirOwn) {
  saveClassOf(5);
  assign("'" + (assetsFolder() / "lessons/07-relocation.lua").string() + "'");
  const Assignment assignment = assigned();
  ASSERT_GE(assignment.exercises.size(), 3);
  std::set<std::string> scripts;
  for (const Paper& paper : assignment.papers) {
    const std::vector<Problem> problems = problemsOf(assignment, paper);
    for (const Problem& problem : problems) scripts.insert(problem.trace->script().text);
    Replay replay{problems.back().trace};
    EXPECT_EQ(measure(replay, problems.back().stretch).at(Measure::Relocations), 1);
  }
  EXPECT_EQ(scripts.size(), 5 * assignment.exercises.size());
}

TEST_F(Assigning, AScriptsCommentsAreOnNoPageOrSheet) {
  saveClassOf(1);
  save("own.lua",
       "local l = {1, 2, nil, 4} --[[ secret\n]] local s = '--kept'\nprint(#l) --> secret");
  assign("own.lua --print");
  ASSERT_EQ(moonscope("render own.lua --worksheet -o sheet.pdf").status, 0);
  for (const char* show :
       {"cat set/students/*", "pdftotext set/worksheets.pdf -", "pdftotext sheet.pdf -"})
    EXPECT_THAT(sh(show).out, AllOf(HasSubstr("--kept"), Not(HasSubstr("secret")))) << show;
}

TEST_F(Assigning, AFaultyExerciseIsNamedWithTheCause) {
  saveClassOf(1);
  const std::string start =
      R"({"title": "Mine", "ask": "node", "script": ["local t = {a=1, b=2, c=3}", "t.d = 1"])";
  for (const auto& [written, message] : std::map<std::string, std::string>{
           {start + ",\n}", "mine.json:1: syntax error: there is a comma too many"},
           {start + R"(, "requires": {"colisions": 1}})", R"("requires" has "colisions")"},
           {start + R"(, "blanks": {"a b": {"from": 1, "to": 1}}})", "fewer values than names"},
           {start + R"(, "requires": {"rehashes": 1}})", "question 1 (Mine): none of 400 variants"},
           {R"({"title": "Mine", "ask": "node", "script": "t = {$a}"})", "exercise.lua:1:"}}) {
    save("mine.json", written);
    const test::Finished done = moonscope("assign mine.json --students class.txt -o set");
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.error, HasSubstr(message));
    EXPECT_FALSE(exists(folder / "set"));
  }
}

TEST_F(Assigning, PrintedSheetsHaveTheSameQuestionsAndTheKeyIsApart) {
  save("class.txt", "Ann\nBo\n");
  assign("relocation rehash-sizes length --print");
  const Assignment assignment = assigned();
  const std::string sheets = sh("pdftotext -layout set/worksheets.pdf - | tr -d ' '").out;
  const std::string key = sh("pdftotext -layout set/teacher/key.pdf - | tr -d ' '").out;
  EXPECT_EQ(std::ranges::count(sheets, '\f'), 2);
  for (const Paper& paper : assignment.papers) {
    const Problem problem = problemsOf(assignment, paper).front();
    std::string line = problem.lines.back();
    std::string answer = problem.answerInWords(problem.rightAnswer(), text);
    for (std::string* each : {&line, &answer}) std::erase(*each, ' ');
    EXPECT_THAT(sheets, AllOf(HasSubstr(line), Not(HasSubstr(answer))));
    EXPECT_THAT(key, HasSubstr(answer));
  }
}

}  // namespace
}  // namespace moonscope::homework
