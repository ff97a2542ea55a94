// Values: the bytes of a variable or an entry, and of the objects behind it, as labelled fields.
#include <span>

#include "app/scene/topics/topic.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// In units.
constexpr float blockTitleHeight = 26;
constexpr std::array fieldTextSizes{36.0F, 30.0F, 24.0F, 21.0F, 19.0F, 16.0F, 14.0F, 12.5F, 11.0F};
// In ems.
constexpr float widestMeaning = 15;
constexpr float byteGap = 0.3F;
constexpr float fieldGap = 0.25F;
constexpr float fieldRowPitch = 4.6F;
constexpr float leastFieldRowPitch = 3.9F;
constexpr float leastWidthForTwoPanels = 40;

constexpr std::size_t mostTextBytes = 16;

struct FieldView {
  std::string name;
  std::string digits;
  std::string meaning;
  Color color;
  float width = 0;                // in ems
  std::optional<FieldKind> kind;  // none for padding, and for the count of fields left out
};

struct BlockView {
  const MemoryBlock* block;
  std::string title;
  std::string note;
  std::vector<FieldView> fields;
};

// The field's own meaning. A payload's is the value that the recorder found in it.
std::string meaningOf(const Canvas& canvas, const StructField& field, std::string_view hex,
                      std::optional<Value> held) {
  const std::uint64_t number = fieldValue(hex, field);
  switch (field.kind) {
    case FieldKind::Payload:
    case FieldKind::Text:
      if (!held) return {};
      if (held->isNil() || (held->is(Kind::Boolean) && canvas.release.traits.booleansInTag))
        return canvas.text["scene.unused"];
      if (field.kind == FieldKind::Payload && held->kind() >= Kind::String)
        return fmt::format("→ 0x{:x}", number);
      return literal(canvas.trace, *held, 16);
    case FieldKind::Pointer:
      return number == 0 ? "NULL" : fmt::format("0x{:x}", number);
    case FieldKind::Marks:
    case FieldKind::Bits:
      return fmt::format("0b{:08b}", number);
    case FieldKind::Signed:
      return std::to_string(field.size == 1 ? convert<std::int8_t>(number)
                                            : convert<std::int32_t>(number));
    default:
      // From 10 on, its digits differ from those of the bytes.
      return fmt::format("{}{}", number > 9 ? "=" : "", number);
  }
}

std::size_t byteCountOf(const FieldView& field) { return field.kind ? field.digits.size() / 2 : 0; }

FieldView measured(const Canvas& canvas, FieldView field) {
  const Pen pen{Font::Mono, canvas.legible(text_size::body)};
  const auto ems = [&](std::string_view words) { return canvas.widthOf(words, pen) / pen.size; };
  const float gaps = byteGap * convert<float>(std::max(byteCountOf(field), std::size_t{1}) - 1);
  field.width = std::max({ems(field.name) + 0.2F, ems(field.digits) + gaps + 0.6F,
                          std::min(ems(field.meaning), widestMeaning) + 0.2F});
  return field;
}

std::vector<FieldView> fieldsOf(const Canvas& canvas, const event::Bytes& bytes,
                                const MemoryBlock& block, const StructLayout& layout) {
  const std::string_view hex = canvas.trace.strings[block.bytes];
  const auto digitsOf = [&](std::size_t offset, std::size_t size) {
    return hex.substr(std::min(2 * offset, hex.size()), 2 * size);
  };
  std::vector<FieldView> fields;
  std::uint32_t end = 0;
  const auto padTo = [&](std::uint32_t offset) {
    if (offset > end)
      fields.push_back(measured(canvas, {.digits = std::string(offset - end, '.')}));
  };
  // A node's first payload is its value, and its second its key.
  Value next = block.role == BlockRole::Key ? bytes.subject : bytes.value;
  for (const StructField& field : layout.fields()) {
    padTo(field.offset);
    const bool text = field.kind == FieldKind::Text;
    const bool known = text || (block.role == BlockRole::Cell && field.kind == FieldKind::Payload);
    const std::optional<Value> held =
        known ? std::optional{std::exchange(next, bytes.subject)} : std::nullopt;
    const bool cut = text && held->is(Kind::String) &&
                     canvas.trace.strings[held->asString()].size() >= mostTextBytes;
    const std::string name = cut ? canvas.text("scene.first_bytes", fmt::arg("name", field.name),
                                               fmt::arg("count", mostTextBytes))
                                 : std::string{field.name};
    fields.push_back(measured(
        canvas, {.name = name,
                 .digits = displayable(digitsOf(field.offset, text ? mostTextBytes : field.size)),
                 .meaning = meaningOf(canvas, field, hex, held),
                 .color = colorOfField(canvas.theme, field),
                 .kind = field.kind}));
    end = text ? layout.size : field.offset + field.size;
  }
  padTo(layout.size);
  return fields;
}

// The cell first, and then what lies further and further from it.
std::vector<BlockView> blocksOf(const Canvas& canvas, const event::Bytes& bytes) {
  std::vector<BlockView> views;
  for (const BlockRole role :
       {BlockRole::Cell, BlockRole::Value, BlockRole::Key, BlockRole::Owner}) {
    for (const MemoryBlock& block : bytes.blocks) {
      if (block.role != role) continue;
      const StructLayout& layout = canvas.release.structs[block.layout];
      std::string note = fmt::format("0x{:x}", block.address);
      if (role != BlockRole::Cell) note.insert(0, wordFor(canvas, "role", role) + " · ");
      // Text, upvalues or data follow the fields of the other objects.
      if (block.layout <= Struct::Table) note += fmt::format(" · {} B", layout.size);
      if (views.empty()) note += " · " + canvas.text["scene.notation"];
      views.push_back({&block, std::string{layout.name}, std::move(note),
                       fieldsOf(canvas, bytes, block, layout)});
    }
  }
  return views;
}

// Sets fields in rows, in type of one size.
class FieldFlow {
 public:
  FieldFlow(const Canvas& canvas, float size, float width)
      : em_(canvas.legible(size * canvas.spacing)),
        pitch_(std::max(fieldRowPitch * size * canvas.spacing, leastFieldRowPitch * em_)),
        title_(blockTitleHeight * canvas.spacing),
        width_(width) {}

  float em() const { return em_; }

  // From the corner of the block.
  std::vector<Rect> placesOf(const BlockView& view) const {
    std::vector<Rect> places;
    Point at{0, title_};
    for (const FieldView& field : view.fields) {
      const float width = std::min(field.width * em_, width_);
      if (at.x + width > width_) at = {0, at.y + pitch_};
      places.push_back({at.x, at.y, width, pitch_});
      at.x += width + fieldGap * em_;
    }
    return places;
  }
  float heightOf(const BlockView& view) const { return placesOf(view).back().bottom(); }
  float heightOf(std::span<const BlockView> views, std::initializer_list<BlockRole> roles) const {
    float height = 0;
    for (const BlockView& view : views) {
      if (std::ranges::count(roles, view.block->role) > 0) height += heightOf(view);
    }
    return height;
  }
  bool wraps(const BlockView& view) const { return placesOf(view).back().top > title_; }

 private:
  float em_;
  float pitch_;
  float title_;
  float width_;
};

// The largest type in which every block fits, and the cell is broken into rows only if it must be.
FieldFlow flowFor(const Canvas& canvas, std::span<const BlockView> views, const Rect& area) {
  const FieldFlow least{canvas, fieldTextSizes.back(), area.width};
  for (const float size : fieldTextSizes) {
    const FieldFlow flow{canvas, size, area.width};
    float height = 0;
    for (const BlockView& view : views) height += flow.heightOf(view);
    if (height <= area.height && (views.empty() || !flow.wraps(views[0]) || least.wraps(views[0])))
      return flow;
  }
  return least;
}

// An object keeps its common header, and a string its text for as long as it can. The last of the
// other fields give way to their count.
std::optional<BlockView> cutToHeight(const Canvas& canvas, const BlockView& whole,
                                     const FieldFlow& flow, float height) {
  if (flow.heightOf(whole) <= height) return whole;
  const std::vector<FieldView>& fields = whole.fields;
  const auto marks = std::ranges::find(fields, FieldKind::Marks, &FieldView::kind);
  if (marks == fields.end()) return std::nullopt;
  const auto text = std::ranges::find(fields, FieldKind::Text, &FieldView::kind);
  for (const auto to : {text, fields.end()}) {
    for (auto from = std::prev(to); from > marks; --from) {
      const auto count = convert<std::size_t>(
          std::count_if(from, to, [](const FieldView& field) { return field.kind.has_value(); }));
      BlockView cut{whole.block, whole.title, whole.note, {fields.begin(), from}};
      cut.fields.push_back(
          measured(canvas, {.digits = fmt::format("+{}", count),
                            .meaning = canvas.text.counted("left_out.fields", count),
                            .color = canvas.theme.muted}));
      cut.fields.insert(cut.fields.end(), to, fields.end());
      if (count > 0 && flow.heightOf(cut) <= height) return cut;
    }
  }
  return std::nullopt;
}

void drawDigits(Canvas& canvas, const FieldView& field, const Rect& box, float em) {
  const Pen pen{Font::Mono, em, field.kind ? canvas.theme.text : canvas.theme.muted};
  const std::size_t count = byteCountOf(field);
  if (count == 0) {
    canvas.write(box.centre(), field.digits, pen, box.width - em / 4);
    return;
  }
  const float pitch =
      std::min((2 * monoWidth + byteGap) * em, (box.width - em / 4) / convert<float>(count));
  Point at = box.centre() - Point{pitch * convert<float>(count - 1) / 2, 0};
  for (std::size_t byte = 0; byte < count; ++byte, at.x += pitch)
    canvas.write(at, field.digits.substr(2 * byte, 2), pen, pitch);
}

void drawField(Canvas& canvas, SpriteId id, const FieldView& field, const Rect& rect, float em) {
  const Theme& theme = canvas.theme;
  const float line = rect.height * 0.31F;
  const Rect box = around(within(rect, 0.5F, 0.46F), rect.width, rect.height * 0.35F);
  canvas.begin(id, Layer::Entry, rect);
  if (field.kind) {
    canvas.add(Box{box, em / 4, canvas.tint(field.color), {field.color, em / 11}});
  } else {
    canvas.outline(box, em / 4, {theme.border, em / 11, em / 5});
  }
  canvas.write(box.centre() - Point{0, line * 1.08F}, field.name, {Font::Mono, em, theme.muted},
               rect.width);
  drawDigits(canvas, field, box, em);
  canvas.write(box.centre() + Point{0, line}, field.meaning, {Font::MonoBold, em, field.color},
               rect.width);
}

// What has room in the least type. The furthest blocks are left out.
std::vector<BlockView> blocksWithin(const Canvas& canvas, std::span<const BlockView> views,
                                    Rect area) {
  const FieldFlow least{canvas, fieldTextSizes.back(), area.width};
  std::vector<BlockView> kept;
  for (const BlockView& view : views) {
    std::optional<BlockView> cut = cutToHeight(canvas, view, least, area.height);
    if (!cut) break;
    area.cutTop(least.heightOf(*cut));
    kept.push_back(std::move(*cut));
  }
  return kept;
}

// How many fields, from the first, every collectable object has. A cell has none.
std::size_t commonFieldsOf(const BlockView& view) {
  const auto marks = std::ranges::find(view.fields, FieldKind::Marks, &FieldView::kind);
  return marks == view.fields.end() ? 0 : convert<std::size_t>(marks - view.fields.begin()) + 1;
}

Box commonHeaderShade(const Canvas& canvas, const Rect& rect) {
  return {rect, 5 * canvas.spacing, mix(canvas.theme.panel, canvas.theme.muted, 0.2F)};
}

// One shade behind those on each row.
void shadeCommonFields(Canvas& canvas, SpriteId id, std::span<const Rect> places, Point corner,
                       float em) {
  for (std::size_t index = 0; index < places.size();) {
    Rect row = places[index];
    while (++index < places.size() && places[index].top == row.top)
      row = united(row, places[index]);
    row.cutBottom(row.height * 0.07F);
    canvas.beginWith(spriteId("common fields", id, index), Layer::Socket,
                     commonHeaderShade(canvas, row.moved(corner).inset(-fieldGap * em / 2, 0)));
  }
}

// An object's heading ends with the legend of that shade.
void drawBlockHeading(Canvas& canvas, SpriteId id, const BlockView& view, const Rect& area) {
  const float height = blockTitleHeight * canvas.spacing;
  const Point at{area.left, area.top + height / 2};
  const std::string& legend = canvas.text["scene.common_header"];
  const Pen pen{Font::Sans, text_size::note * canvas.unit, canvas.theme.text};
  const float gap = noteGap * canvas.spacing;
  const float width = commonFieldsOf(view) > 0 ? canvas.widthOf(legend, pen) + gap : -gap;
  const float end =
      canvas.heading(id, Layer::Board, at, view.title, view.note, area.width - width - gap);
  if (width <= 0) return;
  const Rect rect = Rect{end + gap, area.top, width, height}.withHeight(height * 0.85F);
  canvas.beginWith(spriteId("common header", id), Layer::Board, commonHeaderShade(canvas, rect));
  canvas.write(rect.centre(), legend, pen, width);
}

void drawBlocks(Canvas& canvas, std::span<const BlockView> views, Rect area) {
  const FieldFlow flow = flowFor(canvas, views, area);
  for (const BlockView& view : views) {
    const SpriteId id = spriteId("block", view.block->role, view.block->layout);
    drawBlockHeading(canvas, id, view, area);
    const std::vector<Rect> places = flow.placesOf(view);
    shadeCommonFields(canvas, id, std::span{places}.first(commonFieldsOf(view)), area.corner(),
                      flow.em());
    for (std::size_t index = 0; index < places.size(); ++index) {
      drawField(canvas, spriteId("field", id, index), view.fields[index],
                places[index].moved(area.corner()), flow.em());
    }
    area.cutTop(places.back().bottom());
  }
}

// Cuts them from the bottom of the area. Where they cannot stand side by side, a variable's tag or
// an entry's layouts come first, and the other only takes room that the value does not need.
void drawPanels(Canvas& canvas, const event::Bytes& bytes, std::span<const BlockView> views,
                Rect& area) {
  const FieldFlow least{canvas, fieldTextSizes.back(), area.width};
  const float height = keptWithin(area.height * 0.26F, 96 * canvas.spacing, 160 * canvas.spacing);
  Rect above = area;
  above.cutBottom(height);
  // A variable's object matters more than they do.
  const std::size_t needed = std::min<std::size_t>(bytes.owner ? 1 : 2, views.size());
  if (!tagOfValue(canvas.trace, bytes) || blocksWithin(canvas, views, above).size() < needed)
    return;
  Rect panel = area.cutBottom(height);
  if (area.width >= leastWidthForTwoPanels * least.em()) {
    drawRule(canvas, panel);
    drawTagBits(canvas, bytes, panel.cutLeft(area.width * 0.44F, area.width * 0.03F));
    return drawOtherReleases(canvas, bytes, panel);
  }
  (bytes.owner ? drawOtherReleases : drawTagBits)(canvas, bytes, panel);
  if (least.heightOf(views, {BlockRole::Cell, BlockRole::Value}) + height <= area.height) {
    panel = area.cutBottom(height);
    (bytes.owner ? drawTagBits : drawOtherReleases)(canvas, bytes, panel);
  }
  drawRule(canvas, panel);
}

}  // namespace

Color colorOfField(const Theme& theme, const StructField& field) {
  // A node's link looks the same whether it is a pointer or a distance.
  switch (field.name.ends_with("next") ? FieldKind::Pointer : field.kind) {
    case FieldKind::Payload:
    case FieldKind::Text:
      return theme.good;
    case FieldKind::Tag:
    case FieldKind::ObjectTag:
      return theme.active;
    case FieldKind::Pointer:
      return theme.accent;
    case FieldKind::Marks:
      return theme.rehash;
    default:
      return theme.number;
  }
}

Caption drawTopic(Canvas& canvas, const Reading<event::Bytes>& reading) {
  const event::Bytes& bytes = reading.now;
  Rect area = reading.area;
  const std::vector<BlockView> views = blocksOf(canvas, bytes);
  drawPanels(canvas, bytes, views, area);
  const std::vector<BlockView> shown = blocksWithin(canvas, views, area);
  drawBlocks(canvas, shown, area);
  const std::size_t leftOut = views.size() - shown.size();
  const std::string target = bytes.owner ? indexing(canvas.trace, bytes.owner, bytes.subject)
                                         : nameIn(canvas, bytes.subject);
  const std::string value = literal(canvas.trace, bytes.value);
  const std::string statement = target + " = " + (value == target ? "{…}" : value);
  if (leftOut == 0) return {canvas.text["scene.byte_order"], statement};
  return {canvas.text.counted("scene.more_blocks", leftOut), statement,
          canvas.text.counted("left_out.objects", leftOut)};
}

}  // namespace moonscope::scene
