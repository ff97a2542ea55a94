#include "app/homework/assignment.h"

#include <atomic>

#include "core/base/fnv1a.h"
#include "core/platform/files.h"
#include "core/platform/threads.h"

namespace moonscope::homework {
namespace {

constexpr int assignmentVersion = 1;
constexpr std::uintmax_t largestAssignment = 256U << 20U;

Json termsOf(const Assignment& assignment) {
  Json exercises = Json::array();
  for (const Exercise& exercise : assignment.exercises) exercises.push_back(exercise.written);
  return {{"lua", versionName(assignment.version)},
          {"seed", assignment.seed},
          {"practice", assignment.isPractice},
          {"exercises", exercises}};
}

Json writtenPaper(const Paper& paper) {
  Json questions = Json::array();
  for (std::size_t index = 0; index < paper.variants.size(); ++index) {
    questions.push_back({{"blanks", paper.variants[index].fillings},
                         {"seed", paper.variants[index].seed},
                         {"answer", paper.answers[index]}});
  }
  const Student& student = paper.student;
  return {{"name", student.name}, {"id", student.id},         {"namesake", student.namesake},
          {"code", student.code}, {"listed", paper.isListed}, {"questions", questions}};
}

Paper paperFrom(const Written& written, std::size_t questions) {
  Paper paper{{written["name"].text(), written["id"].text(),
               convert<int>(written["namesake"].number(1, INT32_MAX)), written["code"].text()},
              written["listed"].truth()};
  if (paper.student.code != folded(paper.student.code)) written["code"].refuse("is not a code");
  for (const Written& question : written["questions"].items({})) {
    Variant& variant = paper.variants.emplace_back();
    variant.seed = convert<std::uint32_t>(question["seed"].number(0, UINT32_MAX));
    for (const std::string& name : question["blanks"].keys())
      variant.fillings[name] = question["blanks"][name].text();
    paper.answers.push_back(question["answer"].text());
  }
  if (paper.variants.size() != questions)
    written.refuse("should have one question for each exercise");
  return paper;
}

}  // namespace

std::string Assignment::id() const { return fmt::format("{:016x}", fnv1a(termsOf(*this).dump())); }

std::filesystem::path assignmentFile(const std::filesystem::path& folder) {
  return folder / "teacher/assignment.json";
}

Result<Assignment> loadAssignment(const std::filesystem::path& folder, const Text& text) {
  const std::filesystem::path file = assignmentFile(folder);
  if (std::error_code missing; !exists(file, missing))
    return Failure{text("homework.no_assignment", fmt::arg("folder", folder.string()))};
  try {
    const Json json = parseWritten(writtenBytes(file, largestAssignment));
    const Written written{json};
    if (written["version"].number(1, INT32_MAX) > assignmentVersion)
      written.refuse("is from a later Moonscope; update this one to open it");
    Assignment assignment{
        written["lua"].version(), convert<std::uint32_t>(written["seed"].number(0, UINT32_MAX)),
        written["practice"].truth(), languageOfLocale(written["language"].text())};
    const std::vector<Written> folders = written["folders"].items({});
    for (const Written& exercise : written["exercises"].items("exercise")) {
      const std::size_t index = assignment.exercises.size();
      assignment.exercises.push_back(
          exerciseFrom(exercise.json(), index < folders.size() ? folders[index].text() : "",
                       assignment.language));
    }
    for (const Written& paper : written["students"].items("student"))
      assignment.papers.push_back(paperFrom(paper, assignment.exercises.size()));
    return assignment;
  } catch (const WrittenFault& fault) {
    return fault.in(file);
  }
}

Result<> saveAssignment(const Assignment& assignment, const std::filesystem::path& folder) {
  Json file{{"format", "moonscope-assignment"},
            {"version", assignmentVersion},
            {"language", languageCode(assignment.language)}};
  file.update(termsOf(assignment));
  for (const Exercise& exercise : assignment.exercises)
    file["folders"].push_back(exercise.folder.string());
  for (const Paper& paper : assignment.papers) file["students"].push_back(writtenPaper(paper));
  return writeBytes(assignmentFile(folder),
                    file.dump(1, ' ', false, Json::error_handler_t::replace) + '\n');
}

Result<std::vector<Problem>> problemsOn(const Paper& paper, const Assignment& assignment,
                                        const RunOptions& options, const Text& text) {
  std::vector<Problem> problems;
  for (std::size_t index = 0; index < paper.variants.size(); ++index) {
    Result<Problem> problem =
        pose(assignment.exercises[index], paper.variants[index], options, text);
    if (!problem || problem->rightAnswer() != paper.answers[index]) {
      return Failure{text(
          "homework.runs_differently", fmt::arg("number", index + 1),
          fmt::arg("name", paper.student.label()),
          fmt::arg("cause", problem ? text["homework.other_answer"] : problem.failure().message))};
    }
    problems.push_back(std::move(*problem));
  }
  return problems;
}

Result<> forEachInParallel(std::size_t count, const std::function<Result<>(std::size_t)>& work,
                           const ProgressCallback& progress, const Text& text) {
  std::vector<Result<>> results(count);
  std::atomic<std::size_t> next = 0;
  const auto takeOne = [&] {
    const std::size_t index = next++;
    if (index < count) results[index] = work(index);
    if (index < count && !results[index]) next = count;
    return index < count;
  };
  bool cancelled = false;
  {
    std::vector<std::future<void>> helpers(processorCount() - 1);
    std::vector<std::future<void>> outcomes;
    for (std::future<void>& helper : helpers) {
      std::packaged_task<void()> task{[&] {
        while (takeOne()) {
        }
      }};
      outcomes.push_back(task.get_future());
      helper = startInBackground(std::move(task));
    }
    while (!cancelled && takeOne())
      cancelled = progress && !progress(std::min(1.0, convert<double>(next.load()) / count));
    next = count;
    for (std::future<void>& outcome : outcomes) outcome.get();
  }
  if (cancelled) return Failure{text["homework.cancelled"]};
  const auto failed = std::ranges::find_if(results, [](const Result<>& each) { return !each; });
  return failed != results.end() ? *failed : Result<>{};
}

}  // namespace moonscope::homework
