// The key in hand: a pill that says what is being asked, and points at the place it is asked of.
#include "app/scene/table/pane.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

constexpr float handHeight = 30;
constexpr float handRise = 1;  // above the viewport
constexpr float handPadding = 11;
constexpr float titleRoom = 130;    // what a hand leaves of a heading
constexpr float handOverhang = 14;  // beyond the columns of its table

struct Hand {
  std::string words;
  Color color;
  std::optional<Place> over;  // a node that does not exist stands for the hash part as a whole
};

constexpr Place nowhereInHash = Place::at(NodeIndex{});

class HandChooser {
 public:
  using Choice = std::optional<Hand>;

  HandChooser(const Canvas& canvas, const Pane& pane)
      : canvas_(canvas), theme_(canvas.theme), pane_(pane), activity_(*pane.activity) {}

  Choice operator()(const event::ConvertKey& converted) const {
    return Hand{brief(activity_.operation.key) + " → " + brief(converted.key), theme_.active};
  }
  Choice operator()(const event::RejectKey& /*reject*/) const {
    return aboutKey("scene.invalid_key", theme_.bad);
  }
  Choice operator()(const event::Miss& /*miss*/) const {
    return aboutKey("scene.absent", theme_.bad);
  }
  Choice operator()(const event::Probe& probe) const {
    const Place place = Place::at(probe.node);
    if (!pane_.state.has(place)) return std::nullopt;
    const NodeState& node = pane_.state[probe.node];
    return Hand{
        brief(activity_.key) + " ≠ " + (node.dead ? canvas_.text["scene.dead"] : brief(node.key)),
        theme_.active, place};
  }
  Choice operator()(const event::Read& read) const {
    return Hand{fmt::format("[{}] → {}", brief(activity_.key), brief(read.value)),
                read.value.isNil() ? theme_.bad : theme_.good, read.place};
  }
  Choice operator()(const event::FreeScan& scan) const {
    return scan.found ? atMainPosition() : aboutKey("scene.no_room", theme_.rehash);
  }
  Choice operator()(const event::MainPosition& /*position*/) const { return atMainPosition(); }
  Choice operator()(const event::Collision& /*collision*/) const { return atMainPosition(); }
  Choice operator()(const event::Link& /*link*/) const { return atMainPosition(); }
  Choice operator()(const event::Relocate& /*relocate*/) const { return atMainPosition(); }
  Choice operator()(const event::Move& /*move*/) const { return atMainPosition(); }
  Choice operator()(const event::LengthProbe& probe) const {
    const auto place = placeOfIndex(canvas_.trace, pane_.state, probe.index);
    return Hand{fmt::format("[{}] {} nil", probe.index, probe.present ? "~=" : "=="),
                probe.present ? theme_.good : theme_.bad, place.value_or(nowhereInHash)};
  }
  Choice operator()(const event::MoveHint& move) const {
    const std::uint32_t slot = std::max(move.hint.value, 1U);
    return Hand{fmt::format("{} = {}", hintName(canvas_), move.hint.value), theme_.number,
                Place::slot(slot)};
  }
  Choice operator()(const event::Border& border) const {
    return Hand{fmt::format("# = {}", border.length), theme_.good,
                placeOfIndex(canvas_.trace, pane_.state, border.length)};
  }
  Choice operator()(const event::Resume& resume) const {
    return Hand{canvas_.text("scene.resume", fmt::arg("key", brief(activity_.key))), theme_.active,
                Place::at(resume.node)};
  }
  Choice operator()(const event::Visit& visit) const {
    return Hand{"next → " + brief(visit.key), theme_.active, visit.place};
  }
  Choice operator()(const event::Exhausted& /*end*/) const {
    return Hand{"next → nil", theme_.muted};
  }
  Choice operator()(const event::Consult& /*consult*/) const { return absent(); }
  Choice operator()(const event::Follow& /*follow*/) const { return absent(); }
  Choice operator()(const auto& /*other*/) const { return std::nullopt; }

  Hand newKey() const {
    return {
        canvas_.text("scene.new_key", fmt::arg("key", literal(canvas_.trace, activity_.key, 8))),
        theme_.active};
  }

 private:
  std::string brief(Value value) const { return literal(canvas_.trace, value, 12); }

  Choice absent() const {
    const OperationKind kind = activity_.operation.kind;
    if (kind != OperationKind::Get && kind != OperationKind::Set) return std::nullopt;
    return aboutKey("scene.absent", theme_.active);
  }

  Choice atMainPosition() const {
    if (!activity_.position) return std::nullopt;
    const event::MainPosition& position = *activity_.position;
    const bool itself = position.key == Value::integer(convert<std::int64_t>(position.hash)) &&
                        position.key.asInteger() >= 0;
    const std::string key = brief(position.key);
    const auto* move = activity_.as<event::Move>();
    return Hand{fmt::format("{} % {} = {}", itself ? key : "hash(" + key + ")", position.modulus,
                            position.node.value),
                move != nullptr && move->landed ? theme_.rehash : theme_.active,
                Place::at(position.node)};
  }

  // It stays where the search ended.
  Hand aboutKey(std::string_view textKey, Color color) const {
    NodeIndex node = activity_.position ? activity_.position->node : NodeIndex{};
    if (!activity_.passed.empty() && !activity_.collision) node = activity_.passed.back();
    return {canvas_.text(textKey, fmt::arg("key", brief(activity_.key))), color, Place::at(node)};
  }

  const Canvas& canvas_;
  const Theme& theme_;
  const Pane& pane_;
  const Activity& activity_;
};

// Down to a node's index or edge, or to the names that stand over it.
Point tipOver(const Grid& grid, const Rect& cell, const Obstacles& obstacles) {
  const float index = grid.form == CellForm::TallNode ? grid.labelHeight() : grid.unit;
  Point tip = within(cell, 0.5F, 0) - Point{0, index};
  const Rect way{tip.x - 4 * grid.unit, cell.top - grid.above(), 8 * grid.unit, grid.above()};
  if (std::ranges::any_of(obstacles.tags, [&](const Rect& tag) { return overlap(tag, way); }))
    tip.y = way.top;
  return tip;
}

// From the lane to the cell: straight if nothing lies between, or else between the columns.
std::vector<Point> pointerFromLane(const Pane& pane, Place place, float y,
                                   const Obstacles& obstacles) {
  const Grid& grid = pane.bandOf(place.part).grid;
  const Rect cell = pane.rectOf(place);
  const std::uint32_t row = (place.index - (place.inArray() ? 1 : 0)) / grid.columns;
  const float x = cell.centre().x;
  const bool map = grid.detail() == CellDetail::Map;
  if (!map && !place.inArray() && row == 0) return {{x, y}, tipOver(grid, cell, obstacles)};
  if (map || (place.inArray() && row == grid.rows() - 1)) {
    const float reach = std::max(cell.height / 2, 6 * grid.unit) + grid.unit;
    return {{x, y}, {x, cell.centre().y + (y > cell.top ? reach : -reach)}};
  }
  return wayInto(grid, cell, y);
}

// From beside the heading: along under it, and then down to a tall node or between the columns.
std::vector<Point> pointerFromHeading(const Pane& pane, Place place, const Rect& pill,
                                      const Obstacles& obstacles) {
  const Grid& grid = pane.bandOf(place.part).grid;
  const Rect cell = pane.rectOf(place);
  std::vector<Point> way = wayInto(grid, cell, pill.centre().y);
  if (grid.form == CellForm::TallNode)
    way = {{cell.centre().x, pill.centre().y}, tipOver(grid, cell, obstacles)};
  const float x =
      keptWithin(way.front().x, pill.left + pill.height / 2, pill.right() - pill.height / 2);
  if (x == way.front().x) return way;
  way.front().y = pill.bottom() + 3.5F * grid.unit;
  way.insert(way.begin(), {{x, pill.centre().y}, {x, way.front().y}});
  return way;
}

struct HandPlacement {
  Rect pill;
  std::vector<Point> pointer;  // from the pill's middle line; empty if there is nothing to point at
};

Pen handPen(const Canvas& canvas) { return {Font::MonoBold, text_size::key * canvas.spacing}; }

// The room that a band's hand moves in.
Rect limitsOf(const Pane& pane, const Band& band) {
  const float unit = band.grid.unit;
  Rect span = pane.spanOf(band);
  if (span.width < std::min(band.width, pane.area.width) / 2) span = pane.area;
  const float overhang = std::min(handOverhang * unit, 0.6F * span.left);
  return {span.left - overhang, pane.viewport.top - handRise * unit,
          span.width + overhang + (band.hasLane ? overhang : 0), pane.viewport.height};
}

float widthOfPill(const Canvas& canvas, const Pane& pane, const Hand& hand) {
  float room = pane.area.width;
  if (hand.over) {
    const Band& band = pane.bandFor(hand.over->part);
    room = limitsOf(pane, band).width - (band.hasLane ? 0 : titleRoom * canvas.spacing);
  }
  return std::min(canvas.widthOf(hand.words, handPen(canvas)) + 2 * handPadding * canvas.spacing,
                  room);
}

HandPlacement placeHand(const Pane& pane, Place over, Rect pill, const Obstacles& obstacles) {
  const Band& band = pane.bandFor(over.part);
  const Rect limits = limitsOf(pane, band);
  pill = around({pill.centre().x, band.handY()}, pill.width, pill.height).keptIn(limits);
  if (!pane.state.has(over)) {
    if (band.hasLane) pill.left = pane.spanOf(band).left;
    return {pill.keptIn(limits)};
  }
  if (!band.hasLane) {
    const float wanted = pane.rectOf(over).centre().x - pill.width / 2;
    const float headingEnd = obstacles.headingEnds.at(ordinal(over.part));
    pill.left = std::min(std::max(wanted, headingEnd + 12 * band.grid.unit), pill.left);
  }
  std::vector<Point> pointer = band.hasLane
                                   ? pointerFromLane(pane, over, pill.centre().y, obstacles)
                                   : pointerFromHeading(pane, over, pill, obstacles);
  if (band.hasLane) pill = around(pointer.front(), pill.width, pill.height).keptIn(limits);
  if (!overlap(around(pane.rectOf(over).centre()), pane.viewport)) pointer.clear();
  return {pill, std::move(pointer)};
}

void paintPointer(Canvas& canvas, std::vector<Point> way, const Hand& hand, SpriteId id) {
  const float unit = canvas.spacing;
  way.front().y += (way[1].y > way.front().y ? 0.5F : -0.5F) * (handHeight - 2) * unit;
  // Only a straight pointer can slide along with the pill. One with corners is drawn afresh.
  const bool straight = way.size() == 2;
  canvas.begin(spriteId("pointer", id, hand.over->part, straight, straight ? 0 : hand.over->index),
               Layer::Heading, around(way.front()));
  canvas.arrow(withRoundCorners(way, 4 * unit),
               {hand.color, (straight ? stroke_width::strong : stroke_width::arrow) * unit},
               (straight ? 8 : 7) * unit);
}

Sprite& paintHand(Canvas& canvas, const Pane& pane, const Obstacles& obstacles, const Hand& hand,
                  SpriteId id) {
  const float unit = canvas.spacing;
  const Theme& theme = canvas.theme;
  Pen pen = handPen(canvas);
  pen.color = theme.isLight ? hand.color : theme.panel;
  const float width = widthOfPill(canvas, pane, hand);
  HandPlacement placement{waitingSpot(canvas, pane, width)};
  if (hand.over) placement = placeHand(pane, *hand.over, placement.pill, obstacles);
  if (!placement.pointer.empty()) paintPointer(canvas, std::move(placement.pointer), hand, id);
  Sprite& sprite = canvas.begin(id, Layer::Hand, placement.pill);
  canvas.pill(placement.pill, hand.color, theme.isLight ? canvas.tint(hand.color) : hand.color);
  canvas.write(placement.pill.centre(), hand.words, pen, width - handPadding * unit);
  return sprite;
}

// The key that a rehash is for. A census that is short of width has it in its bin only.
std::optional<Hand> waitingKey(const Canvas& canvas, const Pane& pane) {
  const Activity& activity = *pane.activity;
  if (!activity.isRehashing(pane.state) || activity.operation.kind != OperationKind::Set)
    return std::nullopt;
  const Hand hand = HandChooser{canvas, pane}.newKey();
  const bool fits = canvas.leastWidthOf(hand.words, handPen(canvas)) +
                        (titleRoom + 2 * handPadding) * canvas.spacing <
                    pane.bands.nodes.width;
  return fits ? std::optional{hand} : std::nullopt;
}

}  // namespace

Rect waitingSpot(const Canvas& canvas, const Pane& pane, float width) {
  return {pane.area.right() - width, pane.viewport.top - handRise * canvas.spacing, width,
          handHeight * canvas.spacing};
}

float widthOfHandBeside(const Canvas& canvas, const Pane& pane, const Band& band) {
  if (pane.activity == nullptr) return 0;
  const Rect corner = waitingSpot(canvas, pane, 0);
  const bool atTop = band.headingY() < corner.bottom() + handHeight * canvas.spacing / 2;
  if (band.hasLane && !atTop) return 0;
  const float toCorner = std::max(corner.left - band.left - band.width, 0.0F);
  float width = 0;
  for (const auto& hand :
       {waitingKey(canvas, pane), std::visit(HandChooser{canvas, pane}, pane.activity->event)}) {
    if (!hand || !(hand->over ? &pane.bandFor(hand->over->part) == &band && !band.hasLane : atTop))
      continue;
    width = std::max(
        width, widthOfPill(canvas, pane, *hand) + 8 * canvas.spacing - (hand->over ? 0 : toCorner));
  }
  return width;
}

void drawHand(Canvas& canvas, const Pane& pane, const Obstacles& obstacles) {
  const Activity& activity = *pane.activity;
  const HandChooser chooser{canvas, pane};
  if (const auto waiting = waitingKey(canvas, pane))
    paintHand(canvas, pane, obstacles, *waiting, pane.keyId());

  const std::optional<Hand> hand = std::visit(chooser, activity.event);
  if (!hand) return;
  const auto* move = activity.as<event::Move>();
  if (move != nullptr && move->landed) {
    paintHand(canvas, pane, obstacles, *hand, pane.id("arithmetic"));
  } else if (activity.operation.kind == OperationKind::Next) {
    paintHand(canvas, pane, obstacles, *hand, pane.id("cursor"));
  } else {
    Sprite& sprite = paintHand(canvas, pane, obstacles, *hand, pane.handId());
    sprite.origin =
        around(pane.dock.centre(), sprite.frame.width * 0.8F, sprite.frame.height * 0.8F);
    if (move != nullptr) sprite.source = pane.entryId(move->from, Age::Old);
  }
}

}  // namespace moonscope::scene
