#include "app/scene/table/tags.h"

namespace moonscope::scene {
namespace {

constexpr float tagGap = 0.45F;  // in ems
constexpr float usualTagSize = 14.5F;
constexpr float leastTagSize = 9;

// `next` goes on from wherever the key is by then.
std::optional<Place> placeOfLoop(const Pane& pane) {
  const TableState& state = pane.state;
  if (pane.activity == nullptr || pane.activity->loopKey.isNil() ||
      pane.activity->isRehashing(state) || state.places() > mostReadablePlaces)
    return std::nullopt;
  for (std::uint32_t position = 0; position < state.places(); ++position) {
    if (state.keyAt(state.placeAt(position)) == pane.activity->loopKey)
      return state.placeAt(position);
  }
  return std::nullopt;
}

}  // namespace

std::vector<TaggedCell> taggedCells(const Canvas& canvas, const Pane& pane) {
  std::vector<TaggedCell> cells;
  const auto add = [&](CellId cell, SpriteId id, const std::string& words, Color color) {
    if (!pane.shows(cell)) return;
    const auto found = std::ranges::find(cells, cell, &TaggedCell::cell);
    TaggedCell& tagged = found != cells.end() ? *found : cells.emplace_back(TaggedCell{cell});
    tagged.tags.push_back(
        {id, words, tagPen(pane.bandOf(cell.place.part, cell.age).grid, Font::MonoBold, color)});
  };
  std::size_t position = 0;
  for (const auto& [name, place, age] : pane.pointers)
    add({place, age}, pane.id("variable", spriteId(name)), name,
        pointerColor(canvas.theme, position++));
  if (const std::optional<Place> place = placeOfLoop(pane))
    add({*place}, pane.id("loop"), canvas.text["scene.loop"], canvas.theme.text);
  return cells;
}

Pen tagPen(const Grid& grid, Font font, Color color) {
  const float size =
      grid.detail() == CellDetail::Map
          ? grid.indexSize()
          : std::max({usualTagSize * grid.labelScale(), leastTagSize * grid.unit, grid.leastText});
  return {font, size, color, Align::Left};
}

TagRow rowOf(const Canvas& canvas, std::vector<Tag> tags, Point centre) {
  const float size = tags.front().pen.size;
  float width = -tagGap * size;
  for (const Tag& tag : tags) width += canvas.widthOf(tag.words, tag.pen) + tagGap * size;
  return {std::move(tags), around(centre, width, size)};
}

Point spotOver(const Grid& grid, const Rect& node) {
  return {node.centre().x,
          node.top - grid.labelHeight() * (grid.form == CellForm::TallNode ? 1.5F : 0.52F)};
}

std::optional<TagRow> rowOverNode(const Canvas& canvas, const Pane& pane,
                                  const TaggedCell& tagged) {
  const auto [place, age] = tagged.cell;
  const Grid& grid = pane.bandOf(place.part, age).grid;
  Rect node = pane.rectOf(place, age);
  if (grid.form == CellForm::TallNode) return rowOf(canvas, tagged.tags, spotOver(grid, node));
  if (grid.form != CellForm::TaggedNode || grid.detail() != CellDetail::Full) return std::nullopt;
  // Arrows run between these nodes, so a row is no wider than its own.
  node.cutLeft(grid.gutter() * grid.scale * 0.7F);
  TagRow row = rowOf(canvas, tagged.tags, spotOver(grid, node));
  return row.rect.width <= node.width ? std::optional{std::move(row)} : std::nullopt;
}

void drawTagRow(Canvas& canvas, const TagRow& row, Layer layer) {
  Point at = within(row.rect, 0, 0.5F);
  for (const Tag& tag : row.tags) {
    canvas.begin(tag.id, layer, around(at));
    at.x += canvas.write(at, tag.words, tag.pen, row.rect.width + 1).width + tagGap * tag.pen.size;
  }
}

}  // namespace moonscope::scene
