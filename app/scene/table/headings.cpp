// The parts' headings, and the two cursors that Lua keeps: lastfree and the length hint.
#include "app/scene/table/pane.h"

namespace moonscope::scene {
namespace {

// Lengths are in units.
constexpr float widthForNumbering = 600;  // a pane this wide says how a small part is numbered
constexpr float widthForLegends = 400;
constexpr float waitingKeyRoom = 150;  // beside the array's heading, during a rehash
constexpr std::uint32_t mostPlacesForNumbering = 8;

struct Legend {
  std::string words;
  Color color;
};

// The field for the array's size doubles as the hint, so it is one only while it differs.
bool hintIsLimit(const Canvas& canvas) {
  return canvas.release.rules.lengthSearch == LengthSearch::FromLimit;
}

bool showsHint(const Canvas& canvas, const TableState& state) {
  return state.hint && (!hintIsLimit(canvas) || state.hint.value != state.array.size());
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
  const std::string used =
      canvas.text.counted("scene.used_" + kind, size,
                          fmt::arg("live", grouped(array ? state.liveSlots : state.liveNodes)));
  const bool roomy = pane.area.width >= widthForNumbering * canvas.unit &&
                     size <= mostPlacesForNumbering && !state.isResizing();
  return roomy ? used + canvas.text["scene.numbering_" + kind] : used;
}

std::string mapNote(const Canvas& canvas, const Grid& grid, Part part) {
  if (grid.count == 0 || grid.detail(canvas.unit) != CellDetail::Map) return {};
  const std::uint32_t places = placesPerTile(grid, canvas.unit);
  std::string note;
  if (places > 1) note = " · " + canvas.text.counted("scene.tile", places);
  return part == Part::Hash ? note + " · " + canvas.text["scene.chain_dots"] : note;
}

// A heading keeps its size under the camera, and stays at the left edge.
float drawHeading(Canvas& canvas, const Pane& pane, const Band& band, std::string_view titleKey,
                  const std::string& note, const std::optional<Legend>& legend) {
  const float unit = canvas.unit;
  const Point at{std::max(band.grid.origin.x, pane.viewport.left + viewMargin * unit),
                 band.headingY(unit)};
  if (!overlap(around(at, 0, 20 * unit), pane.viewport)) return at.x;
  const Pen pen{Font::Mono, 14 * unit, legend ? legend->color : Color{}, Align::Left};
  const float legendWidth = legend ? canvas.widthOf(legend->words, pen) + 32 * unit : 0;
  const bool narrow = pane.area.width < widthForLegends * unit;
  const bool waiting = &band == &pane.bands.array && pane.activity != nullptr &&
                       pane.activity->isRehashing(pane.state);
  const bool handBeside =
      !band.hasLane && band.grid.count > 0 && pane.bands.nodes.grid.count <= mostReadablePlaces;
  const float spared = handBeside ? handRoom * unit : (waiting ? waitingKeyRoom * unit : 0);
  const float room = pane.area.width - (narrow ? 0 : legendWidth + spared);
  const bool old = &band == &pane.bands.oldNodes;
  const SpriteId id = pane.id("heading", band.grid.form == CellForm::Slot, old);
  const float end = canvas.heading(id, Layer::Heading, at, canvas.text[titleKey], note, room);
  if (old && pane.stepAs<event::Resize>() != nullptr)
    canvas.current().source = pane.id("heading", false, false);
  if (!legend || narrow) return end;
  canvas.begin(spriteId("legend", id), Layer::Heading, around({end, at.y}));
  canvas.pointDown({end + 20 * unit, at.y + 5 * unit}, 8 * unit, legend->color);
  return canvas.write({end + 30 * unit, at.y + unit}, legend->words, pen, legendWidth).right();
}

void drawLastFree(Canvas& canvas, const Pane& pane) {
  const Grid& grid = pane.bands.nodes.grid;
  const std::uint32_t index = pane.state.lastFree.value;
  const bool pastEnd = index == grid.count;
  const Rect cell = grid.cellAt(pastEnd ? index - 1 : index);
  const bool tall = grid.form == CellForm::TallNode;
  const float scale = tall ? grid.scale : std::max(grid.scale, leastMarkScale * canvas.unit);
  const Point tip = within(cell, pastEnd ? 1.04F : 0.5F, tall ? -0.22F : 0.03F);
  if (!overlap(cell, pane.viewport)) return;
  canvas.begin(pane.id("lastfree", grid.count), Layer::Mark, around(tip));
  canvas.pointDown(tip, 8.5F * scale, canvas.theme.relocation);
  if (!tall) return;
  const Pen pen{Font::Mono, 13.5F * scale, canvas.theme.relocation};
  const float width = canvas.widthOf("lastfree", pen);
  const float overhang = pastEnd ? width / 2 - 8 * scale : 0;
  canvas.write(tip - Point{overhang, 17.5F * scale}, "lastfree", pen, width);
}

// It stands on the boundary after the slot that it names, as it may be 0.
void drawHint(Canvas& canvas, const Pane& pane) {
  const Grid& grid = pane.bands.array.grid;
  const std::uint32_t slot = pane.state.hint.value;
  const Rect cell = grid.cellAt(std::max(slot, 1U) - 1);
  if (!overlap(cell, pane.viewport)) return;
  const float gap = (grid.pitch.x - grid.cell.x) / 2;
  const Point tip{slot == 0 ? cell.left - gap : cell.right() + gap, cell.top};
  canvas.begin(pane.id("hint"), Layer::Mark, around(tip));
  canvas.pointDown(tip, 10 * std::max(grid.scale, leastMarkScale * canvas.unit),
                   canvas.theme.number);
}

}  // namespace

std::string hintName(const Canvas& canvas) {
  if (!hintIsLimit(canvas)) return canvas.text["scene.hint"];
  return std::string{canvas.release.structs.table.first(FieldKind::Length).name};
}

HeadingEnds drawHeadings(Canvas& canvas, const Pane& pane) {
  const TableState& state = pane.state;
  const Bands& bands = pane.bands;
  std::optional<Legend> hint;
  std::optional<Legend> lastFree;
  const bool cursors = !pane.blank && !pane.isCounting();
  if (cursors && showsHint(canvas, state)) {
    hint = {fmt::format("{} {}", hintName(canvas), state.hint.value), canvas.theme.number};
  }
  if (cursors && state.lastFree && bands.nodes.grid.form != CellForm::TallNode) {
    lastFree = {fmt::format("lastfree {}", state.lastFree.value), canvas.theme.relocation};
  }
  const float arrayEnd = drawHeading(
      canvas, pane, bands.array, "scene.array_part",
      occupancyNote(canvas, pane, Part::Array) + mapNote(canvas, bands.array.grid, Part::Array),
      hint);
  const bool hasOld = !state.old.nodes.empty();
  if (hasOld) {
    drawHeading(canvas, pane, bands.oldNodes, "scene.old_hash_part",
                canvas.text.counted("scene.nodes", state.old.nodes.size()), std::nullopt);
  }
  const float hashEnd = drawHeading(
      canvas, pane, bands.nodes, hasOld ? "scene.new_hash_part" : "scene.hash_part",
      occupancyNote(canvas, pane, Part::Hash) + mapNote(canvas, bands.nodes.grid, Part::Hash),
      lastFree);
  return {arrayEnd, hashEnd};
}

void drawCursors(Canvas& canvas, const Pane& pane) {
  if (pane.state.lastFree && !pane.state.nodes.empty()) drawLastFree(canvas, pane);
  if (showsHint(canvas, pane.state) && !pane.state.array.empty()) drawHint(canvas, pane);
}

}  // namespace moonscope::scene
