// Selecting, exploring and opening the objects of the graph. These need a run, and do nothing in
// another view or during a question.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

bool exploresObjects(const Run& run);
Value selectedObject(const Run& run);  // nil if there is none, or the graph is not being explored

// Nil selects none, or while exploring the object that the picture spreads from.
void selectObject(Workbench& bench, Value object);
void selectNextObject(Workbench& bench, Direction direction);
// Keeps the answer to "Why is this alive?" up with the step. A large heap is searched as a task.
void refreshWhy(Workbench& bench);

void exploreFrom(Workbench& bench, Value object);
void exploreSelection(Workbench& bench);
void goBackInGraph(Workbench& bench);
// Drops the selection, or else goes back. False if there was neither to do.
bool backOutOfGraph(Workbench& bench);
// The first time it gets more rows, then come its further pages, and then it folds again.
void unfoldObject(Workbench& bench, Value object);
void unfoldSelection(Workbench& bench);
// Zooming out of the whole picture makes room for more cards, and zooming in undoes that.
// False if it is for the camera.
bool changeBreadth(Run& run, float zoomFactor);

// A table opens into its slots and nodes, and any other object into its menu.
void openSelection(Workbench& bench, Point at);
void openObjectMenu(Workbench& bench, Point at);  // of the selection

}  // namespace moonscope::window
