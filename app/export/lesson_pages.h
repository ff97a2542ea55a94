// A lesson as a figure shows it: the question, each stop, and the answer with what to try.
#pragma once

#include "core/explain/lessons/route.h"

namespace moonscope::figure {

struct LessonPage {
  enum class Kind : std::uint8_t { Question, Stop, Answer };

  Kind kind = Kind::Stop;
  Step step;  // of the picture; 0 for none
  Step lit;   // whose line is lit and whose table is shown; 0 over the ending
  std::string heading;
  std::string words;
  std::string task;
};

// Fails, naming them, if the lesson has faults in this run.
Result<std::vector<LessonPage>> pagesOf(const Lesson& lesson, const SharedTrace& trace,
                                        const Text& text);

}  // namespace moonscope::figure
