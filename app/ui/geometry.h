// The window draws with the scene's geometry. Lengths are points: pixels at the default text size.
#pragma once

#include "app/scene/kit/geometry.h"

namespace moonscope::window {

using scene::Align;
using scene::around;
using scene::Color;
using scene::Font;
using scene::keptWithin;
using scene::Pen;
using scene::Point;
using scene::Rect;

}  // namespace moonscope::window
