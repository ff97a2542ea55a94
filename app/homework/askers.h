// What each kind of question asks, and its answer.
#pragma once

#include "app/homework/problem.h"

namespace moonscope::homework {

// Fills in the prompt, the facts, the items and the answer, or says why the stretch has no such
// question.
Result<> askAbout(Problem& problem, Replay& replay, const Text& text);

}  // namespace moonscope::homework
