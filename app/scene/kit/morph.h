// What an animation does to a single shape.
#pragma once

#include "app/scene/kit/geometry.h"

namespace moonscope::scene {

bool isVisible(const Shape& shape);
void fade(Shape& shape, float opacity);

// Carries a shape along with its frame. A frame without a size only moves it.
void reframe(Shape& shape, const Rect& from, const Rect& to);

// Whether one can turn into the other: the same kind of shape, and the same words.
bool alike(const Shape& a, const Shape& b);

// How far a shape has come from an earlier one: 0 is that one, and 1 is itself.
struct Blend {
  float place = 1;
  float look = 1;
};
void blendFrom(Shape& shape, const Shape& earlier, Blend blend);

// Keeps the first `share` of the line's length.
void shorten(Line& line, float share);

}  // namespace moonscope::scene
