#include "app/homework/mark.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/homework/assign.h"
#include "app/homework/hand_ins.h"
#include "app/homework/pages.h"
#include "core/platform/files.h"
#include "core/platform/paths.h"
#include "core/text/typed.h"

namespace moonscope::homework {
namespace {

using MarkedPaper = std::vector<MarkedAnswer>;  // empty if nothing was handed in

Result<MarkedAnswer> marked(const Problem& problem, const std::string& given,
                            const RunOptions& options, const Text& text) {
  if (trimmed(given).empty()) return MarkedAnswer{};
  if (problem.ask != Ask::Script)
    return MarkedAnswer{problem.isAnsweredBy(given) ? Grade::Right : Grade::Wrong, given};
  const Result<std::string> fault = judgeScript(problem, given, options, text);
  if (!fault) return fault.failure();
  return MarkedAnswer{fault->empty() ? Grade::Right : Grade::Wrong, given, *fault};
}

std::string marksAsCsv(const Assignment& assignment, const std::vector<MarkedPaper>& papers,
                       const Collection& collection) {
  std::vector<std::string> cells{"name", "id"};
  for (const Exercise& exercise : assignment.exercises)
    cells.push_back(fmt::format("q{} {}", cells.size() - 1, withoutMarks(exercise.title)));
  cells.insert(cells.end(), {"total", "status", "file", "notes"});
  std::string csv = std::string{byteOrderMark} + csvLine(cells);
  for (std::size_t index = 0; index < papers.size(); ++index) {
    const Student& student = assignment.papers[index].student;
    const std::optional<HandIn>& handIn = collection.handIns[index];
    const std::vector<std::string>& notes = collection.notes[index];
    cells = {student.name, student.id};
    for (const MarkedAnswer& answer : papers[index])
      cells.emplace_back(answer.grade == Grade::Right ? "1" : "0");
    if (handIn)
      cells.push_back(
          std::to_string(std::ranges::count(papers[index], Grade::Right, &MarkedAnswer::grade)));
    cells.resize(assignment.exercises.size() + 3);
    cells.insert(cells.end(), {handIn ? "marked" : "missing", handIn ? handIn->file : "",
                               fmt::to_string(fmt::join(notes, " | "))});
    csv += csvLine(cells);
  }
  return csv;
}

// The hardest first.
std::vector<QuestionTally> talliesOf(const Assignment& assignment,
                                     const std::vector<MarkedPaper>& papers) {
  std::vector<QuestionTally> tallies;
  for (const Exercise& exercise : assignment.exercises) {
    QuestionTally tally{tallies.size() + 1, exercise.title};
    for (const MarkedPaper& paper : papers) {
      if (!paper.empty()) ++tally.grades.at(ordinal(paper[tallies.size()].grade));
    }
    tallies.push_back(std::move(tally));
  }
  std::ranges::stable_sort(tallies, {},
                           [](const QuestionTally& each) { return each.count(Grade::Right); });
  return tallies;
}

std::vector<std::string> remarksOnFiles(const Assignment& assignment, std::size_t students,
                                        const Collection& collection, const Text& text) {
  std::vector<std::string> remarks = collection.strays;
  std::vector<std::string> missing;
  for (std::size_t index = 0; index < students; ++index) {
    const std::string name = assignment.papers[index].student.label();
    for (const std::string& note : collection.notes[index])
      remarks.push_back(text("lesson.fault", fmt::arg("subject", name), fmt::arg("cause", note)));
    if (!collection.handIns[index]) missing.push_back(name);
  }
  if (!missing.empty()) {
    remarks.push_back(text("homework.missing", fmt::arg("count", missing.size()),
                           fmt::arg("names", fmt::join(missing, "; "))));
  }
  if (assignment.isPractice) remarks.push_back(text["homework.was_practice"]);
  return remarks;
}

}  // namespace

Result<Marks> mark(const std::filesystem::path& folder, const std::filesystem::path& handIns,
                   RunOptions options, const Text& text, const ProgressCallback& progress) {
  const Result<Assignment> assignment = loadAssignment(folder, text);
  if (!assignment) return assignment.failure();
  const Result<Collection> collection = collect(handIns, *assignment, text.with(Markup::Plain));
  if (!collection) return collection.failure();
  const Result<Text> ofStudents = Text::load(assetsFolder(), assignment->language);
  if (!ofStudents) return ofStudents.failure();
  const Result<PageParts> parts = PageParts::load();
  if (!parts) return parts.failure();
  const Text words = ofStudents->with(Markup::Code);
  options.version = assignment->version;

  std::vector<MarkedPaper> papers(std::ranges::count(assignment->papers, true, &Paper::isListed));
  const auto markPaper = [&](std::size_t index) -> Result<> {
    const Paper& paper = assignment->papers[index];
    const std::optional<HandIn>& handIn = collection->handIns[index];
    const auto problems =
        handIn ? problemsOn(paper, *assignment, options, words) : std::vector<Problem>{};
    if (!problems) return problems.failure();
    for (const Problem& problem : *problems) {
      const Result<MarkedAnswer> answer =
          marked(problem, handIn->answers[papers[index].size()], options, words);
      if (!answer) return answer.failure();
      papers[index].push_back(*answer);
    }
    return writeBytes(folder / "feedback" / (paper.student.fileStem() + ".feedback.html"),
                      feedbackPage(*parts, paper.student, *problems, papers[index], words));
  };
  Result<> done = makeFolder(folder / "feedback");
  if (done) done = forEachInParallel(papers.size(), markPaper, progress, text);
  if (!done) return Failure{withoutMarks(done.failure().message)};

  const std::vector<QuestionTally> tallies = talliesOf(*assignment, papers);
  const std::vector<std::string> remarks =
      remarksOnFiles(*assignment, papers.size(), *collection, text);
  const std::size_t handedIn =
      std::ranges::count_if(papers, [](const MarkedPaper& each) { return !each.empty(); });
  const std::string headline =
      text("homework.marked", fmt::arg("marked", handedIn), fmt::arg("count", papers.size()));
  const std::filesystem::path summary = folder / "teacher/summary.html";
  done = writeBytes(summary, summaryPage(*parts, headline, tallies, remarks, text));
  if (!done) return done.failure();

  Marks marks{marksAsCsv(*assignment, papers, *collection), {headline}};
  constexpr std::size_t hardestTold = 3;
  for (const QuestionTally& tally :
       std::span{tallies}.first(std::min(hardestTold, tallies.size()))) {
    if (tally.count(Grade::Right) == handedIn) break;
    marks.report.push_back(text("homework.hard", fmt::arg("number", tally.number),
                                fmt::arg("title", withoutMarks(tally.title)),
                                fmt::arg("right", tally.count(Grade::Right)),
                                fmt::arg("count", handedIn)));
  }
  marks.report.insert(marks.report.end(), remarks.begin(), remarks.end());
  marks.report.push_back(text("homework.wrote_feedback",
                              fmt::arg("feedback", (folder / "feedback").string()),
                              fmt::arg("summary", summary.string())));
  return marks;
}

}  // namespace moonscope::homework
