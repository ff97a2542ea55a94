#include "app/scene/kit/morph.h"

#include "core/model/events.h"

namespace moonscope::scene {
namespace {

Stroke mixStrokes(const Stroke& from, const Stroke& to, float time) {
  return {mix(from.color, to.color, time), mix(from.width, to.width, time),
          time < 0.5F ? from.dash : to.dash};
}

// Measured in points, not in length, so that lines of equal structure keep their corners.
Point pointAlong(const std::vector<Point>& points, float share) {
  const float position = share * convert<float>(points.size() - 1);
  const std::size_t index = std::min(convert<std::size_t>(position), points.size() - 2);
  return mix(points[index], points[index + 1], position - convert<float>(index));
}

void blendShape(Line& line, const Line& earlier, Blend blend) {
  std::vector<Point> points(std::max(line.points.size(), earlier.points.size()));
  for (std::size_t index = 0; index < points.size(); ++index) {
    const float share = convert<float>(index) / convert<float>(points.size() - 1);
    points[index] =
        mix(pointAlong(earlier.points, share), pointAlong(line.points, share), blend.place);
  }
  line = {std::move(points), mixStrokes(earlier.stroke, line.stroke, blend.look)};
}

void blendShape(Box& box, const Box& earlier, Blend blend) {
  box = {mix(earlier.rect, box.rect, blend.place), mix(earlier.radius, box.radius, blend.place),
         mix(earlier.fill, box.fill, blend.look),
         mixStrokes(earlier.stroke, box.stroke, blend.look)};
}

void blendShape(Label& label, const Label& earlier, Blend blend) {
  label.at = mix(earlier.at, label.at, blend.place);
  label.size = mix(earlier.size, label.size, blend.place);
  label.color = mix(earlier.color, label.color, blend.look);
  if (blend.look < 0.5F) label.font = earlier.font;
}

void blendShape(Triangle& triangle, const Triangle& earlier, Blend blend) {
  triangle = {mix(earlier.a, triangle.a, blend.place), mix(earlier.b, triangle.b, blend.place),
              mix(earlier.c, triangle.c, blend.place),
              mix(earlier.fill, triangle.fill, blend.look)};
}

}  // namespace

bool isVisible(const Shape& shape) {
  return std::visit(
      Overloaded{[](const Box& box) { return box.fill.alpha + box.stroke.color.alpha > 0; },
                 [](const Label& label) { return label.color.alpha > 0 && !label.text.empty(); },
                 [](const Line& line) { return line.stroke.color.alpha > 0; },
                 [](const Triangle& triangle) { return triangle.fill.alpha > 0; }},
      shape);
}

void fade(Shape& shape, float opacity) {
  const auto dim = [opacity](auto&... colors) { ((colors = faded(colors, opacity)), ...); };
  std::visit(Overloaded{[&](Box& box) { dim(box.fill, box.stroke.color); },
                        [&](Label& label) { dim(label.color); },
                        [&](Line& line) { dim(line.stroke.color); },
                        [&](Triangle& triangle) { dim(triangle.fill); }},
             shape);
}

void reframe(Shape& shape, const Rect& from, const Rect& to) {
  const Point stretch{from.width > 0 ? to.width / from.width : 1,
                      from.height > 0 ? to.height / from.height : 1};
  const auto carried = [&](Point point) {
    return Point{to.left + (point.x - from.left) * stretch.x,
                 to.top + (point.y - from.top) * stretch.y};
  };
  std::visit(Overloaded{[&](Box& box) {
                          box.rect = around(carried(box.rect.centre()), box.rect.width * stretch.x,
                                            box.rect.height * stretch.y);
                        },
                        [&](Label& label) {
                          label.at = carried(label.at);
                          label.size *= std::min(stretch.x, stretch.y);
                        },
                        [&](Line& line) {
                          for (Point& point : line.points) point = carried(point);
                        },
                        [&](Triangle& triangle) {
                          triangle = {carried(triangle.a), carried(triangle.b), carried(triangle.c),
                                      triangle.fill};
                        }},
             shape);
}

bool alike(const Shape& a, const Shape& b) {
  if (a.index() != b.index()) return false;
  const Label* label = std::get_if<Label>(&a);
  return label == nullptr ||
         (label->text == std::get<Label>(b).text && label->align == std::get<Label>(b).align);
}

void blendFrom(Shape& shape, const Shape& earlier, Blend blend) {
  std::visit([&]<class S>(S& each) { blendShape(each, std::get<S>(earlier), blend); }, shape);
}

void shorten(Line& line, float share) {
  std::vector<Point>& points = line.points;
  float remaining = 0;
  for (std::size_t end = 1; end < points.size(); ++end) {
    remaining += distance(points[end - 1], points[end]) * share;
  }
  for (std::size_t end = 1; end < points.size(); ++end) {
    const float segment = distance(points[end - 1], points[end]);
    if (remaining < segment) {
      points[end] = mix(points[end - 1], points[end], remaining / segment);
      points.resize(end + 1);
    }
    remaining -= segment;
  }
}

}  // namespace moonscope::scene
