// Values: the bytes of a variable or an entry, and of the objects behind it, as labelled fields.
#include "app/scene/topics/topic.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

constexpr float fieldRowHeight = 60;
constexpr float blockTitleHeight = 28;
constexpr float fieldWordSize = 13.5F;
constexpr float fieldDigitSize = 14;
constexpr float widestMeaning = 150;

struct FieldView {
  std::string name;
  std::string digits;
  std::string meaning;
  Color color;
  float width = 0;  // at scale 1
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
      return fmt::format("{:08b}", number);
    case FieldKind::Signed:
      return std::to_string(field.size == 1 ? convert<std::int8_t>(number)
                                            : convert<std::int32_t>(number));
    default:
      return std::to_string(number);
  }
}

FieldView fieldView(const Canvas& canvas, std::string_view name, std::string_view digits,
                    std::string meaning, Color color) {
  const auto widthOf = [&](std::string_view words, float size) {
    return canvas.widthOf(words, {Font::Mono, size});
  };
  const float width = std::max({widthOf(name, fieldWordSize), widthOf(digits, fieldDigitSize) + 8,
                                std::min(widthOf(meaning, fieldWordSize), widestMeaning)}) +
                      4;
  return {std::string{name}, displayable(digits), std::move(meaning), color, width};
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
      fields.push_back(fieldView(canvas, "", fmt::format("{:.<{}}", "", offset - end), "", {}));
  };
  // A node's first payload is its value, and its second its key.
  Value next = block.role == BlockRole::Key ? bytes.subject : bytes.value;
  for (const StructField& field : layout.fields()) {
    padTo(field.offset);
    const bool text = field.kind == FieldKind::Text;
    const bool known = text || (block.role == BlockRole::Cell && field.kind == FieldKind::Payload);
    const std::optional<Value> held =
        known ? std::optional{std::exchange(next, bytes.subject)} : std::nullopt;
    fields.push_back(fieldView(canvas, field.name, digitsOf(field.offset, text ? 16 : field.size),
                               meaningOf(canvas, field, hex, held),
                               colorOfField(canvas.theme, field.kind)));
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
      views.push_back({&block, std::string{layout.name}, std::move(note),
                       fieldsOf(canvas, bytes, block, layout)});
    }
  }
  return views;
}

// Calls `place` with each field's rectangle, and returns the block's height.
float flowFields(const BlockView& view, const Rect& area, float scale, auto&& place) {
  Point at{0, blockTitleHeight * scale};
  for (const FieldView& field : view.fields) {
    const float width = std::min(field.width * scale, area.width);
    if (at.x + width > area.width) at = {0, at.y + (fieldRowHeight + 7) * scale};
    place(field, Rect{area.left + at.x, area.top + at.y, width, fieldRowHeight * scale});
    at.x += width + 5 * scale;
  }
  return at.y + (fieldRowHeight + 4) * scale;
}

void drawField(Canvas& canvas, SpriteId id, const FieldView& field, const Rect& rect) {
  const Theme& theme = canvas.theme;
  const float scale = rect.height / fieldRowHeight;
  const bool padding = field.name.empty();
  const Rect box = around(within(rect, 0.5F, 0.47F), rect.width, 23 * scale);
  canvas.begin(id, Layer::Entry, rect);
  const Stroke outline{padding ? theme.border : field.color, 1.3F * scale, padding ? 3 * scale : 0};
  canvas.add(Box{box, 4 * scale, padding ? Color{} : canvas.tint(field.color), outline});
  canvas.write(within(rect, 0.5F, 0.13F), field.name,
               {Font::Mono, fieldWordSize * scale, theme.muted}, rect.width);
  canvas.write(box.centre(), field.digits,
               {Font::Mono, fieldDigitSize * scale, padding ? theme.muted : theme.text},
               rect.width - 4 * scale);
  canvas.write(within(rect, 0.5F, 0.82F), field.meaning,
               {Font::MonoBold, fieldWordSize * scale, field.color}, rect.width);
}

}  // namespace

Color colorOfField(const Theme& theme, FieldKind kind) {
  switch (kind) {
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
  drawRepresentations(
      canvas, bytes,
      area.cutBottom(keptWithin(area.height * 0.26F, 126 * canvas.unit, 160 * canvas.unit)));

  // Type shrinks only so far. After that the furthest blocks are left out.
  std::vector<BlockView> views = blocksOf(canvas, bytes);
  const std::size_t found = views.size();
  float scale = 1.7F * canvas.unit;
  const auto fits = [&] {
    float height = 0;
    for (const BlockView& view : views)
      height += flowFields(view, area, scale, [](const FieldView&, const Rect&) {});
    return height <= area.height;
  };
  for (const float smaller : {1.35F, 1.15F, 1.0F, 0.88F, 0.78F}) {
    if (!fits()) scale = smaller * canvas.unit;
  }
  while (!views.empty() && !fits()) views.pop_back();

  for (const BlockView& view : views) {
    const SpriteId id = spriteId("block", view.block->role, view.block->layout);
    canvas.heading(id, Layer::Board, {area.left, area.top + 12 * scale}, view.title, view.note,
                   area.width);
    std::size_t index = 0;
    area.cutTop(flowFields(view, area, scale, [&](const FieldView& field, const Rect& rect) {
      drawField(canvas, spriteId("field", id, index++), field, rect);
    }));
  }
  const std::string target = bytes.owner ? indexing(canvas.trace, bytes.owner, bytes.subject)
                                         : nameIn(canvas, bytes.subject);
  const std::string value = literal(canvas.trace, bytes.value);
  return {views.size() < found ? canvas.text.counted("scene.more_blocks", found - views.size())
                               : canvas.text["scene.byte_order"],
          target + " = " + (value == target ? "{…}" : value)};
}

}  // namespace moonscope::scene
