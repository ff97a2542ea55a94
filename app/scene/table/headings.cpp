// The parts' headings, with the legends of lastfree and the length hint.
#include "app/scene/table/pane.h"

namespace moonscope::scene {
namespace {

// Lengths are in units.
constexpr float handRoom = 250;  // what a heading without a lane leaves free, if it is wide
constexpr float widthForHandRoom = 560;
constexpr std::uint32_t mostPlacesForNumbering = 8;

struct Legend {
  std::string words;
  Color color;
};

// The field for the array's size doubles as the hint, so it shows only while it differs or is used.
bool hintIsLimit(const Canvas& canvas) {
  return canvas.release.rules.lengthSearch == LengthSearch::FromLimit;
}

std::string occupancyNote(const Canvas& canvas, const Pane& pane, Part part) {
  const TableState& state = pane.state;
  const bool array = part == Part::Array;
  const std::uint32_t size = array ? state.array.size() : state.nodes.size();
  const std::string kind = array ? "slots" : "nodes";
  if (array && state.isResizing() && state.old.array.size() != size) {
    return canvas.text("scene.resized_slots", fmt::arg("before", grouped(state.old.array.size())),
                       fmt::arg("after", grouped(size)));
  }
  if (size == 0) return canvas.text["scene.no_" + kind];
  if (pane.blank) return canvas.text.counted("scene." + kind, size);
  return canvas.text.counted("scene.used_" + kind, size,
                             fmt::arg("live", grouped(array ? state.liveSlots : state.liveNodes)));
}

std::string mapNote(const Canvas& canvas, const Grid& grid, Part part) {
  if (grid.count == 0 || grid.detail() != CellDetail::Map) return {};
  const std::uint32_t places = placesPerTile(grid, canvas.unit);
  std::string note;
  if (places > 1) note = " · " + canvas.text.counted("scene.tile", places);
  return part == Part::Hash ? note + " · " + canvas.text["scene.chain_dots"] : note;
}

// Its clauses, the most needed first.
std::string noteOf(const Canvas& canvas, const Pane& pane, Part part) {
  const bool array = part == Part::Array;
  const Grid& grid = pane.bandOf(part).grid;
  std::string note = occupancyNote(canvas, pane, part) + mapNote(canvas, grid, part);
  if (!(array ? pane.bands.nodes : pane.bands.array).shown)
    return note + " · " + canvas.text[array ? "scene.no_hash_part" : "scene.no_array_part"];
  if (grid.count > 0 && grid.count <= mostPlacesForNumbering && !pane.state.isResizing() &&
      !pane.blank)
    note += " · " + canvas.text[array ? "scene.numbering_slots" : "scene.numbering_nodes"];
  return note;
}

// A heading keeps its size under the camera, and stays at the left edge.
float drawHeading(Canvas& canvas, const Pane& pane, const Band& band, std::string_view titleKey,
                  const std::string& note, const std::optional<Legend>& legend) {
  const float unit = canvas.spacing;
  const Rect span = pane.spanOf(band);
  const Point at{span.left, band.headingY()};
  if (!band.shown || span.width <= 0 || !overlap(around(at, 0, 20 * unit), pane.viewport))
    return at.x;
  const bool old = &band == &pane.bands.oldNodes;
  const bool awaitsHand = !band.hasLane && !old && !pane.isCounting() && !pane.blank &&
                          span.width >= widthForHandRoom * unit;
  const float room = span.width - std::max(awaitsHand ? handRoom * unit : 0,
                                           widthOfHandBeside(canvas, pane, band));
  const std::string title = canvas.text[titleKey];
  const Pen pen{Font::Mono, 14 * unit, legend ? legend->color : Color{}, Align::Left};
  float legendWidth = legend ? canvas.widthOf(legend->words, pen) + 32 * unit : 0;
  // The count matters more than the legend.
  if (legend && legendWidth + canvas.widthOf(title + "  " + note.substr(0, note.find(" · ")),
                                             {Font::SansBold, text_size::body * unit}) >
                    room)
    legendWidth = 0;
  const SpriteId id = pane.id("heading", band.grid.form == CellForm::Slot, old);
  const float end =
      canvas.heading(id, Layer::Heading, at,
                     canvas.fitting({title}, {Font::SansBold, text_size::heading * unit}, room),
                     note, room - legendWidth);
  if (old && pane.stepAs<event::Resize>() != nullptr)
    canvas.current().source = pane.id("heading", false, false);
  if (!legend || legendWidth == 0) return end;
  canvas.begin(spriteId("legend", id), Layer::Heading, around({end, at.y}));
  canvas.pointDown({end + 20 * unit, at.y + 5 * unit}, 8 * unit, legend->color);
  return canvas.write({end + 30 * unit, at.y}, legend->words, pen, legendWidth).right();
}

}  // namespace

bool showsHint(const Canvas& canvas, const Pane& pane) {
  const TableState& state = pane.state;
  if (!state.hint) return false;
  if (!hintIsLimit(canvas) || state.hint.value != state.array.size()) return true;
  const Activity* activity = pane.activity;
  return activity != nullptr && !state.array.empty() &&
         (activity->operation.kind == OperationKind::Length || activity->is<event::MoveHint>());
}

std::string hintName(const Canvas& canvas) {
  if (!hintIsLimit(canvas)) return canvas.text["scene.hint"];
  return std::string{canvas.release.structs.table.first(FieldKind::Length).name};
}

std::array<float, 2> drawHeadings(Canvas& canvas, const Pane& pane) {
  const TableState& state = pane.state;
  const Bands& bands = pane.bands;
  std::optional<Legend> hint;
  std::optional<Legend> lastFree;
  const bool cursors = !pane.blank && !pane.isCounting();
  if (cursors && showsHint(canvas, pane)) {
    hint = {fmt::format("{} {}", hintName(canvas), state.hint.value), canvas.theme.number};
  }
  if (cursors && state.lastFree && bands.nodes.grid.form != CellForm::TallNode) {
    lastFree = {fmt::format("lastfree {}", state.lastFree.value), canvas.theme.relocation};
  }
  const float arrayEnd = drawHeading(canvas, pane, bands.array, "scene.array_part",
                                     noteOf(canvas, pane, Part::Array), hint);
  const bool hasOld = !state.old.nodes.empty();
  if (hasOld) {
    drawHeading(canvas, pane, bands.oldNodes, "scene.old_hash_part",
                canvas.text.counted("scene.nodes", state.old.nodes.size()), std::nullopt);
  }
  const float hashEnd =
      drawHeading(canvas, pane, bands.nodes, hasOld ? "scene.new_hash_part" : "scene.hash_part",
                  noteOf(canvas, pane, Part::Hash), lastFree);
  return {arrayEnd, hashEnd};
}

}  // namespace moonscope::scene
