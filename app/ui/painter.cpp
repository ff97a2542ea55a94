#include "app/ui/painter.h"

#include <imgui.h>

#include <cmath>

#include "core/base/numeric.h"
#include "core/text/characters.h"

namespace moonscope::window {
namespace {

constexpr float mostDashes = 2000;

// Dear ImGui's own always leaves a straight edge, which makes a small circle look square.
void traceRoundedBox(ImDrawList& list, ImVec2 low, ImVec2 high, float radius) {
  radius = std::clamp(std::min(high.x - low.x, high.y - low.y) / 2 - 0.05F, 0.0F, radius);
  list.PathArcToFast({low.x + radius, low.y + radius}, radius, 6, 9);
  list.PathArcToFast({high.x - radius, low.y + radius}, radius, 9, 12);
  list.PathArcToFast({high.x - radius, high.y - radius}, radius, 0, 3);
  list.PathArcToFast({low.x + radius, high.y - radius}, radius, 3, 6);
}

}  // namespace

std::uint32_t packed(Color color) {
  return IM_COL32(color.red, color.green, color.blue, color.alpha);
}

Painter::Painter(ImDrawList& list, Glyphs& glyphs, float density, Point origin)
    : list_(list), glyphs_(glyphs), density_(density), origin_(origin) {
  list_._FringeScale = 1 / density;
}

void Painter::paint(std::span<const scene::Shape> shapes) {
  for (const scene::Shape& shape : shapes) std::visit(*this, shape);
}

float Painter::snapped(float length) const { return std::round(length * density_) / density_; }

void Painter::operator()(const scene::Box& box) {
  const Rect area = box.rect.moved(origin_);
  const ImVec2 low{snapped(area.left), snapped(area.top)};
  const float pixel = 1 / density_;
  const ImVec2 high{std::max(snapped(area.right()), low.x + pixel),
                    std::max(snapped(area.bottom()), low.y + pixel)};
  if (area.width <= 0 || area.height <= 0) return;
  const float radius = box.radius * density_ < 1.5F ? 0 : box.radius;
  if (radius == 0) {
    list_.AddRectFilled(low, high, packed(box.fill));
  } else if (box.fill.alpha != 0) {
    traceRoundedBox(list_, low, high, radius);
    list_.PathFillConvex(packed(box.fill));
  }
  if (box.stroke.color.alpha == 0) return;
  // Half a pixel inwards puts a thin line on one row of pixels.
  traceRoundedBox(list_, {low.x + pixel / 2, low.y + pixel / 2},
                  {high.x - pixel / 2, high.y - pixel / 2}, radius);
  strokePath(box.stroke, Path::Closed);
}

void Painter::operator()(const scene::Label& label) {
  Point at = label.at;
  if (label.align != Align::Left) {
    const float width = glyphs_.width(label.text, label.font, label.size);
    at.x -= label.align == Align::Centre ? width / 2 : width;
  }
  text(at, label.text, label.font, label.size, label.color);
}

void Painter::operator()(const scene::Line& line) {
  for (const Point point : line.points) {
    list_.PathLineToMergeDuplicate({point.x + origin_.x, point.y + origin_.y});
  }
  strokePath(line.stroke, Path::Open);
}

void Painter::operator()(const scene::Triangle& triangle) {
  const auto placed = [&](Point point) { return ImVec2{point.x + origin_.x, point.y + origin_.y}; };
  const auto& [a, b, c, fill] = triangle;
  // Edges are only smoothed outwards when the corners run clockwise.
  const bool clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  list_.AddTriangleFilled(placed(a), placed(clockwise ? b : c), placed(clockwise ? c : b),
                          packed(fill));
}

void Painter::strokePath(const scene::Stroke& stroke, Path path) {
  const bool closed = path == Path::Closed;
  const std::uint32_t color = packed(stroke.color);
  const ImDrawFlags open = ImDrawFlags_None;
  if (stroke.dash * density_ < 1 || list_._Path.empty()) {
    list_.PathStroke(color, closed ? ImDrawFlags{ImDrawFlags_Closed} : open, stroke.width);
    return;
  }
  std::vector<ImVec2> corners(list_._Path.begin(), list_._Path.end());
  if (closed) corners.push_back(corners.front());
  list_._Path.resize(1);
  bool inked = true;
  float left = stroke.dash;
  for (std::size_t index = 1; index < corners.size(); ++index) {
    const ImVec2 from = corners[index - 1];
    const ImVec2 to = corners[index];
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    while (left < length) {
      const ImVec2 end{std::lerp(from.x, to.x, left / length),
                       std::lerp(from.y, to.y, left / length)};
      list_.PathLineToMergeDuplicate(end);
      if (inked) list_.PathStroke(color, open, stroke.width);
      inked = !inked;
      left += std::max(stroke.dash, length / mostDashes);
    }
    left -= length;
    if (inked) list_.PathLineToMergeDuplicate(to);
  }
  list_.PathStroke(color, open, stroke.width);
}

void Painter::text(Point at, std::string_view text, Font font, float size, Color color) {
  const float rightEdge = list_.GetClipRectMax().x - origin_.x;
  for (std::size_t offset = 0; offset < text.size() && at.x < rightEdge;) {
    const Character next = characterAt(text, offset);
    character(at, next.code, font, size, color);
    at.x += glyphs_.advance(next.code, font) * size;
    offset += next.length;
  }
}

void Painter::character(Point at, char32_t code, Font font, float size, Color color) {
  if (code <= ' ' || color.alpha == 0 || size * density_ < 1) return;
  const float pen = (at.x + origin_.x) * density_;
  const float column = std::floor(pen);
  const float baseline =
      std::round((at.y + origin_.y + size * scene::capitalHeight / 2) * density_);
  const auto& [texels, offset] = glyphs_.image(code, font, size * density_, pen - column);
  const Rect pixels{column + offset.x, baseline + offset.y, texels.width, texels.height};
  constexpr float side = Glyphs::atlasSide;
  list_.PrimReserve(6, 4);
  list_.PrimRectUV({pixels.left / density_, pixels.top / density_},
                   {pixels.right() / density_, pixels.bottom() / density_},
                   {texels.left / side, texels.top / side},
                   {texels.right() / side, texels.bottom() / side}, packed(color));
}

}  // namespace moonscope::window
