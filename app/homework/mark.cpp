#include "app/homework/mark.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/homework/assign.h"
#include "app/homework/hand_ins.h"
#include "app/homework/pages.h"
#include "core/platform/files.h"
#include "core/platform/paths.h"
#include "core/text/characters.h"
#include "core/text/typed.h"

namespace moonscope::homework {
namespace {

using MarkedPaper = std::vector<MarkedAnswer>;  // empty if nothing was handed in

std::filesystem::path summaryFile(const std::filesystem::path& folder) {
  return folder / "teacher/summary.html";
}

Result<MarkedAnswer> marked(const Problem& problem, const std::string& given,
                            const RunOptions& options, const Text& text) {
  if (trimmed(given).empty()) return MarkedAnswer{};
  if (problem.ask != Ask::Script)
    return MarkedAnswer{problem.isAnsweredBy(given) ? Grade::Right : Grade::Wrong, given};
  const Result<std::string> fault = judgeScript(problem, given, options, text);
  if (!fault) return fault.failure();
  return MarkedAnswer{fault->empty() ? Grade::Right : Grade::Wrong, given, *fault};
}

std::size_t totalOf(const MarkedPaper& paper) {
  return std::ranges::count(paper, Grade::Right, &MarkedAnswer::grade);
}

std::string marksAsCsv(const Assignment& assignment, const std::vector<MarkedPaper>& papers,
                       const Collection& collection, const Text& text) {
  std::vector<std::string> cells{"name", "id"};
  for (const Exercise& exercise : assignment.exercises)
    cells.push_back(fmt::format("q{} {}", cells.size() - 1, withoutMarks(exercise.title)));
  cells.insert(cells.end(), {"total", "status", "file", "notes"});
  std::string csv = std::string{byteOrderMark} + csvLine(cells);
  for (std::size_t index = 0; index < papers.size(); ++index) {
    const Student& student = assignment.papers[index].student;
    const std::optional<HandIn>& handIn = collection.handIns[index];
    std::vector<std::string> notes = collection.notes[index];
    if (handIn && handIn->isRenamed)
      notes.push_back(text("homework.file.renamed", fmt::arg("names", handIn->file)));
    cells = {student.numberedName(), student.id};
    for (const MarkedAnswer& answer : papers[index])
      cells.emplace_back(answer.grade == Grade::Right ? "1" : "0");
    if (handIn) cells.push_back(std::to_string(totalOf(papers[index])));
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

// Hard is what more than a quarter got wrong or left out.
std::vector<std::string> remarksOnHardest(const std::vector<QuestionTally>& tallies,
                                          std::size_t handedIn, const Text& text) {
  constexpr std::size_t hardestTold = 3;
  std::vector<std::string> remarks;
  for (const QuestionTally& tally : tallies) {
    const std::size_t right = tally.count(Grade::Right);
    if (4 * right >= 3 * handedIn || remarks.size() == hardestTold) break;
    remarks.push_back(text("homework.hard", fmt::arg("number", tally.number),
                           fmt::arg("title", withoutMarks(tally.title)), fmt::arg("right", right),
                           fmt::arg("count", handedIn)));
  }
  return remarks;
}

// What needs the lecturer comes first.
std::vector<std::string> remarksOnFiles(const Assignment& assignment,
                                        const std::vector<MarkedPaper>& papers,
                                        const Collection& collection, const Text& text) {
  std::vector<std::string> remarks = collection.strays;
  std::vector<std::string> missing;
  std::vector<std::string> renamed;
  for (std::size_t index = 0; index < papers.size(); ++index) {
    const Paper& paper = assignment.papers[index];
    const std::optional<HandIn>& handIn = collection.handIns[index];
    const std::string name = paper.student.label();
    for (const std::string& note : collection.notes[index])
      remarks.push_back(text("lesson.fault", fmt::arg("subject", name), fmt::arg("cause", note)));
    if (!handIn && paper.isListed) missing.push_back(name);
    if (handIn && handIn->isRenamed) renamed.push_back(handIn->file);
    if (!handIn || paper.isListed) continue;
    remarks.push_back(
        text("homework.file.unlisted", fmt::arg("name", name), fmt::arg("file", handIn->file),
             fmt::arg("right", totalOf(papers[index])), fmt::arg("count", papers[index].size())));
  }
  const auto list = [&](std::string_view key, const std::vector<std::string>& names) {
    if (names.empty()) return;
    remarks.push_back(
        text(key, fmt::arg("count", names.size()), fmt::arg("names", fmt::join(names, "; "))));
  };
  list("homework.missing", missing);
  list("homework.file.renamed", renamed);
  if (assignment.isPractice) remarks.push_back(text["homework.was_practice"]);
  return remarks;
}

Result<> requireNothingLost(const MarkRequest& request, const Collection& collection,
                            const Text& text) {
  std::error_code missing;
  if (equivalent(request.output, assignmentFile(request.folder), missing))
    return Failure{text("homework.over_key", fmt::arg("file", request.output.string()))};
  if (collection.hasAnswers() || !exists(summaryFile(request.folder), missing)) return {};
  std::string causes;
  for (const std::vector<std::string>& notes : collection.notes) {
    for (const std::string& note : notes) causes += '\n' + note;
  }
  if (!collection.strays.empty()) causes += '\n' + collection.strays.front();
  return Failure{text("homework.no_answers", fmt::arg("folder", request.handIns.string())) +
                 causes};
}

}  // namespace

Result<Marks> mark(const MarkRequest& request, RunOptions options, const Text& text,
                   const ProgressCallback& progress) {
  const std::filesystem::path& folder = request.folder;
  const Result<Assignment> assignment = loadAssignment(folder, text);
  if (!assignment) return assignment.failure();
  const Result<Collection> collection =
      collect(request.handIns, *assignment, text.with(Markup::Plain));
  if (!collection) return collection.failure();
  const bool hasAnswers = collection->hasAnswers();
  if (const Result<> safe = requireNothingLost(request, *collection, text); !safe)
    return safe.failure();
  const Result<Text> ofStudents = Text::load(assetsFolder(), assignment->language);
  if (!ofStudents) return ofStudents.failure();
  const Result<PageParts> parts = loadPageParts();
  if (!parts) return parts.failure();
  const Text words = ofStudents->with(Markup::Code);
  options.version = assignment->version;

  std::vector<MarkedPaper> papers(assignment->papers.size());
  const auto markPaper = [&](std::size_t index) -> Result<> {
    const Paper& paper = assignment->papers[index];
    const std::optional<HandIn>& handIn = collection->handIns[index];
    if (!handIn && !paper.isListed) return {};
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
  Result<> done = hasAnswers ? makeFolder(folder / "feedback") : Result<>{};
  if (done && hasAnswers) done = forEachInParallel(papers.size(), markPaper, progress, text);
  if (!done) return Failure{withoutMarks(done.failure().message)};

  const std::vector<std::string> remarks = remarksOnFiles(*assignment, papers, *collection, text);
  papers.resize(std::ranges::count(assignment->papers, true, &Paper::isListed));
  const std::vector<QuestionTally> tallies = talliesOf(*assignment, papers);
  const std::size_t handedIn =
      std::ranges::count_if(papers, [](const MarkedPaper& each) { return !each.empty(); });
  const std::string headline =
      text("homework.marked", fmt::arg("marked", handedIn), fmt::arg("count", papers.size()));
  Marks marks{marksAsCsv(*assignment, papers, *collection, text), {headline}};
  std::ranges::move(remarksOnHardest(tallies, handedIn, text), std::back_inserter(marks.report));
  marks.report.insert(marks.report.end(), remarks.begin(), remarks.end());
  if (!hasAnswers) return marks;
  done = writeBytes(summaryFile(folder), summaryPage(*parts, headline, tallies, remarks, text));
  if (!done) return done.failure();
  marks.report.push_back(text("homework.wrote_feedback",
                              fmt::arg("feedback", (folder / "feedback").string()),
                              fmt::arg("summary", summaryFile(folder).string())));
  return marks;
}

}  // namespace moonscope::homework
