// The arrows from node to next node. They run under or between the cells, clear of all text.
#include "app/scene/table/pane.h"

namespace moonscope::scene {
namespace {

// In a larger part, arrows would be a thicket, and only the chain being walked has them.
constexpr std::uint32_t mostNodesFullyLinked = 64;

std::vector<Point> arcBelow(const Grid& grid, const Rect& from, const Rect& to) {
  const Point start = within(from, to.left > from.left ? 0.76F : 0.24F, 1.03F);
  const Point tip = within(to, 0.5F, 1.02F);
  const Point end = tip + Point{0, 9 * grid.labelScale()};
  const float span = std::min(std::abs(end.x - start.x) / (grid.pitch.x * 6), 1.0F);
  const Point drop{0, (16 + 20 * span) * grid.labelScale()};
  std::vector<Point> points = curveThrough(start, start + drop, end + drop, end);
  points.push_back(tip);
  return points;
}

std::vector<Point> routeBetween(const Grid& grid, NodeIndex from, NodeIndex to) {
  const Rect source = grid.cellAt(from.value);
  const Rect target = grid.cellAt(to.value);
  if (grid.form == CellForm::TallNode) return arcBelow(grid, source, target);
  if (to.value == from.value + 1 && to.value % grid.columns != 0) {
    return {within(source, 1, 0.5F), wayInto(grid, target, 0).back()};
  }
  // Three tracks to a lane, so that links which share one can be told apart.
  const float tags = grid.form == CellForm::TaggedNode ? grid.labelHeight() : 0;
  const float lane =
      (grid.pitch.y - grid.cell.y - tags) * (0.3F + 0.2F * convert<float>(from.value % 3));
  const Point start = within(source, 0.16F, 1);
  std::vector<Point> corners = wayInto(grid, target, start.y + lane);
  corners.insert(corners.begin(), {start, start + Point{0, lane}});
  return withRoundCorners(corners, 5 * grid.scale);
}

enum class Weight : std::uint8_t { Faint, Strong };

void drawLink(Canvas& canvas, const Pane& pane, NodeIndex node, Weight weight) {
  const Grid& grid = pane.bands.nodes.grid;
  const NodeIndex next = pane.state[node].next;
  if (!next) return;
  const Rect reach = united(grid.cellAt(node.value), grid.cellAt(next.value));
  if (!overlap(inflated(reach, grid.below()), pane.viewport)) return;
  // An arc swings over to its new target. A routed link would sweep across cells, and is redrawn.
  const bool arc = grid.form == CellForm::TallNode;
  const auto idAt = [&](NodeIndex from) {
    return pane.id("link", from.value, arc ? NodeIndex::none : next.value, grid.count,
                   grid.columns);
  };
  Sprite& sprite = canvas.begin(idAt(node), Layer::Link, reach);
  sprite.entrance = Entrance::Draw;
  const auto* relocate = pane.stepAs<event::Relocate>();
  if (arc && relocate != nullptr && relocate->to == node) sprite.source = idAt(relocate->from);
  const bool strong = weight == Weight::Strong;
  const float scale = std::max(grid.labelScale(), leastMarkScale * canvas.spacing);
  canvas.arrow(routeBetween(grid, node, next),
               {faded(canvas.theme.accent, strong ? 1 : 0.5F),
                (strong ? stroke_width::strong : stroke_width::faint) * scale},
               (arc ? 10 : 7.5F) * scale);
}

}  // namespace

std::vector<Point> wayInto(const Grid& grid, const Rect& cell, float y) {
  const float x = cell.left - (grid.pitch.x - grid.cell.x) / 2;
  const float middle = cell.centre().y;
  return {{x, y},
          {x, middle},
          {cell.left + (grid.form == CellForm::Slot ? 3.5F : 5) * grid.scale, middle}};
}

std::vector<Point> withRoundCorners(const std::vector<Point>& corners, float radius) {
  std::vector<Point> points{corners.front()};
  for (std::size_t index = 1; index + 1 < corners.size(); ++index) {
    const Point corner = corners[index];
    const auto towards = [&](Point other) {
      return mix(corner, other, std::min(radius / std::max(distance(corner, other), 0.01F), 0.3F));
    };
    const Point in = towards(corners[index - 1]);
    const Point out = towards(corners[index + 1]);
    points.insert(points.end(), {in, mix(mix(in, out, 0.5F), corner, 0.5F), out});
  }
  points.push_back(corners.back());
  return points;
}

void drawLinks(Canvas& canvas, const Pane& pane) {
  const Grid& grid = pane.bands.nodes.grid;
  if (grid.detail() == CellDetail::Map) return;
  std::vector<NodeIndex> walked;
  if (pane.activity != nullptr && pane.activity->position) {
    const Activity& activity = *pane.activity;
    const NodeIndex head =
        activity.collision ? activity.collision->occupantHome : activity.position->node;
    walked = chainFrom(pane.state, head, mostNodesFullyLinked);
    walked.push_back(activity.freeNode);
  }
  if (grid.count <= mostNodesFullyLinked) {
    for (std::uint32_t index = 0; index < grid.count; ++index) {
      const NodeIndex node{index};
      const bool strong =
          grid.count <= fewPlaces || std::ranges::find(walked, node) != walked.end();
      drawLink(canvas, pane, node, strong ? Weight::Strong : Weight::Faint);
    }
    return;
  }
  std::sort(walked.begin(), walked.end());
  walked.erase(std::unique(walked.begin(), walked.end()), walked.end());
  for (const NodeIndex node : walked) {
    if (node.value < grid.count) drawLink(canvas, pane, node, Weight::Strong);
  }
}

}  // namespace moonscope::scene
