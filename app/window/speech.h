// What the window shows, in words, for a screen reader.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

// The step, or its question, and the lesson's note on it.
std::string spokenNarration(Workbench& bench);
// The choice in a menu or a form, or else any notice and why the script ended early.
std::string spokenStatus(Workbench& bench);

}  // namespace moonscope::window
