// What a stretch of a run has done: what an exercise requires, and an open task is judged by.
#pragma once

#include "app/homework/exercise.h"
#include "core/trace/replay.h"

namespace moonscope::homework {

struct Stretch {
  Step shown;  // the step before it
  Step last;
  TableId table;
};

// All of a run, with the table that its variable `t` held last.
Stretch wholeRun(const Trace& trace);

// Counts are of all the script's tables, and the rest of the stretch's table at its end. A measure
// is missing where there is nothing to take it of.
using Measures = std::map<Measure, std::int64_t>;
Measures measure(Replay& replay, const Stretch& stretch);

// The first requirement that is not met, as a clause; empty if all are.
std::string shortfall(const Measures& measures, const Requirements& required, const Text& text);

}  // namespace moonscope::homework
