#include "app/homework/exercise_files.h"

#include <fmt/format.h>

#include <set>

#include "core/explain/lessons/lessons.h"
#include "core/platform/paths.h"
#include "core/record/document.h"
#include "core/text/literal.h"

namespace moonscope::homework {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> bundledFiles() {
  std::error_code missing;
  return {fs::directory_iterator{assetsFolder() / "exercises", missing}, fs::directory_iterator{}};
}

// "03-collisions.json" is "collisions".
std::string bundledName(const fs::path& file) {
  const std::string stem = file.stem();
  return stem.substr(stem.find('-') + 1);
}

Result<std::vector<Exercise>> exercisesIn(const fs::path& file, const RunOptions& options,
                                          const Text& text) {
  const fs::path folder = absolute(file).parent_path();
  if (holdsLessonNotes(file)) {
    const Result<Lesson> lesson = loadLesson(file, text.language());
    if (!lesson) return lesson.failure();
    return exercisesOn({lesson->scriptName(), lesson->script, folder}, options, text);
  }
  if (file.extension() != ".json") {
    const Result<Document> document = openDocument(file);
    if (!document) return document.failure();
    if (const auto* script = std::get_if<Script>(&*document))
      return exercisesOn(*script, options, text);
  }
  try {
    return std::vector{exerciseFrom(parseWritten(writtenBytes(file)), folder, text.language())};
  } catch (const WrittenFault& fault) {
    return fault.in(file);
  }
}

}  // namespace

std::vector<std::string> bundledExercises() {
  std::vector<std::string> names;
  for (const fs::path& file : bundledFiles()) names.push_back(bundledName(file));
  return names;
}

Result<std::vector<Exercise>> loadExercises(const std::vector<std::string>& names,
                                            const RunOptions& options, const Text& text) {
  std::vector<Exercise> all;
  for (const std::string& name : names.empty() ? bundledExercises() : names) {
    fs::path file = name;
    for (const fs::path& bundled : bundledFiles()) {
      if (bundledName(bundled) == name) file = bundled;
    }
    if (std::error_code missing; !exists(file, missing)) {
      return Failure{text("homework.no_exercise", fmt::arg("name", displayable(name)),
                          fmt::arg("bundled", fmt::join(bundledExercises(), ", ")))};
    }
    Result<std::vector<Exercise>> found = exercisesIn(file, options, text);
    if (!found) return found;
    if (file != name) found->front().folder.clear();
    std::ranges::move(*found, std::back_inserter(all));
  }
  constexpr std::size_t mostExercises = 50;
  if (all.empty() || all.size() > mostExercises)
    return Failure{text("homework.too_many_exercises", fmt::arg("most", mostExercises))};
  return all;
}

}  // namespace moonscope::homework
