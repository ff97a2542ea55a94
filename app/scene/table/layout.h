// How the view is shared out. It depends on the sizes of a table's parts and never on what they
// hold, so nothing shifts until the table is resized.
#pragma once

#include <span>

#include "app/scene/table/grid.h"

namespace moonscope::scene {

// Where room is short, the board gives way to the table, and the table to a count, a search or
// its metatables.
enum class Emphasis : std::uint8_t { Table, Census, Length, Metatables };

struct Regions {
  // The share of one of `count` tables that stand side by side.
  Rect column(std::size_t index, std::size_t count) const;

  Rect header;
  Rect viewport;  // without height if the board needs it all
  Rect board;     // without height if there is none
  float margin = 0;
};

// A part with its heading. The key in hand moves in a lane, under slots and over nodes, or else
// beside the heading.
struct Band {
  float headingY() const;
  float handY() const;
  float height() const;

  Grid grid;
  bool hasLane = false;
  bool shown = true;  // an absent part is a clause in the other's heading
  float left = 0;     // of the heading, and of the room that the cells are centred in
  float width = 0;
  float slack = 0;  // spare height under the heading
};

struct Bands {
  Band array;  // while it shrinks, with the slots that it loses
  Band oldNodes;
  Band nodes;
};

// For tables side by side. A null one is a notice.
Regions regionsOf(const View& view, std::span<const TableState* const> states, Emphasis emphasis);
Bands bandsOf(const TableState& state, const Rect& area, Emphasis emphasis, const View& view);

}  // namespace moonscope::scene
