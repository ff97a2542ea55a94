// Under a value's bytes: its tag bit by bit, and the same cell in other releases.
#include <bit>

#include "app/scene/topics/byte_fields.h"
#include "core/explain/narration/topics/topic_facts.h"

namespace moonscope::scene {
namespace {

constexpr std::array<std::string_view, 9> basicTypeNames{"nil",      "boolean",  "lightuserdata",
                                                         "number",   "string",   "table",
                                                         "function", "userdata", "thread"};

constexpr float largestPanelText = 22;  // in units
// In ems.
constexpr float leastBitGroupWidth = 4;
constexpr float leastVersionRowWidth = 24;

// Between two fractions of the width.
Rect slice(const Rect& rect, float from, float to) {
  return {within(rect, from, 0).x, rect.top, rect.width * (to - from), rect.height};
}

// A run of boxes with a name above them and a reading below.
void drawBitGroup(Canvas& canvas, const Rect& rect, const std::vector<std::string>& digits,
                  const std::string& name, const std::string& reading, Color color) {
  const float size = std::min(
      {rect.height * 0.2F, largestPanelText * canvas.unit, rect.width / leastBitGroupWidth});
  const float pitch = rect.width / convert<float>(digits.size());
  for (std::size_t index = 0; index < digits.size(); ++index) {
    const Rect box = around({rect.left + pitch * (convert<float>(index) + 0.5F), rect.centre().y},
                            pitch - 3 * canvas.unit, rect.height * 0.36F);
    canvas.add(Box{box, 4 * canvas.unit, canvas.tint(color), {color, 1.3F * canvas.unit}});
    canvas.write(box.centre(), digits[index], {Font::MonoBold, size * 1.1F, canvas.theme.text},
                 box.width - 4 * canvas.unit);
  }
  canvas.write(within(rect, 0.5F, 0.14F), name, {Font::Sans, size, canvas.theme.muted},
               rect.width - 2 * canvas.unit);
  canvas.write(within(rect, 0.5F, 0.85F), reading, {Font::SansBold, size, color},
               rect.width - 2 * canvas.unit);
}

// 32-bit 5.2 keeps a number as a bare double, and any other value inside a NaN.
void drawNanBox(Canvas& canvas, Value value, std::uint64_t tag, const Rect& area) {
  constexpr std::uint64_t nanMark = 0x7ff7a500;
  const Text& text = canvas.text;
  const Rect body = boardHeading(canvas, spriteId("nan box"), area, text["scene.nan_boxed"],
                                 text["scene.computed"]);
  canvas.begin(spriteId("nan bits"), Layer::Board, body);
  if (value.is(Kind::Integer) || value.is(Kind::Float)) {
    const double number =
        value.is(Kind::Float) ? value.asFloat() : convert<double>(value.asInteger());
    drawBitGroup(canvas, body, {fmt::format("{:016x}", std::bit_cast<std::uint64_t>(number))},
                 text["scene.eight_bytes"], text["scene.bare_double"], canvas.theme.good);
    return;
  }
  const std::string payload = value.is(Kind::Boolean)
                                  ? fmt::format("{:08x}", value.bits())
                                  : text[value.isNil() ? "scene.unused" : "scene.pointer"];
  drawBitGroup(canvas, slice(body, 0, 0.37F), {fmt::format("{:06x}", nanMark >> 8U)},
               text["scene.nan_mark"], "3 B", canvas.theme.rehash);
  drawBitGroup(canvas, slice(body, 0.37F, 0.55F), {fmt::format("{:02x}", tag & 255U)}, "tt", "1 B",
               canvas.theme.active);
  drawBitGroup(canvas, slice(body, 0.55F, 1), {payload}, "value", "4 B", canvas.theme.good);
}

enum class Holder : std::uint8_t { Variable, Slot, Node };

// Its fields, one after the other.
StructLayout cellLayout(LuaVersion version, Holder holder) {
  const Release& release = releaseOf(version);
  if (holder == Holder::Node) return release.structs.node;
  if (holder == Holder::Variable || !release.traits.splitsArray) return release.structs.value;
  StructLayout split = release.structs[Struct::ArrayValue];
  split.add(release.structs[Struct::ArrayTag].fields().front());
  return split;
}

// Neighbouring releases whose cells have the same shape share a row.
struct VersionRow {
  std::string name;
  StructLayout layout;
  bool own = false;
};

std::vector<VersionRow> versionRows(Holder holder, LuaVersion own) {
  const auto alike = [](const StructLayout& a, const StructLayout& b) {
    return a.size == b.size &&
           std::ranges::equal(a.fields(), b.fields(), {}, &StructField::size, &StructField::size);
  };
  std::vector<VersionRow> rows;
  std::string_view first;
  for (const LuaVersion version : allVersions) {
    const StructLayout layout = cellLayout(version, holder);
    if (!rows.empty() && alike(rows.back().layout, layout)) {
      rows.back().name = fmt::format("{}–{}", first, versionName(version));
    } else {
      first = versionName(version);
      rows.push_back({std::string{first}, layout});
    }
    if (version == own) rows.back().own = true;
  }
  return rows;
}

void drawVersionRow(Canvas& canvas, const VersionRow& version, std::uint32_t widest, Rect row) {
  const Theme& theme = canvas.theme;
  const float unit = canvas.unit;
  const float size = canvas.legible(
      std::min({row.height * 0.55F, row.width / leastVersionRowWidth, largestPanelText * unit}));
  const Pen pen{version.own ? Font::MonoBold : Font::Mono, size,
                version.own ? theme.text : theme.muted, Align::Left};
  const Rect name = row.cutLeft(4.6F * size);
  canvas.write(within(name, 0, 0.5F), version.name, pen, name.width);
  const float perByte = (row.width - 2.9F * size) / convert<float>(widest);
  const auto span = [&](std::uint32_t offset, std::uint32_t length) {
    return Rect{row.left + perByte * convert<float>(offset), row.top + row.height * 0.06F,
                perByte * convert<float>(length), row.height * 0.88F};
  };
  const Rect whole = span(0, version.layout.size);
  canvas.write({whole.right() + 0.4F * size, row.centre().y},
               fmt::format("{} B", version.layout.size), pen, 3 * size);
  canvas.outline(whole, 0, {theme.border, unit, 2.5F * unit});
  for (const StructField& field : version.layout.fields()) {
    const Rect rect = span(field.offset, field.size);
    const Color color = colorOfField(theme, field);
    canvas.add(Box{rect, 0, mix(theme.panel, color, 0.25F), {color, unit}});
    std::string word = field.kind == FieldKind::Tag ? "tt" : (field.offset == 0 ? "value" : "key");
    if (field.name == "next") word = "next";
    const Pen small{Font::Sans, size * 0.9F, theme.text};
    canvas.write(rect.centre(), canvas.fitting({word}, small, rect.width - 2 * unit), small,
                 rect.width - 2 * unit);
  }
}

void drawVersions(Canvas& canvas, Holder holder, const Rect& area) {
  constexpr std::array notes{"scene.value_packing", "scene.slot_packing", "scene.node_packing"};
  Rect body = boardHeading(canvas, spriteId("versions"), area, canvas.text["scene.by_version"],
                           canvas.text[notes.at(ordinal(holder))]);
  const std::vector<VersionRow> rows = versionRows(holder, canvas.trace.info.version);
  const float pitch = body.height / std::max(convert<float>(rows.size()), 2.5F);
  std::uint32_t widest = 0;
  for (const VersionRow& row : rows) widest = std::max(widest, row.layout.size);
  for (const VersionRow& row : rows) {
    const Rect rect = body.cutTop(pitch);
    canvas.begin(spriteId(row.name, holder), Layer::Board, rect);
    drawVersionRow(canvas, row, widest, rect);
  }
}

}  // namespace

void drawTagBits(Canvas& canvas, const event::Bytes& bytes, const Rect& area) {
  const std::uint64_t tag = tagOfValue(canvas.trace, bytes).value_or(0);
  const Text& text = canvas.text;
  const bool plain = !canvas.release.traits.tagsHaveVariants;
  const Rect body =
      boardHeading(canvas, spriteId("tag"), area, text["scene.type_tag"],
                   text("bytes.bit_by_bit", fmt::arg("tag", fmt::format("0x{:02x}", tag))));
  canvas.begin(spriteId("tag bits"), Layer::Board, body);
  const auto group = [&](float from, float to, unsigned lowest, unsigned count,
                         std::string_view nameKey, const std::string& reading, Color color) {
    std::vector<std::string> digits;
    for (unsigned bit = lowest + count; bit-- > lowest;)
      digits.push_back(std::to_string((tag >> bit) & 1U));
    drawBitGroup(canvas, slice(body, from, to), digits, text[nameKey], reading, color);
  };
  const std::size_t type = tag & 15U;
  group(plain ? 0 : 0.56F, plain ? 0.6F : 1, 0, 4, "scene.basic_type",
        type < basicTypeNames.size() ? std::string{basicTypeNames.at(type)} : std::to_string(type),
        canvas.theme.active);
  if (plain) return;
  group(0.32F, 0.54F, 4, 2, "scene.variant", std::to_string((tag >> 4U) & 3U), canvas.theme.number);
  group(0, 0.3F, 6, 1, "scene.collectable", text[(tag & 64U) != 0 ? "scene.yes" : "scene.no"],
        canvas.theme.rehash);
}

void drawOtherReleases(Canvas& canvas, const event::Bytes& bytes, const Rect& area) {
  if (!bytes.owner && canvas.release.traits.boxesNansOn32Bits)
    return drawNanBox(canvas, bytes.value, tagOfValue(canvas.trace, bytes).value_or(0), area);
  const bool inNode = std::ranges::count(bytes.blocks, Struct::Node, &MemoryBlock::layout) > 0;
  const Holder holder = inNode ? Holder::Node : bytes.owner ? Holder::Slot : Holder::Variable;
  drawVersions(canvas, holder, area);
}

}  // namespace moonscope::scene
