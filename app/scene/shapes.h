// What a scene is made of. A painter draws the shapes in order, and decides nothing.
// Lengths are the view's pixels, from its top left corner.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "app/scene/rect.h"

namespace moonscope::scene {

// Alpha 0 draws nothing.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;
};

enum class Font : std::uint8_t { Sans, SansBold, Mono, MonoBold };
enum class Align : std::uint8_t { Left, Centre, Right };

struct Pen {
  Pen aligned(Align to) const { return {font, size, color, to}; }

  Font font = Font::Sans;
  float size = 16;
  Color color;
  Align align = Align::Centre;
};

struct Stroke {
  Color color;
  float width = 1;
  float dash = 0;  // the length of a dash and of a gap; 0 is solid
};

struct Box {
  Rect rect;
  float radius = 0;
  Color fill;
  Stroke stroke;
};

inline constexpr float capitalHeight = 0.73F;  // in ems, of Inter and of JetBrains Mono

// One line of valid UTF-8. `size` is the em size, and `at.y` the middle of the capital letters.
struct Label {
  Point at;
  std::string text;
  Font font = Font::Sans;
  float size = 16;
  Align align = Align::Left;
  Color color;
};

// Curves arrive already flattened.
struct Line {
  std::vector<Point> points;
  Stroke stroke;
};

struct Triangle {
  Point a;
  Point b;
  Point c;
  Color fill;
};

using Shape = std::variant<Box, Label, Line, Triangle>;

// Each painter measures with the fonts that it draws with.
class TextMetrics {
 public:
  virtual ~TextMetrics() = default;
  virtual float width(std::string_view text, Font font, float size) const = 0;
};

}  // namespace moonscope::scene
