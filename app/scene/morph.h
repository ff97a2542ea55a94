// What an animation does to a single shape.
#pragma once

#include "app/scene/geometry.h"

namespace moonscope::scene {

bool isVisible(const Shape& shape);
void fade(Shape& shape, float opacity);

// Carries a shape along with its frame. A frame without a size only moves it.
void reframe(Shape& shape, const Rect& from, const Rect& to);

// Whether one can turn into the other: the same kind of shape, and the same words.
bool alike(const Shape& a, const Shape& b);
// At time 0 the shape becomes `earlier`, which must be alike, and at 1 it stays as it is.
void blendFrom(Shape& shape, const Shape& earlier, float time);

// Keeps the first `share` of the line's length.
void shorten(Line& line, float share);

}  // namespace moonscope::scene
