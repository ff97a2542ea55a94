// What in a lesson does not hold. Each fault is a sentence that names its stop or claim.
#pragma once

#include <functional>

#include "core/explain/lessons/lessons.h"

namespace moonscope {

using LessonFaults = std::vector<std::string>;
// Records a script with the lesson's seed.
using LessonRunner = std::function<Result<SharedTrace>(const std::string&, LuaVersion, Topic)>;

// In one run of its own script. Claims that need another run are left to checkLesson.
LessonFaults faultsIn(const Lesson& lesson, const SharedTrace& trace, const Text& text);

struct LessonReport {
  std::vector<std::string> lines(const Text& text) const;

  LessonFaults faults;  // each with the versions that have it, unless all do
  std::vector<LuaVersion> checked;
  std::vector<std::string> unchecked;  // why, for each version that could not run
};

LessonReport checkLesson(const Lesson& lesson, const std::vector<LuaVersion>& versions,
                         const LessonRunner& run, const Text& text);

std::string versionList(const std::vector<LuaVersion>& versions);  // "5.3, 5.4"

}  // namespace moonscope
