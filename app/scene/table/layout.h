// How the view is shared out. It depends on the sizes of a table's parts and never on what they
// hold, so nothing shifts until the table is resized.
#pragma once

#include "app/scene/table/grid.h"

namespace moonscope::scene {

// While a rehash counts keys, its board takes half the view.
enum class Emphasis : std::uint8_t { Table, Census };

struct Regions {
  Rect header;
  Rect viewport;
  Rect board;  // without height if there is none
  float margin = 0;
};

inline constexpr float handRoom = 250;  // what a heading without a lane leaves free

// A part with its heading. The key in hand moves in a lane on the side that faces the other part,
// or else beside the heading.
struct Band {
  float headingY(float unit) const;
  float handY(float unit) const;
  float height(float unit) const;

  Grid grid;
  bool hasLane = false;
};

struct Bands {
  Band array;  // while it shrinks, with the slots that it loses
  Band oldNodes;
  Band nodes;
};

Regions regionsOf(const View& view, const TableState* state, Emphasis emphasis);
Bands bandsOf(const TableState& state, const Rect& area, Emphasis emphasis, const View& view);

}  // namespace moonscope::scene
