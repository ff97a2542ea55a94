// The menus that list commands.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

void openFileMenu(Workbench& bench, Point at);
void openViewMenu(Workbench& bench, Point at);
void openScriptMenu(Workbench& bench, Point at);

}  // namespace moonscope::window
