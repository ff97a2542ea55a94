// The key in hand: a pill that says what is being asked, and points at the place it is asked of.
#include "app/scene/board.h"
#include "core/explain/literal.h"

namespace moonscope::scene {
namespace {

constexpr float handHeight = 30;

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
                outcome(!read.value.isNil()), read.place};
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
    return Hand{fmt::format("[{}] {} nil", probe.index, probe.present ? "≠" : "="),
                outcome(probe.present), place.value_or(nowhereInHash)};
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
  Choice operator()(const auto& /*other*/) const { return std::nullopt; }

  Hand newKey() const {
    return {
        canvas_.text("scene.new_key", fmt::arg("key", literal(canvas_.trace, activity_.key, 8))),
        theme_.active};
  }

 private:
  std::string brief(Value value) const { return literal(canvas_.trace, value, 12); }
  Color outcome(bool present) const { return present ? theme_.good : theme_.bad; }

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
std::vector<Point> pointerTo(const Pane& pane, Place place, float y, float unit) {
  const Grid& grid = pane.bandOf(place.part).grid;
  const Rect cell = pane.rectOf(place);
  const std::uint32_t row = (place.index - (place.inArray() ? 1 : 0)) / grid.columns;
  const float x = centreOf(cell).x;
  if (grid.form == CellForm::TallNode) {
    const bool underLastFree =
        std::min(pane.state.lastFree.value, grid.count - 1) == place.index && pane.state.lastFree;
    return {{x, y}, {x, cell.top - (underLastFree ? grid.above() + unit : 21 * grid.scale)}};
  }
  if (grid.detail(unit) == CellDetail::Map || row == (place.inArray() ? grid.rows() - 1 : 0)) {
    const float reach = std::max(cell.height / 2, 6 * unit) + unit;
    return {{x, y}, {x, centreOf(cell).y + (y > cell.top ? reach : -reach)}};
  }
  return withRoundCorners(wayInto(grid, cell, y), 4 * grid.scale);
}

Sprite& paintHand(Canvas& canvas, const Pane& pane, const Hand& hand, SpriteId id) {
  const float unit = canvas.unit;
  const Pen pen{Font::MonoBold, 16 * unit, canvas.theme.panel};
  const float width = std::min(canvas.widthOf(hand.words, pen) + 24 * unit, pane.area.width);
  Rect rect = waitingSpot(canvas, pane, width);
  if (hand.over) {
    const Band& band = pane.bandOf(hand.over->part);
    const Rect limits{pane.area.left - 14 * unit, pane.viewport.top, pane.area.width + 28 * unit,
                      pane.viewport.height};
    const float y = centreOf(movedInto(around({0, band.handY(unit)}, 0, rect.height), limits)).y;
    float x = pane.area.left + width / 2;
    if (pane.state.has(*hand.over)) {
      std::vector<Point> pointer = pointerTo(pane, *hand.over, y, unit);
      x = pointer.front().x;
      const bool downwards = pointer.back().y > y;
      pointer.front().y += (downwards ? 0.5F : -0.5F) * (rect.height - 2 * unit);
      if (overlap(pane.rectOf(*hand.over), pane.viewport)) {
        // Only a straight pointer can slide along with the pill.
        canvas.begin(
            spriteId("pointer", id, hand.over->part, pointer.size() > 2 ? hand.over->index : 0),
            Layer::Heading, around(pointer.front()));
        canvas.arrow(std::move(pointer), {hand.color, 2.2F * unit}, 8 * unit);
      }
    }
    rect = movedInto(around({x, y}, width, rect.height), limits);
  }
  Sprite& sprite = canvas.begin(id, Layer::Hand, rect);
  canvas.pill(rect, {}, hand.color);
  canvas.write(centreOf(rect), hand.words, pen, width - 20 * unit);
  return sprite;
}

}  // namespace

Rect waitingSpot(const Canvas& canvas, const Pane& pane, float width) {
  return {rightOf(pane.area) - width, pane.viewport.top, width, handHeight * canvas.unit};
}

void drawHand(Canvas& canvas, const Pane& pane) {
  const Activity& activity = *pane.activity;
  const HandChooser chooser{canvas, pane};
  const bool rehashing =
      activity.isCounting() || pane.state.isResizing() || activity.is<event::Release>();
  if (rehashing && activity.operation.kind == OperationKind::Set)
    paintHand(canvas, pane, chooser.newKey(), pane.keyId());

  const std::optional<Hand> hand = std::visit(chooser, activity.event);
  if (!hand) return;
  const auto* move = activity.as<event::Move>();
  if (move != nullptr && move->landed) {
    paintHand(canvas, pane, *hand, pane.id("arithmetic"));
  } else if (activity.operation.kind == OperationKind::Next) {
    paintHand(canvas, pane, *hand, pane.id("cursor"));
  } else {
    Sprite& sprite = paintHand(canvas, pane, *hand, pane.handId());
    sprite.origin =
        around(centreOf(pane.dock), sprite.frame.width * 0.8F, sprite.frame.height * 0.8F);
    if (move != nullptr) sprite.source = pane.entryId(move->from, Age::Old);
  }
}

}  // namespace moonscope::scene
