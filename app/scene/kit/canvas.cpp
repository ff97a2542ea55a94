#include "app/scene/kit/canvas.h"

#include <utf8/unchecked.h>

#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

std::string withoutMiddle(const std::string& words, std::ptrdiff_t kept) {
  auto head = words.begin();
  auto tail = words.end();
  utf8::unchecked::advance(head, kept - kept * 2 / 5);
  utf8::unchecked::advance(tail, -(kept * 2 / 5));
  return std::string{words.begin(), head} + "…" + std::string{tail, words.end()};
}

float mostShrink(const Canvas& canvas, const Pen& pen) {
  constexpr float smallestLegible = 9;
  constexpr float alwaysLegible = 13.5F;
  const float least =
      std::clamp(0.66F * pen.size, smallestLegible * canvas.unit, alwaysLegible * canvas.unit);
  return std::min(1.0F, canvas.legible(least) / canvas.legible(pen.size));
}

bool fitsIn(const Canvas& canvas, std::string_view words, const Pen& pen, float room) {
  return canvas.widthOf(words, pen) * mostShrink(canvas, pen) <= room;
}

// Proportional type is narrower, and may spare a string from being cut.
std::optional<Font> fontThatFits(const Canvas& canvas, std::string_view words, Pen pen,
                                 float room) {
  for (const Font font :
       {pen.font, pen.font == Font::MonoBold ? Font::SansBold : Font::Sans, Font::Sans}) {
    pen.font = font;
    if (fitsIn(canvas, words, pen, room)) return font;
  }
  return std::nullopt;
}

std::string briefNameOf(Value object, const std::string& name) {
  if (object.is(Kind::LuaFunction)) return fmt::format("fn#{}", object.bits());
  if (object.is(Kind::CFunction)) return name.substr(name.find_last_of(".:") + 1);
  return name.ends_with(" metatable") ? "metatable" : name;
}

// Strings are cut by literal(), which keeps the quotes and the part that tells one from others.
std::string cutToSize(const Canvas& canvas, Value string, const Pen& pen, float room) {
  const float letter = canvas.widthOf("0", pen) * mostShrink(canvas, pen);
  for (std::size_t longest = howManyFit(room, letter, 2) - 1; longest > 0; --longest) {
    std::string words = literal(canvas.trace, string, longest);
    if (fitsIn(canvas, words, pen, room)) return words;
  }
  return {};
}

// Type grows with the view and with the user's scale, as far as a whole picture still fits.
float naturalUnitOf(const View& view) {
  constexpr float usualSide = 680;
  const Point leastView{480, view.board ? 490.0F : 340.0F};
  const float fitting = std::sqrt(view.width * view.height) / usualSide;
  const float wanted = std::pow(fitting, 0.6F) * std::pow(view.scale, 0.4F);
  return std::max(0.05F, std::min({wanted, view.width / leastView.x, view.height / leastView.y}));
}

}  // namespace

float unitOf(const View& view) {
  return std::max(naturalUnitOf(view), view.leastText / text_size::body);
}

float spacingOf(const View& view) {
  return std::max(naturalUnitOf(view), view.leastText / text_size::statement);
}

Sprite& Canvas::begin(SpriteId id, Layer layer, const Rect& frame) {
  Sprite& sprite = still.sprites.emplace_back(Sprite{id, layer, frame});
  sprite.shapes.reserve(layer == Layer::Entry ? 6 : 2);
  return sprite;
}

Sprite& Canvas::beginWith(SpriteId id, Layer layer, const Box& box) {
  begin(id, layer, box.rect).shapes.emplace_back(box);
  return current();
}

std::string Canvas::fitting(std::initializer_list<std::string> wordings, const Pen& pen,
                            float room) const {
  for (const std::string& words : wordings) {
    if (fitsIn(*this, words, pen, room)) return words;
  }
  return {};
}

Rect Canvas::write(Point at, std::string words, Pen pen, float room) {
  pen.size = legible(pen.size);
  float width = widthOf(words, pen);
  if (width > room && !words.empty()) {
    const float shrink = std::max(room / width, mostShrink(*this, pen));
    pen.size = legible(pen.size * shrink);
    width *= shrink;
  }
  if (width > room + 0.01F) {
    const std::string whole = std::move(words);
    const auto characters = utf8::unchecked::distance(whole.begin(), whole.end());
    auto kept = convert<std::ptrdiff_t>(convert<float>(characters) * std::max(room, 0.0F) /
                                        std::max(width, 1.0F));
    do {
      words = --kept > 0 ? withoutMiddle(whole, kept) : "";
      width = widthOf(words, pen);
    } while (width > room && kept > 0);
  }
  add(Label{at, std::move(words), pen.font, pen.size, pen.align, pen.color});
  return {at.x - width * convert<float>(pen.align) / 2, at.y - pen.size / 2, width, pen.size};
}

Rect Canvas::writeLiteral(Point at, Value value, Pen pen, float room) {
  // Zooming in shows more of a long string.
  std::string words =
      literal(trace, value, convert<std::size_t>(keptWithin(room / (8 * unit), 24, 160)));
  if (value.is(Kind::String)) {
    const std::optional<Font> font = fontThatFits(*this, words, pen, room);
    if (!font) words = cutToSize(*this, value, pen, room);
    pen.font = font.value_or(pen.font);
  }
  if (value.kind() >= Kind::Table && leastWidthOf(words, pen) > room) {
    words = briefNameOf(value, words);
    pen.font = fontThatFits(*this, words, pen, room).value_or(pen.font);
  }
  return write(at, std::move(words), pen, room);
}

void Canvas::writeValue(Point at, Value value, Pen pen, float room) {
  pen.color = colorOf(value);
  const Rect covered = writeLiteral(at, value, pen, room);
  if (!value.is(Kind::Table)) return;
  add(Line{{within(covered, 0, 1.05F), within(covered, 1, 1.05F)}, {faded(pen.color, 0.6F), unit}});
  still.scene.links.push_back({covered, value.asTable()});
}

Color Canvas::colorOf(Value value) const {
  switch (value.kind()) {
    case Kind::Nil:
      return theme.muted;
    case Kind::Boolean:
      return theme.keyword;
    case Kind::Integer:
      return theme.text;
    case Kind::Float:
      return theme.number;
    case Kind::String:
      return theme.string;
    default:
      return theme.accent;
  }
}

float Canvas::heading(SpriteId id, Layer layer, Point at, std::string title, std::string note,
                      float room) {
  begin(id, layer, around(at));
  const Rect titled =
      write(at, std::move(title),
            {Font::SansBold, text_size::heading * spacing, theme.text, Align::Left}, room);
  const float indent = titled.width + 10 * unit;
  const Pen pen{Font::Sans, text_size::note * unit, theme.muted, Align::Left};
  while (!note.empty() && leastWidthOf(note, pen) > room - indent) {
    const std::size_t lastClause = note.rfind(" · ");
    note.erase(lastClause == std::string::npos ? 0 : lastClause);
  }
  if (note.empty()) return titled.right();
  const float drop = (titled.height - legible(pen.size)) * capitalHeight / 2;
  return write(at + Point{indent, drop}, std::move(note), pen, room - indent).right();
}

void Canvas::pill(const Rect& rect, Color outline, Color fill) {
  add(Box{rect, std::min(rect.width, rect.height) / 2, fill, {outline, stroke_width::pill * unit}});
}

void Canvas::arrow(std::vector<Point> points, Stroke stroke, float headLength) {
  const Point tip = points.back();
  points.pop_back();
  const Point back =
      (points.back() - tip) * (headLength / std::max(distance(points.back(), tip), 0.01F));
  const Point side = Point{-back.y, back.x} * 0.55F;
  points.push_back(tip + back * std::min(0.9F, distance(points.back(), tip) / headLength));
  add(Line{std::move(points), stroke});
  add(Triangle{tip, tip + back + side, tip + back - side, stroke.color});
}

void Canvas::pointDown(Point tip, float height, Color color) {
  add(Triangle{tip, tip + Point{-0.65F, -1} * height, tip + Point{0.65F, -1} * height, color});
}

void Canvas::sign(Sign sign, Point centre, float size, Color color) {
  const auto stroke = [&](std::vector<Point> points) {
    for (Point& point : points) point = centre + point * (size / 2);
    add(Line{std::move(points), {color, size / 5}});
  };
  if (sign == Sign::Tick) stroke({{-1, 0.05F}, {-0.35F, 0.7F}, {1, -0.75F}});
  if (sign == Sign::Skip) stroke({{-0.4F, -0.85F}, {0.5F, 0}, {-0.4F, 0.85F}});
  if (sign == Sign::Cross) {
    stroke({{-0.75F, -0.75F}, {0.75F, 0.75F}});
    stroke({{-0.75F, 0.75F}, {0.75F, -0.75F}});
  }
}

}  // namespace moonscope::scene
