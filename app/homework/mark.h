// From handed-in files to marks, feedback and a summary. A question earns 1 or 0.
#pragma once

#include "app/homework/assignment.h"

namespace moonscope::homework {

enum class Grade : std::uint8_t { Right, Wrong, Blank };

struct MarkedAnswer {
  Grade grade = Grade::Blank;
  std::string given;
  std::string why;  // a script is wrong
};

struct QuestionTally {
  std::size_t count(Grade grade) const { return grades.at(ordinal(grade)); }

  std::size_t number = 0;
  std::string title;
  std::array<std::size_t, 3> grades{};  // by ordinal(Grade)
};

struct MarkRequest {
  std::filesystem::path folder;
  std::filesystem::path handIns;
  std::filesystem::path output;  // where the caller will put the CSV, if in a file
};

struct Marks {
  std::string csv;
  std::vector<std::string> report;  // sentences for the lecturer
};

// Also writes feedback/ and teacher/summary.html in the assignment's folder. Feedback is in the
// language of the students' pages. Hand-ins without any answers do not replace an earlier marking.
Result<Marks> mark(const MarkRequest& request, RunOptions options, const Text& text,
                   const ProgressCallback& progress = {});

}  // namespace moonscope::homework
