// Turns a scene's shapes into a Dear ImGui draw list. It needs no display.
#pragma once

#include <span>

#include "app/ui/glyphs.h"

struct ImDrawList;

namespace moonscope::window {

class Painter {
 public:
  // `density` is pixels to a point. Shapes are moved by `origin`.
  Painter(ImDrawList& list, Glyphs& glyphs, float density, Point origin = {});

  void paint(std::span<const scene::Shape> shapes);
  void operator()(const scene::Box& box);
  void operator()(const scene::Label& label);
  void operator()(const scene::Line& line);
  void operator()(const scene::Triangle& triangle);

  // From its left end, with `at.y` the middle of the capital letters.
  void text(Point at, std::string_view text, Font font, float size, Color color);
  void character(Point at, char32_t code, Font font, float size, Color color);

 private:
  enum class Path : std::uint8_t { Open, Closed };

  float snapped(float length) const;
  void strokePath(const scene::Stroke& stroke, Path path);

  ImDrawList& list_;
  Glyphs& glyphs_;
  float density_;
  Point origin_;
};

std::uint32_t packed(Color color);

}  // namespace moonscope::window
