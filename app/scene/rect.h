// Points, and the rectangles that layout cuts pieces from.
#pragma once

#include <algorithm>

namespace moonscope::scene {

struct Point {
  float x = 0;
  float y = 0;
};

// Unlike std::clamp, the bounds may cross, as they do in a tiny view. Then `low` wins.
constexpr float keptWithin(float value, float low, float high) {
  return std::max(low, std::min(value, high));
}

struct Rect {
  float right() const { return left + width; }
  float bottom() const { return top + height; }
  Point corner() const { return {left, top}; }
  Point centre() const { return {left + width / 2, top + height / 2}; }
  bool contains(Point point) const {
    return point.x >= left && point.x < right() && point.y >= top && point.y < bottom();
  }

  Rect inset(float across, float down) const {
    return {left + across, top + down, width - 2 * across, height - 2 * down};
  }
  Rect moved(Point by) const { return {left + by.x, top + by.y, width, height}; }
  Rect withHeight(float down) const { return {left, centre().y - down / 2, width, down}; }
  // Moved as little as it takes.
  Rect keptIn(const Rect& outer) const {
    return {keptWithin(left, outer.left, outer.right() - width),
            keptWithin(top, outer.top, outer.bottom() - height), width, height};
  }

  // Each returns the piece, and keeps what lies beyond it and the gap.
  Rect cutLeft(float size, float gap = 0) {
    const Rect piece{left, top, size, height};
    left += size + gap;
    width -= size + gap;
    return piece;
  }
  Rect cutTop(float size, float gap = 0) {
    const Rect piece{left, top, width, size};
    top += size + gap;
    height -= size + gap;
    return piece;
  }
  Rect cutRight(float size, float gap = 0) {
    width -= size + gap;
    return {right() + gap, top, size, height};
  }
  Rect cutBottom(float size, float gap = 0) {
    height -= size + gap;
    return {left, bottom() + gap, width, size};
  }

  float left = 0;
  float top = 0;
  float width = 0;
  float height = 0;
};

constexpr Rect around(Point centre, float width = 0, float height = 0) {
  return {centre.x - width / 2, centre.y - height / 2, width, height};
}

}  // namespace moonscope::scene
