// Draws a diagram where its plan puts it.
#pragma once

#include "app/scene/kit/canvas.h"
#include "app/scene/objects/plan.h"

namespace moonscope::scene::objects {

// How much of the objects' fates the picture may tell.
enum class Telling : std::uint8_t { All, Colors, Nothing };

struct SeatedCard {
  const ObjectCard* card;
  std::size_t column;
  Rect rect;
};

// A diagram under the view's camera.
struct Tableau {
  Tableau(const Diagram& shown, const Plan& plan, const Camera& camera);

  const SeatedCard* find(Value object) const;
  bool isLit(const ObjectCard& card, const Row& row) const;  // as a part of the path
  Rect rowRect(const SeatedCard& seated, std::size_t row) const;
  Point dotOf(const SeatedCard& seated, std::size_t row) const;

  const Diagram& diagram;
  float em;
  std::vector<Rect> columns;
  std::vector<SeatedCard> cards;
  Value selected;
  std::span<const Hop> path;
  Telling telling = Telling::All;
  const Diagram* before = nullptr;
};

void drawCards(Canvas& canvas, const Tableau& tableau);
// What labels outside the cards cover, by column.
using LabelPlaces = std::vector<std::vector<Rect>>;
// Where there is room below `top`.
void drawRootsHeading(Canvas& canvas, const Tableau& tableau, float top, LabelPlaces& labels);
// Fences off the unreachable.
LabelPlaces drawFences(Canvas& canvas, const Tableau& tableau);
void drawArrows(Canvas& canvas, const Tableau& tableau, LabelPlaces labels, float right);

// The phases, and the heap's size against the threshold.
void drawCollectorStrip(Canvas& canvas, const Diagram& diagram, Rect strip);

}  // namespace moonscope::scene::objects
