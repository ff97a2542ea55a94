// The ways of the arrows. They bend only in the gutters, and cross a column level, between two of
// its cards, so none can touch a card that it does not join.
#pragma once

#include <span>

#include "app/scene/objects/measures.h"

namespace moonscope::scene::objects {

struct Lane {
  Rect rect;                    // of the column
  std::vector<Rect> obstacles;  // its cards and labels
};

struct Wire {
  std::size_t fromColumn = 0;
  Point start;
  std::size_t toColumn = 0;
  // The heights between which it may arrive at the left and at the right side of that column.
  float top = 0;
  float leftBottom = 0;
  float rightBottom = 0;
  float aim = 0;
};

// For each wire, its points up to the tip of its head. `right` bounds the loops of the last column.
std::vector<std::vector<Point>> routesOf(std::span<const Wire> wires, std::vector<Lane> lanes,
                                         float right, float em);

}  // namespace moonscope::scene::objects
