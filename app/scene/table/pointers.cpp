// What points into a table: lastfree, the length hint, and the names that stand over nodes.
#include "app/scene/table/tags.h"

namespace moonscope::scene {
namespace {

class PointerPainter {
 public:
  PointerPainter(Canvas& canvas, const Pane& pane) : canvas_(canvas), pane_(pane) {}

  std::vector<Rect> paint() {
    std::vector<TagRow> overTallNodes;
    for (const TaggedCell& tagged : taggedCells(canvas_, pane_)) {
      std::optional<TagRow> row = rowOverNode(canvas_, pane_, tagged);
      if (!row) continue;
      if (pane_.bands.nodes.grid.form == CellForm::TallNode) {
        overTallNodes.push_back(std::move(*row));
      } else {
        paintRow(*row);
      }
    }
    if (pane_.bands.nodes.grid.form == CellForm::TallNode) addLastFree(overTallNodes);
    spread(overTallNodes);
    for (const TagRow& row : overTallNodes) paintRow(row);
    return std::move(covered_);
  }

 private:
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
                    tagPen(grid, Font::Mono, canvas_.theme.relocation)});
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
    drawTagRow(canvas_, row, Layer::Mark);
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
  if (showsHint(canvas, pane) && !pane.state.array.empty()) drawHint(canvas, pane);
  return PointerPainter{canvas, pane}.paint();
}

}  // namespace moonscope::scene
