#include "app/homework/assign.h"

#include <algorithm>
#include <set>

#include "app/homework/enrolment.h"
#include "app/homework/exercise_files.h"
#include "app/homework/pages.h"
#include "app/homework/printing.h"
#include "core/base/fnv1a.h"
#include "core/platform/files.h"
#include "core/text/characters.h"

namespace moonscope::homework {
namespace {

namespace fs = std::filesystem;

class Dealer {
 public:
  Dealer(Assignment& assignment, const RunOptions& options, const Text& text)
      : assignment_(assignment),
        options_(options),
        text_(text),
        problems_(assignment.papers.size()) {}

  const std::vector<std::vector<Problem>>& problems() const { return problems_; }

  // A student's variants follow from their code alone, unless all their answers are another's.
  // Then those who were in the folder go first, and after them the order of the list decides.
  Result<> dealAll(const ProgressCallback& progress) {
    std::set<std::vector<std::string>> taken;
    std::vector<std::size_t> newcomers;
    for (std::size_t index = 0; index < problems_.size(); ++index) {
      const Paper& paper = assignment_.papers[index];
      if (paper.variants.empty()) newcomers.push_back(index);
      taken.insert(paper.answers);
    }
    const auto dealOrRecall = [&](std::size_t index) -> Result<> {
      const Paper& paper = assignment_.papers[index];
      if (!paper.isListed) return {};
      if (paper.variants.empty()) return dealTo(index, 0);
      Result<std::vector<Problem>> recalled = problemsOn(paper, assignment_, options_, text_);
      if (!recalled) return recalled.failure();
      problems_[index] = std::move(*recalled);
      return {};
    };
    if (Result<> dealt = forEachInParallel(problems_.size(), dealOrRecall, progress, text_); !dealt)
      return dealt;
    constexpr int mostRounds = 30;
    bool hasRunOut = false;
    for (const std::size_t index : newcomers) {
      for (int round = 1; !hasRunOut && !taken.insert(assignment_.papers[index].answers).second;
           ++round) {
        hasRunOut = round == mostRounds;
        if (Result<> dealt = dealTo(index, round); !dealt) return dealt;
      }
    }
    return {};
  }

 private:
  Result<> dealTo(std::size_t index, int round) {
    Paper& paper = assignment_.papers[index];
    paper = {paper.student};
    problems_[index].clear();
    for (const Exercise& exercise : assignment_.exercises) {
      const std::size_t number = paper.variants.size() + 1;
      const std::uint64_t lot =
          fnv1a(fmt::format("{} {} {} {}", id_, paper.student.code, number, round));
      Result<Problem> problem = deal(exercise, lot, options_, text_);
      if (!problem) {
        return Failure{text_("homework.exercise_failed", fmt::arg("number", number),
                             fmt::arg("title", exercise.title),
                             fmt::arg("cause", problem.failure().message))};
      }
      paper.variants.push_back(problem->variant);
      paper.answers.push_back(problem->rightAnswer());
      problems_[index].push_back(std::move(*problem));
    }
    return {};
  }

  Assignment& assignment_;
  const RunOptions& options_;
  const Text& text_;
  std::string id_ = assignment_.id();
  std::vector<std::vector<Problem>> problems_;
};

std::vector<std::string> remarksOnVariety(const Assignment& assignment, std::size_t students,
                                          const Text& text) {
  const std::span papers{assignment.papers.data(), students};
  std::vector<std::string> remarks;
  std::map<std::vector<std::string>, std::size_t> wholes;
  for (const Paper& paper : papers) ++wholes[paper.answers];
  std::size_t alike = 0;
  for (const auto& entry : wholes) alike += entry.second > 1 ? entry.second : 0;
  if (alike > 0) remarks.push_back(text("homework.same_answers", fmt::arg("count", alike)));
  // In a small class, most students share an answer by chance.
  constexpr std::size_t allowedByChance = 9;
  constexpr std::size_t leastClass = 4;
  const std::size_t allowed =
      std::max(students / 2, std::clamp(students, leastClass, allowedByChance + 1) - 1);
  for (std::size_t index = 0; index < assignment.exercises.size(); ++index) {
    std::map<std::string, std::size_t> counts;
    std::size_t most = 0;
    for (const Paper& paper : papers) most = std::max(most, ++counts[paper.answers[index]]);
    if (most <= allowed) continue;
    remarks.push_back(text("homework.common_answer", fmt::arg("number", index + 1),
                           fmt::arg("title", assignment.exercises[index].title),
                           fmt::arg("count", most)));
  }
  return remarks;
}

fs::path pageOf(const Student& student, const fs::path& folder) {
  return folder / "students" / (student.fileStem() + ".html");
}

Result<> writePageList(const std::vector<Student>& students, const fs::path& folder) {
  std::string list = std::string{byteOrderMark} + csvLine({"name", "id", "page"});
  for (const Student& student : students)
    list += csvLine({student.numberedName(), student.id, pageOf(student, folder).filename()});
  return writeBytes(folder / "teacher/pages.csv", list);
}

}  // namespace

Result<> makeFolder(const fs::path& folder) {
  std::error_code fault;
  create_directories(folder, fault);
  if (fault) return Failure{fmt::format("cannot make {}: {}", folder.string(), fault.message())};
  return {};
}

Result<std::vector<std::string>> assign(const AssignRequest& request, const RunOptions& options,
                                        const Text& text, const ProgressCallback& progress) {
  const fs::path& folder = request.folder;
  const Text marked = text.with(Markup::Code);
  Result<std::vector<Student>> students = readClassList(request.classList, request.encoding, text);
  if (!students) return students.failure();
  const Result<std::vector<Exercise>> exercises = loadExercises(request.exercises, options, marked);
  if (!exercises) return Failure{withoutMarks(exercises.failure().message)};
  Assignment assignment{options.version, options.seed, request.isPractice, text.language(),
                        *exercises};
  std::vector<Paper> former;
  if (std::error_code missing; exists(assignmentFile(folder), missing)) {
    const Result<Assignment> earlier = loadAssignment(folder, text);
    if (!earlier) return earlier.failure();
    if (earlier->id() != assignment.id())
      return Failure{text("homework.other_assignment", fmt::arg("folder", folder.string()))};
    former = earlier->papers;
  }
  const Result<Enrolment> enrolment = enrol(*students, former, text);
  if (!enrolment) return enrolment.failure();
  assignment.papers = enrolment->papers;
  for (std::size_t index = 0; index < students->size(); ++index)
    (*students)[index] = assignment.papers[index].student;

  const auto share = [&](double from, double size) {
    return
        [&progress, from, size](double done) { return !progress || progress(from + done * size); };
  };
  Dealer dealer{assignment, options, marked};
  const Result<PageParts> parts = loadPageParts();
  Result<> done = parts ? dealer.dealAll(share(0, 0.7)) : parts.failure();
  if (done) done = makeFolder(folder / "students");
  if (done) done = makeFolder(folder / "teacher");
  if (done) done = saveAssignment(assignment, folder);
  if (done) done = writePageList(*students, folder);
  if (!done) return Failure{withoutMarks(done.failure().message)};
  for (const Paper& paper : former) {
    if (std::ranges::count(*students, paper.student.fileStem(), &Student::fileStem) == 0)
      removeFile(pageOf(paper.student, folder));
  }
  const auto writePage = [&](std::size_t index) {
    const Student& student = (*students)[index];
    return writeBytes(pageOf(student, folder),
                      homeworkPage(*parts, assignment, student, dealer.problems()[index], marked));
  };
  done = forEachInParallel(students->size(), writePage, share(0.7, 0.3), text);
  std::error_code missing;
  const bool isPrinted = request.isPrinted || exists(worksheetsFile(folder), missing);
  if (done && isPrinted) done = printWorksheets(folder, *students, dealer.problems(), marked);
  if (!done) return done.failure();

  std::vector<std::string> report{text.counted(
      "homework.assigned", students->size(),
      fmt::arg("questions", text.counted("homework.questions", exercises->size())),
      fmt::arg("first", students->front().label()), fmt::arg("last", students->back().label()),
      fmt::arg("students", (folder / "students").string()),
      fmt::arg("teacher", (folder / "teacher").string()))};
  if (isPrinted) {
    report.push_back(text("homework.printed", fmt::arg("sheets", worksheetsFile(folder).string()),
                          fmt::arg("key", keyFile(folder).string())));
  }
  report.insert(report.end(), enrolment->changes.begin(), enrolment->changes.end());
  for (const std::string& remark : remarksOnVariety(assignment, students->size(), text))
    report.push_back(withoutMarks(remark));
  return report;
}

}  // namespace moonscope::homework
