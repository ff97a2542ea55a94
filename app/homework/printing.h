// The same homework on A4 paper. The key is in a file of its own, among the teacher's.
#pragma once

#include "app/homework/class_list.h"
#include "app/homework/problem.h"

namespace moonscope::homework {

inline std::filesystem::path worksheetsFile(const std::filesystem::path& folder) {
  return folder / "worksheets.pdf";
}
inline std::filesystem::path keyFile(const std::filesystem::path& folder) {
  return folder / "teacher/key.pdf";
}

// `problems` are by student.
Result<> printWorksheets(const std::filesystem::path& folder, const std::vector<Student>& students,
                         const std::vector<std::vector<Problem>>& problems, const Text& text);

}  // namespace moonscope::homework
