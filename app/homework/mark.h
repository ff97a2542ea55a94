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

struct Marks {
  std::string csv;
  std::vector<std::string> report;  // sentences for the lecturer
};

// Also writes feedback/ and teacher/summary.html in the assignment's folder. Feedback is in the
// language of the students' pages.
Result<Marks> mark(const std::filesystem::path& folder, const std::filesystem::path& handIns,
                   RunOptions options, const Text& text, const ProgressCallback& progress = {});

}  // namespace moonscope::homework
