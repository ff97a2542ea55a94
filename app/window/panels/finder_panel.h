#pragma once

#include "app/window/panels/panels.h"

namespace moonscope::window {

// The bar for find and replace, if it is open. It cuts what it needs from the top of the area.
void drawFinder(Ui& ui, Workbench& bench, Rect& area);

}  // namespace moonscope::window
