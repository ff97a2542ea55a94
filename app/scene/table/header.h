// The strip above the tables: their names, and the statement being run.
#pragma once

#include "app/scene/table/pane.h"

namespace moonscope::scene {

// A table's name and, as far as there is room, the totals and metatable of `state`, which may
// be null. Returns where they end.
float drawName(Canvas& canvas, TableId table, const TableState* state, const Rect& area);

// At the right end of `area`. Returns what it covers.
Rect drawStatement(Canvas& canvas, const Activity& activity, const Rect& area);

// The arrow from one name to the next.
void drawHop(Canvas& canvas, const Hop& hop, const Rect& area, Color color);

}  // namespace moonscope::scene
