// Values: a variable, slot or node byte by byte, with an arrow to each object that it points to.
#include "app/scene/topics/byte_fields.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// In units.
constexpr float smallestByteText = 13.5F;
constexpr float largestByteText = 30;
// In ems.
constexpr Point roomyView{45, 19};
constexpr float cellHeadingHeight = 1.5F;
constexpr float fieldNameHeight = 1.35F;
constexpr float fieldMeaningHeight = 1.45F;
constexpr std::array bytePitches{2.7F, 2.4F, 2.1F, 1.85F, leastBytePitch};
constexpr float tallestByte = 2.2F;
constexpr float narrowPaddingPitch = 0.55F;
constexpr float widestMeaning = 13.8F;
// A shorter word for a tag takes this much, and a value's meaning the most, so that nothing shifts.
constexpr float usualTagWord = 3.7F;
constexpr float cellFieldGap = 0.4F;
constexpr float pointerLength = 1.4F;
constexpr float pointerGutter = 1.2F;
constexpr float pointerHead = 0.6F;
constexpr float sideBySideWidth = 42;
constexpr float blockGap = 0.8F;
constexpr float lowestPanel = 5;
constexpr float highestPanel = 10;
constexpr float lowestStackedPanel = 5.8F;
constexpr float roomyPanel = 7;
constexpr std::size_t roomyPaddingBytes = 7;

// Sets a cell's fields in rows, with the widest bytes that give the fewest rows.
class CellFlow {
 public:
  CellFlow(const Canvas& canvas, const std::vector<ByteField>& fields, Rect area, float em)
      : em_(em) {
    for (const ByteField& field : fields) {
      const float name = canvas.widthOf(field.name, {Font::Mono, em});
      const float meaning = canvas.widthOf(field.meaning, {Font::SansBold, em});
      const float least = labels_.empty() ? widestMeaning : usualTagWord;
      labels_.push_back(field.isPadding()
                            ? 0
                            : std::max(name, keptWithin(meaning, least * em, widestMeaning * em)));
    }
    place(fields, area, leastBytePitch, narrowPaddingPitch);
    // The value's arrow must then pass the second row.
    if (wraps() && fields.front().pointsTo) area.cutLeft(pointerGutter * em);
    place(fields, area, leastBytePitch, narrowPaddingPitch);
    const std::size_t fewest = rows_;
    for (const bool narrowsPadding : {false, true}) {
      for (const float pitch : bytePitches) {
        place(fields, area, pitch, narrowsPadding ? narrowPaddingPitch : pitch);
        if (rows_ == fewest) return;
      }
    }
  }

  struct Placed {
    Rect whole;
    Rect bytes;
  };
  const std::vector<Placed>& places() const { return places_; }
  float bottom() const { return places_.back().whole.bottom(); }
  bool isOnLastRow(const Placed& placed) const {
    return placed.whole.top == places_.back().whole.top;
  }

 private:
  bool wraps() const { return rows_ > 1; }

  void place(const std::vector<ByteField>& fields, const Rect& area, float pitch,
             float paddingPitch) {
    const float box = std::min(pitch, tallestByte) * em_;
    const float height = (fieldNameHeight + fieldMeaningHeight) * em_ + box;
    places_.clear();
    rows_ = 1;
    Point at = area.corner();
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const ByteField& field = fields[index];
      const float each = (field.isPadding() ? paddingPitch : pitch) * em_;
      const float bytes = std::min(each * convert<float>(field.digits.size() / 2), area.width);
      const float width = std::min(std::max(bytes, labels_[index]), area.width);
      // A tag's word hangs over the padding after it, so that the bytes keep their places.
      const bool hangs = index + 1 < fields.size() && fields[index + 1].isPadding() &&
                         fields[index + 1].digits.size() / 2 >= roomyPaddingBytes;
      const float advance = hangs ? bytes : width;
      if (at.x + width > area.right() && at.x > area.left) {
        at = {area.left, at.y + height};
        ++rows_;
      }
      Rect whole{at.x, at.y, width, height};
      if (at.x > area.left)
        whole.cutLeft(keptWithin(places_.back().whole.right() - at.x, 0, width));
      places_.push_back(
          {whole, {at.x + (advance - bytes) / 2, at.y + fieldNameHeight * em_, bytes, box}});
      at.x += advance + cellFieldGap * em_;
    }
  }

  float em_;
  std::vector<float> labels_;
  std::vector<Placed> places_;
  std::size_t rows_ = 1;
};

class BytesPainter {
 public:
  BytesPainter(Canvas& canvas, const event::Bytes& bytes, const Rect& area)
      : canvas_(canvas),
        bytes_(bytes),
        area_(area),
        em_(canvas.legible(keptWithin(std::min(area.width / roomyView.x, area.height / roomyView.y),
                                      smallestByteText * canvas.spacing,
                                      largestByteText * canvas.spacing))) {}

  void paint() {
    paintHeading(area_.cutTop(cellHeadingHeight * em_));
    const std::vector<ByteField> fields = cellFieldsOf(canvas_, bytes_);
    if (fields.empty()) return;
    const CellFlow flow{canvas_, fields, area_, em_};
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const CellFlow::Placed& placed = flow.places()[index];
      if (placed.whole.bottom() <= area_.bottom()) paintField(fields[index], placed, index);
    }
    area_.cutTop(flow.bottom() - area_.top);

    std::optional<Pointing> value;
    std::optional<Pointing> key;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const std::optional<BlockRole> role = fields[index].pointsTo;
      const CellFlow::Placed& placed = flow.places()[index];
      const auto object = role ? objectFieldsOf(canvas_, bytes_, *role) : std::nullopt;
      if (!object || leastHeightOf(*object, em_) + pointerLength * em_ > area_.height) continue;
      if (role == BlockRole::Value) value = {*object, placed, flow.isOnLastRow(placed)};
      if (role == BlockRole::Key && flow.isOnLastRow(placed)) key = {*object, placed, true};
    }
    paintObjects(value, key);
    paintPanels(area_);
  }

 private:
  struct Pointing {
    ObjectFields object;
    CellFlow::Placed from;
    bool isClearBelow = false;
  };

  void paintHeading(const Rect& line) {
    const Text& text = canvas_.text;
    const MemoryBlock& cell = bytes_.blocks.front();
    const bool isSplit = cell.layout == Struct::ArrayValue;
    const Structs& structs = canvas_.release.structs;
    const std::uint32_t size =
        structs[cell.layout].size + (isSplit ? structs[Struct::ArrayTag].size : 0);
    const std::string what =
        bytes_.owner ? text(cell.layout == Struct::Node ? "bytes.node" : "bytes.slot",
                            fmt::arg("name", tableName(canvas_.trace, bytes_.owner)))
                     : text("bytes.local", fmt::arg("name", nameIn(canvas_, bytes_.subject)));
    const std::string brief = what + " · " + text("bytes.size", fmt::arg("count", size));
    const std::string where =
        isSplit ? text["bytes.apart"]
                : text("bytes.at", fmt::arg("address", fmt::format("0x{:x}", cell.address)));
    canvas_.begin(spriteId("cell"), Layer::Board, around(line.corner()));
    Point at = within(line, 0, 0.5F);
    at.x += canvas_
                .write(at, std::string{structs[cell.layout].name},
                       {Font::SansBold, em_, canvas_.theme.text, Align::Left}, line.width)
                .width +
            blockGap * em_;
    const Pen pen{Font::Sans, em_, canvas_.theme.muted, Align::Left};
    const float room = line.right() - at.x;
    const std::string whole = brief + " · " + where;
    canvas_.write(at, canvas_.leastWidthOf(whole, pen) <= room ? whole : brief, pen, room);
  }

  void paintField(const ByteField& field, const CellFlow::Placed& placed, std::size_t index) {
    Rect rest = placed.whole;
    canvas_.begin(spriteId("cell field", bytes_.blocks.front().layout, index), Layer::Entry, rest);
    canvas_.write({placed.bytes.centre().x, rest.cutTop(fieldNameHeight * em_).centre().y},
                  field.name, {Font::Mono, em_, canvas_.theme.muted}, rest.width);
    drawByteBoxes(canvas_, field, placed.bytes);
    const Pen pen{field.isPadding() ? Font::Sans : Font::SansBold, em_, field.color};
    canvas_.write(
        rest.cutBottom(fieldMeaningHeight * em_).centre(),
        field.isPadding() ? canvas_.fitting({field.meaning}, pen, rest.width) : field.meaning, pen,
        rest.width);
  }

  // A key's object gives way to the value's, and to the first panel.
  void paintObjects(const std::optional<Pointing>& value, const std::optional<Pointing>& key) {
    const bool isWide = area_.width >= sideBySideWidth * em_;
    const float gap = blockGap * em_;
    Rect room = area_;
    room.cutTop(pointerLength * em_);
    float bottom = area_.top;
    if (key && isWide) {
      const Rect half = room.cutRight((room.width - gap) / 2, gap);
      const bool pointsAtRight = key->from.whole.centre().x > room.right();
      bottom = paintObject(*key, pointsAtRight || value ? half : room);
      if (!value) return paintPanels(pointsAtRight ? room : half);
    } else if (key && !value) {
      room.cutBottom(lowestPanel * em_, gap);
      if (room.height >= leastHeightOf(key->object, em_)) bottom = paintObject(*key, room);
    }
    if (value) bottom = std::max(bottom, paintObject(*value, room));
    area_.cutTop(bottom + gap / 2 - area_.top);
  }

  float paintObject(const Pointing& pointing, Rect room) {
    const Rect& from = pointing.from.whole;
    if (!pointing.isClearBelow) room.cutLeft(pointerGutter * em_);
    const Rect card = drawObject(canvas_, pointing.object, room, em_);
    std::vector<Point> way;
    if (pointing.isClearBelow) {
      const Point start = within(from, 0.5F, 1);
      const Point end{keptWithin(start.x, card.left + em_, card.right() - em_), card.top};
      const float turn = start.y + (end.y - start.y) / 3;
      way = end.x == start.x ? std::vector{start, end}
                             : withRoundCorners({start, {start.x, turn}, {end.x, turn}, end}, em_);
    } else {
      const Point start = within(pointing.from.bytes, 0, 0.5F);
      const Point end{card.left, card.top + blockGap * em_};
      way = withRoundCorners({start, {area_.left, start.y}, {area_.left, end.y}, end}, em_);
    }
    const Color color = canvas_.theme.accent;
    const Rect dot = around(way.front(), pointerHead * em_ * 0.8F, pointerHead * em_ * 0.8F);
    canvas_
        .begin(spriteId("pointer", pointing.object.block->role, pointing.object.block->address),
               Layer::Link, united(dot, around(way.back())))
        .entrance = Entrance::Draw;
    canvas_.add(Box{dot, dot.width / 2, color});
    canvas_.arrow(std::move(way), {color, stroke_width::ring * canvas_.spacing}, pointerHead * em_);
    return card.bottom();
  }

  // As many as have room, once. A variable's tag comes first, and an entry's layouts.
  void paintPanels(Rect room) {
    if (std::exchange(hasPanels_, true) || room.height < lowestPanel * em_ ||
        !tagOfValue(canvas_.trace, bytes_))
      return;
    const auto first = bytes_.owner ? drawOtherReleases : drawTagBits;
    const auto second = bytes_.owner ? drawTagBits : drawOtherReleases;
    const float gap = blockGap * em_;
    drawRule(canvas_, room);
    room.cutTop(gap / 2);
    const bool isWide = room.width >= sideBySideWidth * em_;
    const bool stacks = room.height >= 2 * (isWide ? roomyPanel : lowestStackedPanel) * em_ + gap;
    const float height =
        std::min(stacks ? (room.height - gap) / 2 : room.height, highestPanel * em_);
    Rect row = room.cutTop(height, gap);
    if (stacks) {
      second(canvas_, bytes_, room.cutTop(height));
    } else if (isWide) {
      second(canvas_, bytes_, row.cutRight(row.width / 2 - gap, 2 * gap));
    }
    first(canvas_, bytes_, row);
  }

  Canvas& canvas_;
  const event::Bytes& bytes_;
  Rect area_;
  float em_;
  bool hasPanels_ = false;
};

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Bytes>& reading) {
  const event::Bytes& bytes = reading.now;
  BytesPainter{canvas, bytes, reading.area}.paint();
  const std::string target = bytes.owner ? indexing(canvas.trace, bytes.owner, bytes.subject)
                                         : nameIn(canvas, bytes.subject);
  return {canvas.text["bytes.notation"],
          target + " = " + literalIn(canvas.trace, target, bytes.value),
          canvas.text["bytes.notation.brief"]};
}

}  // namespace moonscope::scene
