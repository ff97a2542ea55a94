#include "app/scene/objects/drawing.h"

namespace moonscope::scene::objects {
namespace {

// In ems.
constexpr float bandInset = 0.16F;
constexpr float cardStroke = 0.075F;
constexpr float markedStroke = 0.15F;
constexpr float cardDash = 0.3F;

struct Band {
  Color fill;
  Color ink;
  Color tagInk;
};

Color hueOf(const Theme& theme, Kind kind) {
  if (kind == Kind::Table) return theme.accent;
  if (kind == Kind::Upvalue) return theme.relocation;
  if (kind == Kind::Thread) return theme.number;
  return kind == Kind::Userdata ? theme.good : theme.rehash;
}

// White, gray and black are the collector's own words, and look the same in both themes.
Band bandOf(const Theme& theme, const ObjectCard& card, bool colored) {
  constexpr Color dark{20, 22, 30, 255};
  constexpr Color light{240, 243, 250, 255};
  if (card.freed) return {{}, theme.muted, theme.bad};
  if (!colored) {
    const Color hue = hueOf(theme, card.object.kind());
    return {mix(theme.raised, hue, theme.isLight ? 0.16F : 0.22F), theme.text,
            mix(theme.text, hue, 0.6F)};
  }
  if (card.color == GcColor::Black) return {{5, 6, 10, 255}, light, light};
  if (card.color == GcColor::Gray) return {{150, 156, 172, 255}, dark, dark};
  return {theme.isLight ? Color{255, 255, 255, 255} : light, dark, dark};
}

class CardPainter {
 public:
  CardPainter(Canvas& canvas, const Tableau& tableau, const SeatedCard& seated)
      : canvas_(canvas),
        theme_(canvas.theme),
        tableau_(tableau),
        seated_(seated),
        card_(*seated.card),
        em_(tableau.em),
        key_(keyOf(card_.object)),
        marks_(tableau.telling != Telling::Nothing) {}

  void draw() {
    drawBody();
    if (!card_.isRoot) drawTitle();
    if (!card_.freed)
      canvas_.still.scene.objects.push_back({seated_.rect, ObjectTarget::Part::Card, card_.object});
    for (std::size_t index = 0; index < card_.rows.size(); ++index) drawRow(index);
  }

 private:
  Pen small(Color color, Align align) const {
    return {Font::Sans, ems::smallText * em_, color, align};
  }

  void drawBody() {
    Stroke stroke{theme_.border, cardStroke * em_};
    if (card_.freed) stroke = {theme_.bad, cardStroke * em_, cardDash * em_};
    if (card_.changed && marks_) stroke = {theme_.active, markedStroke * em_};
    if (card_.object == tableau_.selected && !card_.freed)
      stroke = {theme_.good, markedStroke * em_};
    const bool hollow = card_.isRoot || card_.freed;
    canvas_.beginWith(
        spriteId("object", key_), Layer::Entry,
        {seated_.rect, ems::radius * em_, hollow ? theme_.panel : theme_.raised, stroke});
  }

  std::string titleWithin(float room) const {
    const bool fits = canvas_.leastWidthOf(card_.title, {Font::MonoBold, em_}) <= room;
    return fits ? card_.title : briefTitleOf(card_);
  }

  void drawTitle() {
    const Rect strip = Rect{seated_.rect}.cutTop(ems::title * em_);
    const Rect rect = strip.inset(bandInset * em_, bandInset * em_);
    const bool colored = card_.color && marks_;
    const Band band = bandOf(theme_, card_, colored);
    const bool outlined = colored && theme_.isLight;
    canvas_.beginWith(spriteId("title", key_), Layer::Entry,
                      {rect,
                       (ems::radius - bandInset / 2) * em_,
                       band.fill,
                       {outlined ? theme_.muted : Color{}, cardStroke * em_}});
    const Rect line = strip.inset(ems::padding * em_, 0);
    float room = line.width;
    if (!card_.tag.empty() && (colored || !card_.color)) {
      const Pen pen = small(band.tagInk, Align::Right);
      const Pen titlePen{Font::MonoBold, em_};
      const float needed = canvas_.leastWidthOf(card_.tag, pen) + ems::wordGap * em_;
      // A number gives way to the name, and a colour does not.
      const float most = line.width * 0.7F;
      if (colored || card_.freed ||
          needed <= std::min(most, room - canvas_.leastWidthOf(card_.title, titlePen)))
        room -=
            canvas_.write(within(line, 1, 0.5F), card_.tag, pen, most).width + ems::wordGap * em_;
    }
    const Rect title = canvas_.write(within(line, 0, 0.5F), titleWithin(room),
                                     {Font::MonoBold, em_, band.ink, Align::Left}, room);
    if (card_.freed)
      canvas_.add(
          Line{{within(title, 0, 0.5F), within(title, 1, 0.5F)}, {theme_.bad, cardStroke * em_}});
  }

  Pen labelPen(const Row& row) const {
    if (row.kind == RowKind::Named) return {Font::Mono, em_, theme_.text, Align::Left};
    if (row.kind == RowKind::Cleared) return {Font::Mono, em_, theme_.muted, Align::Left};
    Pen pen = small(row.kind == RowKind::Note ? theme_.relocation : theme_.muted, Align::Left);
    if (row.kind == RowKind::Heading) pen.font = Font::SansBold;
    return pen;
  }

  void drawHighlight(const Row& row, const Rect& rect) {
    constexpr float barWidth = 0.16F;
    const Color color = row.kind == RowKind::Cleared ? theme_.bad : theme_.active;
    const Rect plate = rect.inset(bandInset * em_, cardStroke * em_ / 2);
    canvas_.beginWith(spriteId("changed row", key_, row.id), Layer::Entry,
                      {plate, bandInset * em_, faded(color, 0.17F)});
    canvas_.add(Box{Rect{plate}.cutLeft(barWidth * em_), 0, color});
  }

  // When an upvalue closes, the value comes over from the variable.
  std::optional<SpriteId> sourceOfValue(const Row& row) const {
    if (tableau_.before == nullptr || row.reference.role != LinkRole::Content) return std::nullopt;
    const ObjectCard* earlier = tableau_.before->find(card_.object);
    if (earlier == nullptr || earlier->rows.empty() || !earlier->rows[0].pointsAtCell())
      return std::nullopt;
    const ObjectCard* thread = tableau_.before->find(earlier->rows[0].pointee);
    const auto cell = thread != nullptr ? rowOfCell(*thread, earlier->rows[0]) : std::nullopt;
    if (!cell) return std::nullopt;
    return spriteId("row value", keyOf(thread->object), thread->rows[*cell].id);
  }

  // Returns how much of the line it takes.
  float drawValue(const Row& row, const Rect& rect, const Rect& line) {
    if (!row.pointee.isNil()) return (ems::dot + ems::wordGap) * em_;
    if (row.text.empty()) return 0;
    const Value value = row.reference.target;
    const Pen pen =
        row.kind == RowKind::Cleared
            ? small(theme_.bad, Align::Right)
            : Pen{Font::Mono, em_, isNodeKind(value.kind()) ? theme_.muted : canvas_.colorOf(value),
                  Align::Right};
    Sprite& sprite = canvas_.begin(spriteId("row value", key_, row.id), Layer::Entry,
                                   around(within(rect, 1, 0.5F)));
    sprite.source = sourceOfValue(row);
    if (sprite.source) sprite.entrance = Entrance::Flight;
    const float taken = canvas_.widthOf(row.label + row.remark, labelPen(row)) + ems::wordGap * em_;
    const float room = std::max(line.width - taken, line.width * 0.45F);
    const bool fits = canvas_.leastWidthOf(row.text, pen) <= room;
    return canvas_.write(within(line, 1, 0.5F), fits ? row.text : abbreviated(row.text), pen, room)
               .width +
           ems::wordGap * em_;
  }

  void drawRow(std::size_t index) {
    const Row& row = card_.rows[index];
    const Rect rect = tableau_.rowRect(seated_, index);
    Rect line = rect.inset(ems::padding * em_, 0);
    if (marks_ && (row.changed || row.kind == RowKind::Cleared)) drawHighlight(row, rect);
    line.width -= drawValue(row, rect, line);
    canvas_.begin(spriteId("row", key_, row.id), Layer::Entry, rect);
    if (row.kind == RowKind::Heading && index > 0)
      canvas_.add(Line{{rect.corner(), within(rect, 1, 0)}, {theme_.border, cardStroke * em_}});
    if (!row.remark.empty()) {
      line.width -= canvas_
                        .write(within(line, 1, 0.5F), row.remark, small(theme_.muted, Align::Right),
                               line.width * 0.7F)
                        .width +
                    ems::wordGap * em_;
    }
    const Rect label = canvas_.write(within(line, 0, 0.5F), row.label, labelPen(row), line.width);
    if (row.kind == RowKind::Cleared)
      canvas_.add(
          Line{{within(label, 0, 0.5F), within(label, 1, 0.5F)}, {theme_.bad, cardStroke * em_}});
    std::vector<ObjectTarget>& targets = canvas_.still.scene.objects;
    if (row.kind == RowKind::Fold)
      targets.push_back({rect, ObjectTarget::Part::Fold, card_.object, {}, {}, card_.nextPage});
    if (row.kind == RowKind::Named || row.kind == RowKind::Role || !row.pointee.isNil())
      targets.push_back({rect, ObjectTarget::Part::Row, card_.object, row.reference, row.label});
  }

  Canvas& canvas_;
  const Theme& theme_;
  const Tableau& tableau_;
  const SeatedCard& seated_;
  const ObjectCard& card_;
  float em_;
  std::uint64_t key_;
  bool marks_;
};

// By Fate: the brief one, and the whole.
constexpr std::array fenceLabels{std::pair{"graph.unreachable", "graph.no_root"},
                                 std::pair{"graph.kept", "graph.kept_whole"},
                                 std::pair{"graph.lingers", "graph.lingers_whole"}};

struct Fence {
  Fate fate;
  Rect rect;
  std::vector<const SeatedCard*> cards;
};

// The place for a label over this card, if no other card is there.
std::optional<Rect> labelPlaceOver(const Tableau& tableau, const SeatedCard& seated) {
  const float height = ems::fenceLabel * tableau.em;
  const Rect place{seated.rect.left, seated.rect.top - height, seated.rect.width, height};
  const bool taken = std::ranges::any_of(tableau.cards, [&](const SeatedCard& other) {
    return &other != &seated && overlap(other.rect, place);
  });
  return taken ? std::nullopt : std::optional{place};
}

// Fences join for as long as that takes in no other card.
std::vector<Fence> fencesOf(const Tableau& tableau) {
  std::vector<Fence> fences;
  for (const SeatedCard& seated : tableau.cards) {
    if (!seated.card->isLost()) continue;
    fences.push_back({*seated.card->fate,
                      united(seated.rect, labelPlaceOver(tableau, seated).value_or(seated.rect)),
                      {&seated}});
  }
  const auto canJoin = [&](const Fence& a, const Fence& b) {
    const Rect both = inflated(united(a.rect, b.rect), ems::fence * tableau.em);
    return a.fate == b.fate && std::ranges::none_of(tableau.cards, [&](const SeatedCard& other) {
             return overlap(other.rect, both) &&
                    !(other.card->isLost() && other.card->fate == a.fate);
           });
  };
  for (std::size_t first = 0; first < fences.size(); ++first) {
    for (std::size_t second = first + 1; second < fences.size(); ++second) {
      if (!canJoin(fences[first], fences[second])) continue;
      fences[first].rect = united(fences[first].rect, fences[second].rect);
      std::ranges::copy(fences[second].cards, std::back_inserter(fences[first].cards));
      fences.erase(fences.begin() + convert<std::ptrdiff_t>(second));
      second = first;
    }
  }
  return fences;
}

}  // namespace

Tableau::Tableau(const Diagram& shown, const Plan& plan, const Camera& camera)
    : diagram(shown), em(plan.em * camera.zoom) {
  for (const Rect& column : plan.columns) {
    columns.push_back(around(column.centre() * camera.zoom + camera.pan, column.width * camera.zoom,
                             column.height * camera.zoom));
  }
  for (const ObjectCard& card : diagram.cards) {
    const auto seat = plan.seats.find(keyOf(card.object));
    if (seat == plan.seats.end()) continue;
    const Rect& column = columns[seat->second.column];
    cards.push_back({&card,
                     seat->second.column,
                     {column.left, seat->second.top * camera.zoom + camera.pan.y, column.width,
                      heightOf(card) * em}});
  }
}

const SeatedCard* Tableau::find(Value object) const {
  const auto found = std::ranges::find_if(cards, [&](const SeatedCard& seated) {
    return seated.card->object == object && !seated.card->freed;
  });
  return found == cards.end() ? nullptr : &*found;
}

bool Tableau::isLit(const ObjectCard& card, const Row& row) const {
  return std::ranges::any_of(path, [&](const Hop& hop) {
    return hop.holder == card.object && standsFor(row, hop.reference);
  });
}

Rect Tableau::rowRect(const SeatedCard& seated, std::size_t row) const {
  return {seated.rect.left, seated.rect.top + rowTop(*seated.card, row) * em, seated.rect.width,
          ems::row * em};
}

// An arrow back to an earlier column leaves at the left, and needs no loop.
Point Tableau::dotOf(const SeatedCard& seated, std::size_t row) const {
  constexpr float leftInset = 0.08F;
  const SeatedCard* target = find(seated.card->rows[row].pointee);
  if (target != nullptr && target->column < seated.column)
    return within(rowRect(seated, row), 0, 0.5F) + Point{leftInset * em, 0};
  return within(rowRect(seated, row), 1, 0.5F) - Point{(ems::padding + ems::dot / 2) * em, 0};
}

void drawCards(Canvas& canvas, const Tableau& tableau) {
  for (const SeatedCard& seated : tableau.cards) CardPainter{canvas, tableau, seated}.draw();
}

void drawRootsHeading(Canvas& canvas, const Tableau& tableau, float top, LabelPlaces& labels) {
  const SeatedCard* first = nullptr;
  for (const SeatedCard& seated : tableau.cards) {
    if (seated.card->isRoot && (first == nullptr || seated.rect.top < first->rect.top))
      first = &seated;
  }
  const std::optional<Rect> place =
      first != nullptr ? labelPlaceOver(tableau, *first) : std::nullopt;
  if (!place || place->top < top) return;
  labels[first->column].push_back(*place);
  canvas.begin(spriteId("roots"), Layer::Socket, *place);
  canvas.write(within(*place, 0, 0.4F), canvas.text["graph.roots"],
               {Font::SansBold, ems::smallText * tableau.em, canvas.theme.text, Align::Left},
               place->width);
}

LabelPlaces drawFences(Canvas& canvas, const Tableau& tableau) {
  LabelPlaces labels(tableau.columns.size());
  if (tableau.telling != Telling::All) return labels;
  const float em = tableau.em;
  std::vector<Fence> fences = fencesOf(tableau);
  for (Fence& fence : fences) {
    const bool garbage = fence.fate == Fate::Garbage;
    const Color color = garbage ? canvas.theme.bad : canvas.theme.relocation;
    std::ranges::sort(fence.cards, {}, [](const SeatedCard* seated) {
      return std::pair{seated->rect.top, seated->column};
    });
    Rect rect = inflated(fence.rect, ems::fence * em);
    rect.cutTop(fence.rect.top < fence.cards.front()->rect.top ? ems::fence * em : 0);
    canvas.beginWith(spriteId("fence", keyOf(fence.cards.front()->card->object)), Layer::Socket,
                     {rect,
                      (ems::radius + ems::fence) * em,
                      faded(color, 0.07F),
                      {color, cardStroke * em, cardDash * em}});
    for (const SeatedCard* seated : fence.cards) {
      const std::optional<Rect> place = labelPlaceOver(tableau, *seated);
      if (!place) continue;
      const Pen pen{Font::Sans, ems::smallText * em, color, Align::Left};
      const Rect line = place->inset(bandInset * em, 0);
      const std::string& brief = canvas.text[fenceLabels.at(ordinal(fence.fate)).first];
      const std::string& whole = canvas.text[fenceLabels.at(ordinal(fence.fate)).second];
      canvas.write(within(line, 0, 0.52F),
                   fences.size() == 1 && canvas.widthOf(whole, pen) <= line.width ? whole : brief,
                   pen, line.width);
      labels[seated->column].push_back(*place);
      break;
    }
  }
  return labels;
}

}  // namespace moonscope::scene::objects
