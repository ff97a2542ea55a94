// What can be done to the script besides typing. Each gives it the keys.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

void editScript(Workbench& bench);
void pressInScript(Workbench& bench, KeyPress key);
void commentLines(Workbench& bench);
void askForLine(Workbench& bench);

void openFinder(Workbench& bench, Finder::Shown shown);
void findAgain(Workbench& bench, Direction direction);
void toggleMatchCase(Workbench& bench);
void replaceEveryMatch(Workbench& bench);
// For a key pressed in one of the finder's fields. False if it is for the field's own text.
bool pressInFinder(Workbench& bench, KeyPress key);

}  // namespace moonscope::window
