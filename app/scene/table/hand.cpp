// The key in hand: a pill that says what is being asked, and points at the place it is asked of.
#include "app/scene/table/pane.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

constexpr float handHeight = 30;
constexpr float handRise = 2;  // above the viewport
constexpr float widestHand = 420;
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
  Choice operator()(const event::Follow& follow) const {
    if (follow.metamethod == Metamethod::Length) return std::nullopt;
    return aboutKey("scene.absent", theme_.active);
  }
  Choice operator()(const auto& /*other*/) const { return std::nullopt; }

  Hand newKey() const {
    return {
        canvas_.text("scene.new_key", fmt::arg("key", literal(canvas_.trace, activity_.key, 8))),
        theme_.active};
  }

 private:
  std::string brief(Value value) const { return literal(canvas_.trace, value, 12); }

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

// From the lane to the cell: straight if nothing lies between, or else between the columns.
std::vector<Point> pointerFromLane(const Pane& pane, Place place, float y, float unit) {
  const Grid& grid = pane.bandOf(place.part).grid;
  const Rect cell = pane.rectOf(place);
  const std::uint32_t row = (place.index - (place.inArray() ? 1 : 0)) / grid.columns;
  const float x = cell.centre().x;
  if (grid.form == CellForm::TallNode) {
    const NodeIndex lastFree = pane.state.lastFree;
    const bool underLastFree = lastFree && std::min(lastFree.value, grid.count - 1) == place.index;
    return {{x, y}, {x, cell.top - (underLastFree ? grid.above() + unit : 21 * grid.scale)}};
  }
  if (grid.detail(unit) == CellDetail::Map || row == (place.inArray() ? grid.rows() - 1 : 0)) {
    const float reach = std::max(cell.height / 2, 6 * unit) + unit;
    return {{x, y}, {x, cell.centre().y + (y > cell.top ? reach : -reach)}};
  }
  return wayInto(grid, cell, y);
}

// From beside the heading: along under it, and then down between the columns.
std::vector<Point> pointerFromHeading(const Pane& pane, Place place, const Rect& pill, float unit) {
  const Grid& grid = pane.bandOf(place.part).grid;
  std::vector<Point> way = wayInto(grid, pane.rectOf(place), pill.centre().y);
  const float x =
      keptWithin(way.front().x, pill.left + pill.height / 2, pill.right() - pill.height / 2);
  if (x == way.front().x) return way;
  way.front().y = pill.bottom() + 3.5F * unit;
  way.insert(way.begin(), {{x, pill.centre().y}, {x, way.front().y}});
  return way;
}

struct HandPlacement {
  Rect pill;
  std::vector<Point> pointer;  // from the pill's middle line; empty if there is nothing to point at
};

HandPlacement placeHand(const Pane& pane, Place over, Rect pill, float headingEnd, float unit) {
  const Band& band = pane.bandOf(over.part);
  const Rect limits{pane.area.left - handOverhang * unit, pane.viewport.top - handRise * unit,
                    pane.area.width + 2 * handOverhang * unit, pane.viewport.height};
  pill = around({pill.centre().x, band.handY(unit)}, pill.width, pill.height).keptIn(limits);
  if (!pane.state.has(over))
    return {{band.hasLane ? pane.area.left : pill.left, pill.top, pill.width, pill.height}};
  if (!band.hasLane) {
    const float wanted = pane.rectOf(over).left - pill.width / 2;
    pill.left = std::min(std::max(wanted, headingEnd + 12 * unit), pill.left);
  }
  std::vector<Point> pointer = band.hasLane ? pointerFromLane(pane, over, pill.centre().y, unit)
                                            : pointerFromHeading(pane, over, pill, unit);
  if (band.hasLane) pill = around(pointer.front(), pill.width, pill.height).keptIn(limits);
  if (!overlap(around(pane.rectOf(over).centre()), pane.viewport)) pointer.clear();
  return {pill, std::move(pointer)};
}

void paintPointer(Canvas& canvas, std::vector<Point> way, const Hand& hand, SpriteId id) {
  const float unit = canvas.unit;
  way.front().y += (way[1].y > way.front().y ? 0.5F : -0.5F) * (handHeight - 2) * unit;
  // Only a straight pointer can slide along with the pill. One with corners is drawn afresh.
  const bool straight = way.size() == 2;
  canvas.begin(spriteId("pointer", id, hand.over->part, straight, straight ? 0 : hand.over->index),
               Layer::Heading, around(way.front()));
  canvas.arrow(withRoundCorners(way, 4 * unit),
               {hand.color, (straight ? stroke_width::strong : stroke_width::arrow) * unit},
               (straight ? 8 : 7) * unit);
}

Sprite& paintHand(Canvas& canvas, const Pane& pane, const HeadingEnds& headingEnds,
                  const Hand& hand, SpriteId id) {
  const float unit = canvas.unit;
  const Theme& theme = canvas.theme;
  const Pen pen{Font::MonoBold, text_size::key * unit, theme.isLight ? hand.color : theme.panel};
  const bool inLane = hand.over && pane.bandOf(hand.over->part).hasLane;
  const float width = std::min({canvas.widthOf(hand.words, pen) + 24 * unit, pane.area.width,
                                (inLane ? widestHand : handRoom - 6) * unit});
  HandPlacement placement{waitingSpot(canvas, pane, width)};
  if (hand.over)
    placement =
        placeHand(pane, *hand.over, placement.pill, headingEnds.at(ordinal(hand.over->part)), unit);
  if (!placement.pointer.empty()) paintPointer(canvas, std::move(placement.pointer), hand, id);
  Sprite& sprite = canvas.begin(id, Layer::Hand, placement.pill);
  canvas.pill(placement.pill, hand.color, theme.isLight ? canvas.tint(hand.color) : hand.color);
  canvas.write(placement.pill.centre(), hand.words, pen, width - 20 * unit);
  return sprite;
}

}  // namespace

Rect waitingSpot(const Canvas& canvas, const Pane& pane, float width) {
  return {pane.area.right() - width, pane.viewport.top - handRise * canvas.unit, width,
          handHeight * canvas.unit};
}

void drawHand(Canvas& canvas, const Pane& pane, const HeadingEnds& headingEnds) {
  const Activity& activity = *pane.activity;
  const HandChooser chooser{canvas, pane};
  if (activity.isRehashing(pane.state) && activity.operation.kind == OperationKind::Set)
    paintHand(canvas, pane, headingEnds, chooser.newKey(), pane.keyId());

  const std::optional<Hand> hand = std::visit(chooser, activity.event);
  if (!hand) return;
  const auto* move = activity.as<event::Move>();
  if (move != nullptr && move->landed) {
    paintHand(canvas, pane, headingEnds, *hand, pane.id("arithmetic"));
  } else if (activity.operation.kind == OperationKind::Next) {
    paintHand(canvas, pane, headingEnds, *hand, pane.id("cursor"));
  } else {
    Sprite& sprite = paintHand(canvas, pane, headingEnds, *hand, pane.handId());
    sprite.origin =
        around(pane.dock.centre(), sprite.frame.width * 0.8F, sprite.frame.height * 0.8F);
    if (move != nullptr) sprite.source = pane.entryId(move->from, Age::Old);
  }
}

}  // namespace moonscope::scene
