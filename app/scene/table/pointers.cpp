// What points into a table: lastfree, the length hint, and the variables of the C source.
#include <map>

#include "app/scene/table/pane.h"

namespace moonscope::scene {
namespace {

struct Tag {
  SpriteId id;
  std::string words;
  Pen pen;
};

// The tags of one place, side by side.
struct TagRow {
  std::vector<Tag> tags;
  Rect rect;
};

using TagsByPlace = std::map<std::pair<Part, std::uint32_t>, std::vector<Tag>>;

constexpr float tagGap = 0.45F;  // in ems

TagRow rowOf(const Canvas& canvas, std::vector<Tag> tags, Point centre) {
  const float size = tags.front().pen.size;
  float width = -tagGap * size;
  for (const Tag& tag : tags) width += canvas.widthOf(tag.words, tag.pen) + tagGap * size;
  return {std::move(tags), around(centre, width, size)};
}

class PointerPainter {
 public:
  PointerPainter(Canvas& canvas, const Pane& pane) : canvas_(canvas), pane_(pane) {}

  std::vector<Rect> paint() {
    std::vector<TagRow> overTallNodes;
    for (auto& [key, tags] : tagsByPlace()) {
      const Place place{key.first, key.second};
      const Grid& grid = pane_.bandOf(place.part).grid;
      const Rect cell = pane_.rectOf(place);
      if (grid.form == CellForm::TallNode) {
        overTallNodes.push_back(rowOf(canvas_, std::move(tags), spotOver(grid, cell)));
      } else {
        paintWithinCell(place, std::move(tags));
      }
    }
    if (pane_.bands.nodes.grid.form == CellForm::TallNode) addLastFree(overTallNodes);
    spread(overTallNodes);
    for (const TagRow& row : overTallNodes) paintRow(row);
    return std::move(covered_);
  }

 private:
  Pen penFor(const Grid& grid, Font font, Color color) const {
    return {font, canvas_.legible(14.5F * grid.labelScale()), color, Align::Left};
  }

  static Point spotOver(const Grid& grid, const Rect& cell) {
    return {cell.centre().x,
            cell.top - grid.labelHeight() * (grid.form == CellForm::TallNode ? 1.5F : 0.52F)};
  }

  TagsByPlace tagsByPlace() const {
    TagsByPlace tags;
    std::size_t position = 0;
    for (const auto& [name, place, age] : pane_.pointers) {
      const Color color = pointerColor(canvas_.theme, position++);
      if (age == Age::Old || !pane_.state.has(place) || !overlap(pane_.rectOf(place), pane_.viewport)) continue;
      tags[{place.part, place.index}].push_back(
          {pane_.id("variable", spriteId(name)), name,
           penFor(pane_.bandOf(place.part).grid, Font::MonoBold, color)});
    }
    return tags;
  }

  // Arrows run between these cells, so a row is no wider than its own. A slot's index shares it.
  void paintWithinCell(Place place, std::vector<Tag> tags) {
    const Grid& grid = pane_.bandOf(place.part).grid;
    Rect cell = pane_.rectOf(place);
    if (grid.form == CellForm::WideNode || grid.detail() != CellDetail::Full)
      return paintDots(tags, cell);
    if (place.inArray()) {
      tags.insert(tags.begin(), {pane_.id("index", place.part, place.index, Age::Current),
                                 fmt::format("[{}]", place.index),
                                 penFor(grid, Font::Mono, canvas_.theme.muted)});
    } else {
      cell.cutLeft(grid.gutter() * grid.scale * 0.7F);
    }
    const auto row = [&] { return rowOf(canvas_, tags, spotOver(grid, cell)); };
    if (place.inArray() && row().rect.width > cell.width) tags.erase(tags.begin());
    std::vector<Tag> unnamed;
    while (!tags.empty() && row().rect.width > cell.width) {
      unnamed.push_back(std::move(tags.back()));
      tags.pop_back();
    }
    if (!tags.empty()) paintRow(row());
    paintDots(unnamed, cell);
  }

  // Without room for its name, a pointer is a dot of its colour on the cell's lower edge.
  void paintDots(const std::vector<Tag>& tags, const Rect& cell) {
    const float size = 9 * canvas_.spacing;
    Point centre = within(cell, 0.5F, 1) - Point{size * convert<float>(tags.size()) / 2, 0};
    for (const Tag& tag : tags) {
      canvas_.beginWith(tag.id, Layer::Heading,
                        {around(centre + Point{size / 2, 0}, size, size),
                         size / 2,
                         tag.pen.color,
                         {canvas_.theme.panel, canvas_.spacing}});
      centre.x += size;
    }
  }

  // Its name shows unless it would push another's off its node.
  void addLastFree(std::vector<TagRow>& rows) const {
    const Grid& grid = pane_.bands.nodes.grid;
    const NodeIndex lastFree = pane_.state.lastFree;
    if (!lastFree || std::ranges::count(pane_.pointers, "lastfree", &Pointer::name) > 0) return;
    const Rect cell = grid.cellAt(std::min(lastFree.value, grid.count - 1));
    if (!overlap(cell, pane_.viewport)) return;
    Point spot = spotOver(grid, cell);
    const auto shared = std::ranges::find_if(rows, [&](const TagRow& row) {
      return lastFree.value < grid.count && row.rect.contains(spot);
    });
    if (lastFree.value == grid.count) spot.x = cell.right();
    std::vector<Tag> tags = shared != rows.end() ? shared->tags : std::vector<Tag>{};
    tags.push_back({pane_.id("lastfree name", grid.count), "lastfree",
                    penFor(grid, Font::Mono, canvas_.theme.relocation)});
    TagRow row = rowOf(canvas_, std::move(tags), spot);
    if (shared != rows.end() && row.rect.width > grid.pitch.x) return;
    row.rect = keptInBand(row.rect);
    for (auto other = rows.begin(); other != rows.end(); ++other) {
      if (other != shared && overlap(inflated(other->rect, row.rect.height / 2), row.rect)) return;
    }
    if (shared != rows.end()) rows.erase(shared);
    rows.push_back(std::move(row));
  }

  Rect keptInBand(const Rect& rect) const {
    const Band& band = pane_.bands.nodes;
    const float overhang = 8 * canvas_.spacing;
    return rect.keptIn({band.left - overhang, rect.top, band.width + 2 * overhang, rect.height});
  }

  // Rows that are wider than their nodes move apart.
  void spread(std::vector<TagRow>& rows) const {
    std::ranges::sort(rows, {}, [](const TagRow& row) { return row.rect.centre().x; });
    for (std::size_t index = 0; index < rows.size(); ++index) {
      Rect& rect = rows[index].rect;
      if (index > 0) rect.left = std::max(rect.left, rows[index - 1].rect.right() + rect.height);
      rect = keptInBand(rect);
    }
    for (std::size_t index = rows.size(); index-- > 1;) {
      Rect& rect = rows[index - 1].rect;
      rect.left = std::min(rect.left, rows[index].rect.left - rect.height - rect.width);
    }
  }

  void paintRow(const TagRow& row) {
    Point at = within(row.rect, 0, 0.5F);
    for (const Tag& tag : row.tags) {
      canvas_.begin(tag.id, Layer::Mark, around(at));
      at.x +=
          canvas_.write(at, tag.words, tag.pen, row.rect.width + 1).width + tagGap * tag.pen.size;
    }
    covered_.push_back(row.rect);
  }

  Canvas& canvas_;
  const Pane& pane_;
  std::vector<Rect> covered_;
};

// It stands by the node's index, or past the last node.
void drawLastFree(Canvas& canvas, const Pane& pane) {
  const Grid& grid = pane.bands.nodes.grid;
  const std::uint32_t index = pane.state.lastFree.value;
  const bool pastEnd = index == grid.count;
  const Rect cell = grid.cellAt(pastEnd ? index - 1 : index);
  if (!overlap(cell, pane.viewport)) return;
  const float scale = std::max(grid.labelScale(), leastMarkScale * canvas.spacing);
  Point tip = cell.corner() + Point{std::min(9 * scale, cell.width / 2), 0};
  if (grid.form == CellForm::TallNode)
    tip =
        within(cell, 0.5F, 0) - Point{grid.labelHeight() * (index < 10 ? 0.65F : 0.9F), 6 * scale};
  if (pastEnd) tip.x = cell.right() + 2 * canvas.spacing;
  canvas.begin(pane.id("lastfree", grid.count), Layer::Mark, around(tip));
  canvas.pointDown(tip, 8.5F * scale, canvas.theme.relocation);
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
  canvas.pointDown(tip, 10 * std::max(grid.labelScale(), leastMarkScale * canvas.spacing),
                   canvas.theme.number);
}

}  // namespace

std::vector<Rect> drawPointers(Canvas& canvas, const Pane& pane) {
  if (pane.state.lastFree && !pane.state.nodes.empty()) drawLastFree(canvas, pane);
  if (showsHint(canvas, pane.state) && !pane.state.array.empty()) drawHint(canvas, pane);
  return PointerPainter{canvas, pane}.paint();
}

}  // namespace moonscope::scene
