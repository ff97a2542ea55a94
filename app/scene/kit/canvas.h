// Collects a still's sprites, and has the strokes and text that all parts of the picture share.
#pragma once

#include "app/scene/kit/geometry.h"
#include "app/scene/kit/metrics.h"
#include "app/scene/kit/sprite.h"
#include "core/lua/release.h"

namespace moonscope::scene {

enum class Sign : std::uint8_t { Tick, Cross, Skip };

// Pixels to one length of the design. Body text is never under the view's least.
float unitOf(const View& view);
// The same for heights and gaps. It is less where the least text has made type large for the view.
float spacingOf(const View& view);

class Canvas {
 public:
  Canvas(const Trace& run, const Style& style, const View& view)
      : trace(run),
        release(releaseOf(run.info.version)),
        theme(style.theme),
        text(style.text),
        unit(unitOf(view)),
        spacing(spacingOf(view)),
        leastText(view.leastText),
        occupancies(style.occupancies),
        metrics_(style.metrics) {}

  // Shapes go to the sprite begun last. The reference lasts until the next one.
  Sprite& begin(SpriteId id, Layer layer, const Rect& frame);
  Sprite& beginWith(SpriteId id, Layer layer, const Box& box);  // which is also its frame
  Sprite& current() { return still.sprites.back(); }
  void add(Shape shape) { current().shapes.push_back(std::move(shape)); }

  // The size at which text is really measured and written.
  float legible(float size) const { return std::max(size, leastText); }
  // The width of the words when they have shrunk as far as looks well.
  float leastWidthOf(std::string_view words, Pen pen) const {
    pen.size *= tolerableShrink;
    return widthOf(words, pen);
  }
  float widthOf(std::string_view words, const Pen& pen) const {
    return metrics_.width(words, pen.font, legible(pen.size));
  }
  // The first wording that fits, or else nothing.
  std::string fitting(std::initializer_list<std::string> wordings, const Pen& pen,
                      float room) const;
  // Text wider than `room` shrinks, and then loses its middle. Returns what it covers.
  Rect write(Point at, std::string words, Pen pen, float room);
  // A string keeps its quotes, however much else it loses.
  Rect writeLiteral(Point at, Value value, Pen pen, float room);
  // The same in the colour of its type, whatever the pen's. A table's name is underlined, as a
  // link.
  void writeValue(Point at, Value value, Pen pen, float room);
  Color colorOf(Value value) const;

  // A bold title and a quieter note, whose clauses go from the last if room is short. Returns their
  // end.
  float heading(SpriteId id, Layer layer, Point at, std::string title, std::string note,
                float room);
  void outline(const Rect& rect, float radius, Stroke stroke) {
    add(Box{rect, radius, {}, stroke});
  }
  void pill(const Rect& rect, Color outline, Color fill);
  // The head's tip is the last point.
  void arrow(std::vector<Point> points, Stroke stroke, float headLength);
  void pointDown(Point tip, float height, Color color);
  void sign(Sign sign, Point centre, float size, Color color);

  Color tint(Color color) const { return mix(theme.panel, color, 0.14F); }

  const Trace& trace;
  const Release& release;
  const Theme& theme;
  const Text& text;
  const float unit;  // pixels to one length of the design, where body text is 15 high
  const float spacing;
  const float leastText;
  OccupancyCache* const occupancies;
  Still still;

 private:
  const TextMetrics& metrics_;
};

}  // namespace moonscope::scene
