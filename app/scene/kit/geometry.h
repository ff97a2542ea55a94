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

constexpr float rightOf(const Rect& rect) { return rect.left + rect.width; }
constexpr float bottomOf(const Rect& rect) { return rect.top + rect.height; }

// Fractions of the width and the height, from the top left corner.
constexpr Point within(const Rect& rect, float across, float down) {
  return {rect.left + rect.width * across, rect.top + rect.height * down};
}
constexpr Point centreOf(const Rect& rect) { return within(rect, 0.5F, 0.5F); }

constexpr Rect around(Point centre, float width = 0, float height = 0) {
  return {centre.x - width / 2, centre.y - height / 2, width, height};
}
constexpr Rect inflated(const Rect& rect, float by) {
  return around(centreOf(rect), rect.width + 2 * by, rect.height + 2 * by);
}
constexpr Rect united(const Rect& a, const Rect& b) {
  const float left = std::min(a.left, b.left);
  const float top = std::min(a.top, b.top);
  return {left, top, std::max(rightOf(a), rightOf(b)) - left,
          std::max(bottomOf(a), bottomOf(b)) - top};
}
constexpr bool overlap(const Rect& a, const Rect& b) {
  return a.left <= rightOf(b) && b.left <= rightOf(a) && a.top <= bottomOf(b) &&
         b.top <= bottomOf(a);
}

// Unlike std::clamp, the bounds may cross, as they do in a tiny view. Then `low` wins.
constexpr float keptWithin(float value, float low, float high) {
  return std::max(low, std::min(value, high));
}
constexpr Rect movedInto(const Rect& rect, const Rect& area) {
  return {keptWithin(rect.left, area.left, rightOf(area) - rect.width),
          keptWithin(rect.top, area.top, bottomOf(area) - rect.height), rect.width, rect.height};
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
