#include "app/scene/objects/drawing.h"
#include "app/scene/objects/routes.h"

namespace moonscope::scene::objects {
namespace {

// In ems.
constexpr float plainWidth = 0.105F;
constexpr float markedWidth = 0.16F;
constexpr float weakDash = 0.28F;
constexpr float keyedDash = 0.7F;
constexpr float sideMargin = 0.42F;
constexpr float onwardLength = 0.45F;
constexpr float ellipsisPitch = 0.3F;

struct Departure {
  const SeatedCard* seated;
  std::size_t index;

  const Row& row() const { return seated->card->rows[index]; }
  SpriteId id(std::string_view role) const {
    return spriteId(role, keyOf(seated->card->object), row().id, keyOf(row().pointee));
  }
};

// The marking has just followed the references of a card that has turned black.
bool isJustFollowed(const Tableau& tableau, const ObjectCard& card, const Row& row) {
  if (tableau.diagram.change != ObjectChange::Marking &&
      tableau.diagram.change != ObjectChange::Stepped)
    return false;
  const ObjectCard* target = tableau.diagram.find(row.pointee);
  return row.reference.strength != Strength::Weak && target != nullptr && target->changed &&
         target->color == GcColor::Gray &&
         (card.isRoot || (card.changed && card.color == GcColor::Black));
}

Stroke strokeOf(const Canvas& canvas, const Tableau& tableau, const Departure& departure) {
  const Row& row = departure.row();
  const ObjectCard& card = *departure.seated->card;
  const Strength strength = row.reference.strength;
  Stroke stroke{canvas.theme.accent, plainWidth * tableau.em};
  if (row.pointsAtCell()) stroke.color = canvas.theme.relocation;
  if (row.kind == RowKind::Heading || row.reference.role == LinkRole::Metatable)
    stroke.color = canvas.theme.rehash;
  if (strength == Strength::Weak) stroke.color = canvas.theme.muted;
  if (strength != Strength::Strong)
    stroke.dash = (strength == Strength::Weak ? weakDash : keyedDash) * tableau.em;
  const bool changed =
      tableau.telling != Telling::Nothing && (row.changed || isJustFollowed(tableau, card, row));
  if (const bool lit = tableau.isLit(card, row); lit || changed)
    return {lit ? canvas.theme.good : canvas.theme.active, markedWidth * tableau.em, stroke.dash};
  return stroke;
}

void drawDot(Canvas& canvas, const Tableau& tableau, const Departure& departure, Color color) {
  const float size = ems::dot * tableau.em;
  const bool hollow = departure.row().reference.strength == Strength::Weak;
  canvas.beginWith(spriteId("dot", keyOf(departure.seated->card->object), departure.row().id),
                   Layer::Link,
                   {around(tableau.dotOf(*departure.seated, departure.index), size, size),
                    size / 2,
                    hollow ? canvas.theme.raised : color,
                    {color, plainWidth * tableau.em}});
}

void addEllipsis(Canvas& canvas, Point first, float pitch, float size, Color color) {
  for (const float place : {0.0F, 1.0F, 2.0F})
    canvas.add(Box{around(first + Point{place * pitch, 0}, size, size), size / 2, color});
}

// A reference to an object that has no card runs out in dots.
void drawOnward(Canvas& canvas, const Tableau& tableau, const Departure& departure, Stroke stroke) {
  const float em = tableau.em;
  const Point start = tableau.dotOf(*departure.seated, departure.index);
  const Point end{departure.seated->rect.right() + onwardLength * em, start.y};
  canvas.begin(departure.id("onward"), Layer::Link, around(start));
  canvas.add(Line{{start, end}, stroke});
  addEllipsis(canvas, end + Point{ellipsisPitch * em, 0}, ellipsisPitch * em, markedWidth * em,
              stroke.color);
  const Rect row = tableau.rowRect(*departure.seated, departure.index);
  const float reach = (ems::padding + ems::dot) * em;
  ObjectLink link = departure.row().reference;
  link.target = departure.row().pointee;
  canvas.still.scene.objects.push_back(
      {{row.right() - reach, row.top, reach + (onwardLength + 3 * ellipsisPitch) * em, row.height},
       ObjectTarget::Part::Onward,
       departure.seated->card->object,
       link});
}

// And one that is held by something without a card has dots leading in.
void drawInward(Canvas& canvas, const Tableau& tableau, const SeatedCard& seated) {
  const float em = tableau.em;
  const Point tip{seated.rect.left, seated.rect.top + ems::title / 2 * em};
  const float head = ems::arrowHead * em * 0.75F;
  canvas.begin(spriteId("inward", keyOf(seated.card->object)), Layer::Link, around(tip));
  addEllipsis(canvas, tip - Point{head + ellipsisPitch * em * 0.7F, 0}, -ellipsisPitch * em * 0.8F,
              markedWidth * em, canvas.theme.accent);
  canvas.add(Triangle{tip, tip + Point{-head, head * 0.55F}, tip + Point{-head, -head * 0.55F},
                      canvas.theme.accent});
}

Wire wireOf(const Tableau& tableau, const Departure& departure, const SeatedCard& target) {
  const float em = tableau.em;
  Wire wire{departure.seated->column, tableau.dotOf(*departure.seated, departure.index),
            target.column};
  const Row& row = departure.row();
  if (const auto cell = row.pointsAtCell() ? rowOfCell(*target.card, row) : std::nullopt) {
    // Above the variable's own arrow, if it has one.
    const bool shares = !target.card->rows[*cell].pointee.isNil();
    wire.aim = tableau.rowRect(target, *cell).centre().y - (shares ? sideMargin * em : 0);
    wire.top = wire.leftBottom = wire.rightBottom = wire.aim;
    return wire;
  }
  wire.top = target.rect.top + sideMargin * em;
  wire.aim = target.card->isRoot ? wire.top : target.rect.top + ems::title / 2 * em;
  wire.leftBottom = target.rect.bottom() - sideMargin * em;
  wire.rightBottom = std::min(wire.leftBottom, target.rect.top + ems::title * em);
  return wire;
}

}  // namespace

void drawArrows(Canvas& canvas, const Tableau& tableau, LabelPlaces labels, float right) {
  std::vector<Lane> lanes;
  for (std::size_t column = 0; column < tableau.columns.size(); ++column)
    lanes.push_back({tableau.columns[column], std::move(labels[column])});
  std::vector<Departure> all;
  std::vector<Departure> wired;
  std::vector<Wire> wires;
  std::vector<const SeatedCard*> held;
  for (const SeatedCard& seated : tableau.cards) {
    lanes[seated.column].obstacles.push_back(
        inflated(seated.rect, seated.card->isLost() && tableau.telling == Telling::All
                                  ? ems::fence * tableau.em / 2
                                  : 0));
    for (std::size_t index = 0; index < seated.card->rows.size(); ++index) {
      const Departure departure{&seated, index};
      if (departure.row().pointee.isNil()) continue;
      all.push_back(departure);
      const SeatedCard* target = tableau.find(departure.row().pointee);
      if (target == nullptr) {
        drawOnward(canvas, tableau, departure, strokeOf(canvas, tableau, departure));
        continue;
      }
      wired.push_back(departure);
      wires.push_back(wireOf(tableau, departure, *target));
      if (target != &seated && departure.row().reference.strength != Strength::Weak)
        held.push_back(target);
    }
  }
  std::vector<std::vector<Point>> routes = routesOf(wires, std::move(lanes), right, tableau.em);
  for (std::size_t index = 0; index < routes.size(); ++index) {
    const Rect frame = united(around(routes[index].front()), around(routes[index].back()));
    canvas.begin(wired[index].id("reference"), Layer::Link, frame).entrance = Entrance::Draw;
    canvas.arrow(std::move(routes[index]), strokeOf(canvas, tableau, wired[index]),
                 ems::arrowHead * tableau.em);
  }
  for (const Departure& departure : all)
    drawDot(canvas, tableau, departure, strokeOf(canvas, tableau, departure).color);
  for (const SeatedCard& seated : tableau.cards) {
    const ObjectCard& card = *seated.card;
    const bool living = card.fate ? card.fate == Fate::Reachable : card.isEssential;
    if (living && tableau.diagram.hasRoots && !card.isRoot &&
        std::ranges::count(held, &seated) == 0)
      drawInward(canvas, tableau, seated);
  }
}

}  // namespace moonscope::scene::objects
