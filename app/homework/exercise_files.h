// From what the lecturer names to exercises.
#pragma once

#include "app/homework/exercise.h"
#include "core/record/recorder.h"

namespace moonscope::homework {

// In teaching order: "main-positions", "collisions" and so on.
std::vector<std::string> bundledExercises();

// Each name is a bundled exercise's, an exercise's file, or any script or lesson, which gives
// several. No names mean all the bundled ones.
Result<std::vector<Exercise>> loadExercises(const std::vector<std::string>& names,
                                            const RunOptions& options, const Text& text);

// Questions on a script's operations. Each gets keys and a seed of its own, where its operation can
// be had with others.
Result<std::vector<Exercise>> exercisesOn(const Script& script, const RunOptions& options,
                                          const Text& text);

}  // namespace moonscope::homework
