// What `assign` leaves for `mark`, in teacher/assignment.json: the exercises, and who got which
// variant of each.
#pragma once

#include "app/homework/class_list.h"
#include "app/homework/problem.h"
#include "core/trace/json.h"

namespace moonscope::homework {

// A handed-in loop that never ends costs this much.
inline constexpr Limits usualLimits{
    .time = std::chrono::seconds{2}, .memoryMib = 256, .events = 1'000'000, .leastScaleMib = 256};

struct Paper {
  Student student;
  bool isListed = true;  // those taken off the list keep their variants, in case they come back
  std::vector<Variant> variants;
  std::vector<std::string> answers;
};

struct Assignment {
  // Follows from all but the papers and the language. Pages and hand-ins carry it.
  std::string id() const;

  LuaVersion version = LuaVersion::Lua54;
  std::uint32_t seed = 1;
  bool isPractice = false;
  Language language = Language::English;
  std::vector<Exercise> exercises;
  std::vector<Paper> papers;
};

std::filesystem::path assignmentFile(const std::filesystem::path& folder);
Result<Assignment> loadAssignment(const std::filesystem::path& folder, const Text& text);
Result<> saveAssignment(const Assignment& assignment, const std::filesystem::path& folder);

// Fails if a run no longer gives the answer that was stored.
Result<std::vector<Problem>> problemsOn(const Paper& paper, const Assignment& assignment,
                                        const RunOptions& options, const Text& text);

// Does each on one of several threads, and gives the failure of the first that failed.
Result<> forEachInParallel(std::size_t count, const std::function<Result<>(std::size_t)>& work,
                           const ProgressCallback& progress, const Text& text);

}  // namespace moonscope::homework
