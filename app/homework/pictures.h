// A problem's picture, and the replay of its answer.
#pragma once

#include "app/export/stepper_frames.h"
#include "app/homework/problem.h"

namespace moonscope::homework {

// It is readable at the width of a phone.
scene::View viewFor(const Problem& problem);
// Just before what is asked about, with nothing worked out.
scene::Scene questionScene(const Problem& problem, const Text& text);

// The steps that decide the answer, as markup for the page's script. Their shapes go into `frames`.
std::string replayMarkup(const Problem& problem, figure::StepperFrames& frames, const Text& text);

}  // namespace moonscope::homework
