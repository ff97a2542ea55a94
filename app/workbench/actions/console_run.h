// Running a console line, and what came of it.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

// Adds the line to the script and plays its steps. A line that cannot run is taken out again.
void runInConsole(Workbench& bench, const std::string& typed);

// The last line and its result. None once another run is on show, or while it could give away
// the answer to a question.
std::optional<ConsoleReply> lastConsoleReply(Workbench& bench);

}  // namespace moonscope::window
