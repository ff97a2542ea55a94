// Where each card stands during a stretch of steps. Cards stand in columns, and those whose
// lifetimes do not meet may share a place. No card moves while its plan lasts.
#pragma once

#include "app/scene/objects/cast.h"

namespace moonscope::scene::objects {

struct Seat {
  std::size_t column = 0;
  float top = 0;
};

// Lengths are the fitted view's pixels.
struct Plan {
  float em = 0;
  std::vector<Rect> columns;
  std::unordered_map<std::uint64_t, Seat> seats;  // by keyOf; none for those that have no room
  std::size_t leftOut = 0;                        // cards times the steps for which they are there
};

struct Floor {
  Rect area;
  float leastEm = 0;
  float largestEm = 0;
};

Plan planFor(std::span<const Diagram> diagrams, Value centre, const Floor& floor, CardRuler& ruler);

}  // namespace moonscope::scene::objects
