// An object behind a value: a card with a row for each field, and then its text or payload.
#include "app/scene/topics/byte_fields.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// In ems.
constexpr float objectTitleHeight = 1.6F;
constexpr float objectRowPitch = 1.42F;
constexpr float contentHeight = 2.9F;
constexpr float objectPadding = 0.5F;
constexpr float fieldNameWidth = 5.9F;
constexpr std::size_t bytesInRow = 4;  // a longer number pushes its meaning on
constexpr float fieldBytesWidth = bytesInRow * leastBytePitch;
constexpr float leastColumnWidth = 21;
constexpr float pointerDot = 0.5F;

constexpr float byteBoxShare = 0.87F;   // of its pitch
constexpr float byteTextShare = 0.58F;  // likewise
constexpr float rowBoxShare = 0.86F;

// The least telling give way.
std::vector<ByteField> mostTelling(std::vector<ByteField> fields, std::size_t most) {
  while (fields.size() > most) fields.erase(std::ranges::max_element(fields, {}, &ByteField::rank));
  return fields;
}

bool isNull(const ByteField& field) {
  return field.kind == FieldKind::Pointer &&
         field.digits.find_first_not_of('0') == std::string::npos;
}

void drawPointerField(Canvas& canvas, const ByteField& field, const Rect& rect, float em) {
  const Point start = within(rect, 0, 0.5F);
  if (isNull(field)) {
    canvas.write(start, "NULL", {Font::Mono, em, canvas.theme.muted, Align::Left}, rect.width);
    return;
  }
  const Rect dot = around(start + Point{pointerDot * em / 2, 0}, pointerDot * em, pointerDot * em);
  canvas.add(Box{dot, dot.width / 2, field.color});
  canvas.arrow({dot.centre(), within(rect, 1, 0.5F)},
               {field.color, stroke_width::arrow * canvas.spacing}, pointerDot * em);
}

void drawFieldRow(Canvas& canvas, const ByteField& field, Rect row, float em) {
  const Theme& theme = canvas.theme;
  const Rect name = row.cutLeft(fieldNameWidth * em);
  canvas.write(within(name, 0, 0.5F), field.name, {Font::Mono, em, theme.muted, Align::Left},
               name.width);
  const Pen pen{Font::Sans, em, isNull(field) ? theme.muted : theme.text, Align::Left};
  Rect content = row.withHeight(row.height * rowBoxShare);
  content.width = fieldBytesWidth * em;
  // A long number's bytes give way to its meaning.
  const float bytes = leastBytePitch * em * convert<float>(field.digits.size()) / 2;
  const float room = row.width - canvas.widthOf(field.meaning, pen) - objectPadding * em;
  if (field.kind == FieldKind::Pointer) {
    drawPointerField(canvas, field, content, em);
  } else if (field.digits.size() / 2 <= bytesInRow || bytes <= room) {
    drawByteBoxes(canvas, field, {content.left, content.top, bytes, content.height});
    content.width = std::max(content.width, bytes);
  }
  row.cutLeft(content.width, objectPadding * em);
  canvas.write(within(row, 0, 0.5F), field.meaning, pen, row.width);
}

void drawContent(Canvas& canvas, const ObjectFields& object, ByteField field, Rect area, float em) {
  const Theme& theme = canvas.theme;
  const Rect name = area.cutLeft(fieldNameWidth * em);
  const Rect line = area.cutTop(area.height / 2);
  canvas.write({name.left, line.centre().y}, field.name, {Font::Mono, em, theme.muted, Align::Left},
               name.width);
  const std::size_t shown =
      std::min(field.digits.size() / 2, howManyFit(line.width, leastBytePitch * em, 1));
  field.digits.resize(2 * shown);
  const std::vector<Rect> boxes = drawByteBoxes(
      canvas, field,
      {line.left, line.top, leastBytePitch * em * convert<float>(shown), line.height});
  const bool isCut = shown < object.contentBytes;
  if (isCut || !object.value.is(Kind::String)) {
    canvas.write(within(area, 0, 0.5F),
                 canvas.text(isCut ? "bytes.first_bytes" : "bytes.payload_meaning",
                             fmt::arg("shown", shown), fmt::arg("count", object.contentBytes)),
                 {Font::Sans, em, field.color, Align::Left}, area.width);
    return;
  }
  const std::string_view text = canvas.trace.strings[object.value.asString()];
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    canvas.write({boxes[index].centre().x, area.centre().y},
                 index < text.size() ? byteText(text[index]) : "\\0",
                 {Font::MonoBold, em, field.color}, leastBytePitch * em);
  }
}

void drawObjectTitle(Canvas& canvas, const ObjectFields& object, std::size_t leftOut, Rect line,
                     float em) {
  const Theme& theme = canvas.theme;
  const auto append = [&](const Rect& covered) { line.cutLeft(covered.width, objectPadding * em); };
  append(canvas.write(within(line, 0, 0.5F),
                      std::string{canvas.release.structs[object.block->layout].name},
                      {Font::SansBold, em, theme.text, Align::Left}, line.width));
  append(canvas.writeLiteral(within(line, 0, 0.5F), object.value,
                             {Font::MonoBold, em, canvas.colorOf(object.value), Align::Left},
                             line.width / 2));
  const std::string at =
      canvas.text("bytes.at", fmt::arg("address", fmt::format("0x{:x}", object.block->address)));
  const std::string more = leftOut > 0 ? canvas.text.counted("bytes.more_fields", leftOut) : "";
  const Pen pen{Font::Sans, em, theme.muted, Align::Right};
  canvas.write(within(line, 1, 0.5F),
               canvas.fitting({more.empty() ? at : at + " · " + more, more}, pen, line.width), pen,
               line.width);
}

}  // namespace

std::vector<Rect> drawByteBoxes(Canvas& canvas, const ByteField& field, const Rect& rect) {
  const Theme& theme = canvas.theme;
  const std::size_t count = field.digits.size() / 2;
  const float pitch = rect.width / convert<float>(std::max(count, std::size_t{1}));
  const float size = std::min(byteTextShare * pitch, rowBoxShare * rect.height);
  const float line = stroke_width::faint * canvas.spacing;
  std::vector<Rect> boxes;
  for (std::size_t index = 0; index < count; ++index) {
    const Rect box = around({rect.left + pitch * (convert<float>(index) + 0.5F), rect.centre().y},
                            byteBoxShare * pitch, rect.height);
    const float radius = std::min(box.width, box.height) / 6;
    const bool isUsed = !field.isPadding() && index + field.unusedBytes < count;
    if (isUsed) {
      canvas.add(Box{box, radius, canvas.tint(field.color), {field.color, line}});
    } else {
      canvas.outline(box, radius, {theme.muted, canvas.spacing, 2 * line});
    }
    if (!field.isPadding()) {
      canvas.write(box.centre(), displayable(field.digits.substr(2 * index, 2)),
                   {Font::Mono, size, isUsed ? theme.text : theme.muted}, box.width);
    }
    boxes.push_back(box);
  }
  return boxes;
}

float leastHeightOf(const ObjectFields& object, float em) {
  return (objectTitleHeight + objectPadding + (object.content ? contentHeight : objectRowPitch)) *
         em;
}

Rect drawObject(Canvas& canvas, const ObjectFields& object, const Rect& area, float em) {
  const Theme& theme = canvas.theme;
  const float pitch = objectRowPitch * em;
  const float frame =
      (objectTitleHeight + objectPadding + (object.content ? contentHeight : 0)) * em;
  const std::size_t mostRows = howManyFit(area.height - frame, pitch, 0);
  const bool needsTwo = object.fields.size() > mostRows;
  const std::size_t columns = needsTwo && area.width >= 2 * leastColumnWidth * em ? 2 : 1;
  const std::vector<ByteField> fields = mostTelling(object.fields, mostRows * columns);
  const std::size_t rows = (fields.size() + columns - 1) / columns;

  const Rect card{area.left, area.top, area.width, frame + pitch * convert<float>(rows)};
  const Stroke border{theme.border, stroke_width::cell * canvas.spacing};
  const SpriteId id = spriteId("object", object.block->role, object.block->layout);
  canvas.beginWith(id, Layer::Socket, {card, cellRadius * canvas.spacing, theme.raised, border});
  Rect body = card;
  const Rect title = body.cutTop(objectTitleHeight * em, objectPadding * em / 2);
  canvas.add(Line{{within(title, 0, 1), within(title, 1, 1)}, border});
  canvas.begin(spriteId("object title", id), Layer::Entry, title);
  drawObjectTitle(canvas, object, object.fields.size() - fields.size(),
                  title.inset(objectPadding * em, 0), em);

  const float width = body.width / convert<float>(columns);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const std::size_t column = index / rows;
    const Rect row{body.left + width * convert<float>(column),
                   body.top + pitch * convert<float>(index % rows), width, pitch};
    canvas.begin(spriteId(fields[index].name, id), Layer::Entry, row);
    drawFieldRow(canvas, fields[index], row.inset(objectPadding * em, 0), em);
  }
  if (!object.content) return card;
  body.cutTop(pitch * convert<float>(rows) + objectPadding * em / 4);
  const Rect content = body.cutTop(contentHeight * em).inset(objectPadding * em, 0);
  canvas.begin(spriteId("content", id), Layer::Entry, content);
  drawContent(canvas, object, *object.content, content, em);
  return card;
}

}  // namespace moonscope::scene
