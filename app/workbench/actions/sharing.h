// Passing on a place in a run as a link, and the whole program as a page.
#pragma once

#include "app/workbench/link.h"
#include "app/workbench/workbench.h"

namespace moonscope::window {

// Without the script, if that is a trace's, or too long for an address.
Link linkToHere(const Workbench& bench);
void copyLink(Workbench& bench);

void savePageForClass(Workbench& bench);

}  // namespace moonscope::window
