// The way from an object to a handler: down to its metatable, through one field, and up again.
#include "app/scene/board/board.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// In ems.
constexpr float linkLength = 1.75F;  // from the object down to the card
constexpr float fieldPitch = 1.45F;
constexpr float cardPadding = 0.45F;
constexpr float arrivalLane = 1.5F;  // beside the card, for an arrow from the one before
constexpr float widestCard = 17;
constexpr float narrowestCard = 14;  // where type can shrink
constexpr float dotRadius = 0.24F;
constexpr float headLength = 0.6F;
constexpr float linesOfFullCard = 7;
constexpr float largestFieldText = 24;  // in units
constexpr std::uint32_t mostNodesListed = 64;

struct MetaField {
  std::string name;
  Value value;
};

// Those that mean something to Lua come first.
std::vector<MetaField> otherFields(const Canvas& canvas, const TableState& state,
                                   std::string_view asked) {
  std::vector<MetaField> fields;
  for (std::uint32_t index = 0; index < std::min(state.nodes.size(), mostNodesListed); ++index) {
    const NodeState& node = state.nodes[index];
    if (!node.isLive()) continue;
    std::string name = subscript(canvas.trace, node.key);
    if (name.starts_with('.')) name.erase(0, 1);
    if (name != asked) fields.push_back({std::move(name), node.value});
  }
  const auto order = [](const MetaField& field) {
    return std::pair{!field.name.starts_with("__"), std::string_view{field.name}};
  };
  std::ranges::sort(fields, {}, order);
  return fields;
}

class MetatablePainter {
 public:
  MetatablePainter(Canvas& canvas, const Hop& hop, const MetatableSpot& spot)
      : canvas_(canvas), hop_(hop), spot_(spot) {
    const Rect& frame = spot.objectFrame;
    const float top = frame.bottom() + linkLength * em_;
    const float lane = std::min(arrivalLane * em_, frame.width / 8);
    const float width = std::min(frame.width - lane, widestCard * em_);
    const float spare = (frame.width - lane - width) / 2;
    room_ = {frame.left + spare + (leadsLeft() ? 0 : lane), top, width,
             spot.board.bottom() - top - cardPadding * em_};
  }

  void paint(const TableState* state) {
    if (!hop_.metatable && hop_.recorded) return paintAbsence();
    const std::string_view asked = hop_.field ? nameOf(*hop_.field) : "";
    const std::size_t first = hop_.field ? 1 : 0;
    std::vector<MetaField> others;
    if (state != nullptr) others = otherFields(canvas_, *state, asked);
    const std::size_t entries = state != nullptr ? state->liveNodes + state->liveSlots : 0;
    others.resize(std::min(others.size(), howManyFit(room_.height, pitch_, 2) - 1 - first));
    const std::size_t listed = others.size() + (hop_.handler.isNil() ? 0 : 1);

    Rect card = room_;
    card.height = pitch_ * convert<float>(1 + first + others.size());
    paintLink();
    canvas_.beginWith(id("metatable"), Layer::Board,
                      {card, cellRadius * canvas_.spacing, theme_.raised, stroke(theme_.border)});
    paintTitle(card.cutTop(pitch_), entries > listed ? entries - listed : 0);
    if (hop_.field) paintAsked(card.cutTop(pitch_), asked);
    for (const MetaField& field : others) {
      const Rect row = card.cutTop(pitch_);
      canvas_.begin(spriteId(field.name, id("field")), Layer::Board, row);
      const Color color = hop_.field ? theme_.muted : theme_.text;
      paintRow(row.inset(cardPadding * em_, 0), field, {Font::Mono, em_, color, Align::Left});
    }
  }

 private:
  SpriteId id(std::string_view role) const {
    return spriteId(role, hop_.object.kind(), hop_.object.bits());
  }
  Stroke stroke(Color color) const { return {color, stroke_width::cell * canvas_.spacing}; }
  Stroke arrowStroke(Color color) const { return {color, stroke_width::strong * canvas_.unit}; }
  bool leadsLeft() const {
    return spot_.handlerFrame && spot_.handlerFrame->left < spot_.objectFrame.left;
  }
  void dot(Point centre, Color color) {
    const float radius = dotRadius * em_;
    canvas_.add(Box{around(centre, 2 * radius, 2 * radius), radius, color});
  }

  void paintAbsence() {
    Rect card = room_;
    card.height = std::min(card.height, 2 * pitch_);
    drawNotice(canvas_, id("no metatable"), card, canvas_.text["scene.no_metatable"]);
  }

  void paintLink() {
    const Color color = spot_.isCurrent && !hop_.followed ? theme_.active : theme_.accent;
    const Point from{room_.left + em_, spot_.objectFrame.bottom()};
    const Point to{from.x, room_.top};
    canvas_.begin(id("to metatable"), Layer::Hand, united(around(from), around(to))).entrance =
        Entrance::Draw;
    canvas_.arrow({from, to}, arrowStroke(color), headLength * em_);
    dot(from, color);
    const Point label = mix(from, to, 0.5F) + Point{headLength * em_, 0};
    canvas_.write(label,
                  canvas_.text[spot_.isRepeated ? "scene.same_metatable" : "scene.metatable"],
                  {Font::Sans, em_, color, Align::Left}, room_.right() - label.x);
  }

  void paintTitle(const Rect& row, std::size_t unlisted) {
    const Rect line = row.inset(cardPadding * em_, 0);
    canvas_.add(Line{{within(row, 0, 1), within(row, 1, 1)}, stroke(theme_.border)});
    if (!hop_.metatable) return;
    const Rect name = canvas_.write(within(line, 0, 0.5F), tableName(canvas_.trace, hop_.metatable),
                                    {Font::MonoBold, em_, theme_.text, Align::Left}, line.width);
    canvas_.still.scene.links.push_back({name, hop_.metatable});
    if (unlisted == 0) return;
    const Pen pen{Font::Sans, text_size::note * canvas_.unit, theme_.muted, Align::Right};
    const float room = line.width - name.width - em_;
    const std::string more = canvas_.text("scene.more_entries", fmt::arg("count", unlisted));
    canvas_.write(within(line, 1, 0.5F), canvas_.fitting({more}, pen, room), pen, room);
  }

  void paintRow(const Rect& line, const MetaField& field, Pen pen) {
    const Rect name = canvas_.write(within(line, 0, 0.5F), field.name, pen, line.width);
    const float room = line.width - name.width - cardPadding * em_;
    constexpr float leastValue = 3;  // ems
    if (room < leastValue * em_) return;
    pen = {Font::Mono, em_, pen.color, Align::Right};
    if (field.value.isNil()) {
      canvas_.write(within(line, 1, 0.5F), canvas_.text["scene.none"],
                    {Font::SansBold, em_, pen.color, Align::Right}, room);
    } else {
      canvas_.writeLiteral(within(line, 1, 0.5F), field.value, pen, room);
    }
  }

  void paintAsked(const Rect& row, std::string_view name) {
    const Color color = hop_.handler.isNil() ? theme_.bad : theme_.good;
    const float width = spot_.isCurrent ? stroke_width::ring : stroke_width::cell;
    canvas_.beginWith(
        spriteId(name, id("asked")), Layer::Board,
        {row, cellRadius * canvas_.spacing, canvas_.tint(color), {color, width * canvas_.spacing}});
    paintRow(row.inset(cardPadding * em_, 0), {std::string{name}, hop_.handler},
             {Font::MonoBold, em_, color, Align::Left});
    if (hop_.followed && spot_.handlerFrame) paintWayOn(row, *spot_.handlerFrame);
  }

  void paintWayOn(const Rect& row, const Rect& frame) {
    const Color color = spot_.isCurrent ? theme_.active : theme_.accent;
    const float inset = std::min(arrivalLane * em_, frame.width / 8) / 2;
    const Point from = within(row, leadsLeft() ? 0 : 1, 0.5F);
    const Point to{leadsLeft() ? frame.right() - inset : frame.left + inset, frame.bottom()};
    canvas_.begin(id("to handler"), Layer::Hand, united(around(from), around(to))).entrance =
        Entrance::Draw;
    canvas_.arrow(withRoundCorners({from, {to.x, from.y}, to}, em_), arrowStroke(color),
                  headLength * em_);
    dot(from, color);
  }

  Canvas& canvas_;
  const Hop& hop_;
  const MetatableSpot& spot_;
  const Theme& theme_ = canvas_.theme;
  const float em_ = canvas_.legible(
      std::min({spot_.board.height / linesOfFullCard, spot_.objectFrame.width / narrowestCard,
                largestFieldText* canvas_.spacing}));
  const float pitch_ = fieldPitch * em_;
  Rect room_;
};

}  // namespace

void drawMetatable(Canvas& canvas, const Hop& hop, const TableState* state,
                   const MetatableSpot& spot) {
  MetatablePainter{canvas, hop, spot}.paint(state);
}

}  // namespace moonscope::scene
