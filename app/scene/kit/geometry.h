// Arithmetic on points, rectangles and colours.
#pragma once

#include <algorithm>
#include <cmath>

#include "app/scene/shapes.h"
#include "core/base/numeric.h"

namespace moonscope::scene {

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point point, float factor) {
  return {point.x * factor, point.y * factor};
}
inline float distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

// Fractions of the width and the height, from the top left corner.
constexpr Point within(const Rect& rect, float across, float down) {
  return {rect.left + rect.width * across, rect.top + rect.height * down};
}
inline Rect inflated(const Rect& rect, float by) {
  return around(rect.centre(), rect.width + 2 * by, rect.height + 2 * by);
}
inline Rect united(const Rect& a, const Rect& b) {
  const float left = std::min(a.left, b.left);
  const float top = std::min(a.top, b.top);
  return {left, top, std::max(a.right(), b.right()) - left, std::max(a.bottom(), b.bottom()) - top};
}
inline bool overlap(const Rect& a, const Rect& b) {
  return a.left <= b.right() && b.left <= a.right() && a.top <= b.bottom() && b.top <= a.bottom();
}

// How many things of this length go into the room, but never fewer than `least`.
inline std::size_t howManyFit(float room, float length, float least) {
  return convert<std::size_t>(std::max(room / length, least));
}

constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }
constexpr Point mix(Point from, Point to, float share) { return from + (to - from) * share; }
constexpr Rect mix(const Rect& from, const Rect& to, float share) {
  return {mix(from.left, to.left, share), mix(from.top, to.top, share),
          mix(from.width, to.width, share), mix(from.height, to.height, share)};
}

// A cubic Bézier curve, flattened.
inline std::vector<Point> curveThrough(Point start, Point leaving, Point arriving, Point end) {
  constexpr int segments = 28;
  std::vector<Point> points;
  for (int step = 0; step <= segments; ++step) {
    const float time = convert<float>(step) / segments;
    const Point middle = mix(leaving, arriving, time);
    points.push_back(mix(mix(mix(start, leaving, time), middle, time),
                         mix(middle, mix(arriving, end, time), time), time));
  }
  return points;
}

constexpr Color faded(Color color, float opacity) {
  color.alpha = convert<std::uint8_t>(color.alpha * opacity);
  return color;
}

// A transparent colour has no hue to contribute.
constexpr Color mix(Color from, Color to, float share) {
  if (from.alpha == 0) return faded(to, share);
  if (to.alpha == 0) return faded(from, 1 - share);
  const auto channel = [share](float a, float b) {
    return convert<std::uint8_t>(mix(a, b, share));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
          channel(from.alpha, to.alpha)};
}

}  // namespace moonscope::scene
