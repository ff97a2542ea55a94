// A finished page or frame, ready for any format.
#pragma once

#include <vector>

#include "app/scene/shapes.h"

namespace moonscope::figure {

struct Drawing {
  std::vector<scene::Shape> shapes;
  scene::Point origin;
  float scale = 1;
};

struct Picture {
  float width = 0;
  float height = 0;
  scene::Color background;
  std::vector<Drawing> drawings;
};

}  // namespace moonscope::figure
