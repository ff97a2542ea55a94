// How the view is shared out. It depends on the sizes of a table's parts and never on what they
// hold, so nothing shifts until the table is resized.
#pragma once

#include "app/scene/grid.h"

namespace moonscope::scene {

// While a rehash counts keys, its board takes half the view.
enum class Emphasis : std::uint8_t { Table, Census };

struct Regions {
  Rect header;
  Rect viewport;
  Rect board;  // without height if there is none
  float margin = 0;
};

// A part with its heading and, for the key in hand, a lane on the side that faces the other part.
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

float unitOf(const View& view);
Regions regionsOf(const View& view, const TableState* state, Emphasis emphasis);
Bands bandsOf(const TableState& state, const Rect& area, Emphasis emphasis, const View& view);

}  // namespace moonscope::scene
