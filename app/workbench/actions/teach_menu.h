// The Teach menu: writing lessons, and homework. Each form saves when it is confirmed, so no note
// is ever unsaved.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

void openTeachMenu(Workbench& bench, Point at);
// Adds a stop at this step, or changes the one that is there.
void askForStop(Workbench& bench);

// Each platform has its own.
std::vector<MenuItem> homeworkItems(Workbench& bench);

}  // namespace moonscope::window
