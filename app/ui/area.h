// A rectangle that layout cuts pieces from. Lengths are points: pixels at the default text size.
#pragma once

#include <algorithm>

#include "app/scene/shapes.h"

namespace moonscope::window {

using scene::Align;
using scene::Color;
using scene::Font;
using scene::Point;

struct Area {
  static Area of(const scene::Rect& rect) { return {rect.left, rect.top, rect.width, rect.height}; }
  static Area around(Point middle, float across, float down) {
    return {middle.x - across / 2, middle.y - down / 2, across, down};
  }

  scene::Rect rect() const { return {left, top, width, height}; }
  float right() const { return left + width; }
  float bottom() const { return top + height; }
  Point corner() const { return {left, top}; }
  Point centre() const { return {left + width / 2, top + height / 2}; }
  bool contains(Point point) const {
    return point.x >= left && point.x < right() && point.y >= top && point.y < bottom();
  }

  Area inset(float across, float down) const {
    return {left + across, top + down, width - 2 * across, height - 2 * down};
  }
  Area moved(Point by) const { return {left + by.x, top + by.y, width, height}; }
  Area withHeight(float down) const { return around(centre(), width, down); }
  // Moved as little as it takes.
  Area keptIn(const Area& outer) const {
    return {std::max(outer.left, std::min(left, outer.right() - width)),
            std::max(outer.top, std::min(top, outer.bottom() - height)), width, height};
  }

  // Each returns the piece, and keeps what lies beyond it and the gap.
  Area cutLeft(float size, float gap = 0) {
    const Area piece{left, top, size, height};
    left += size + gap;
    width -= size + gap;
    return piece;
  }
  Area cutTop(float size, float gap = 0) {
    const Area piece{left, top, width, size};
    top += size + gap;
    height -= size + gap;
    return piece;
  }
  Area cutRight(float size, float gap = 0) {
    width -= size + gap;
    return {right() + gap, top, size, height};
  }
  Area cutBottom(float size, float gap = 0) {
    height -= size + gap;
    return {left, bottom() + gap, width, size};
  }

  float left = 0;
  float top = 0;
  float width = 0;
  float height = 0;
};

}  // namespace moonscope::window
