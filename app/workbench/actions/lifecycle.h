// What the window calls: once at the start, and then as time passes.
#pragma once

#include "app/workbench/launch.h"
#include "app/workbench/workbench.h"

namespace moonscope::window {

Result<std::shared_ptr<Workbench>> openWorkbench(Surroundings surroundings, const Launch& launch);

void advance(Workbench& bench, double seconds);
double secondsOfRest(const Workbench& bench);  // until something changes by itself
// About twice a second, and at the end: saves what would be lost, and notices outside edits.
// Whether there is something new to draw.
bool tidy(Workbench& bench);
bool awaitsTidying(Workbench& bench);  // although nothing else happens

std::string titleOf(const Workbench& bench);

}  // namespace moonscope::window
