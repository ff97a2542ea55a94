// The arrows from node to next node. They run under or between the cells, clear of all text.
#include "app/scene/table/pane.h"

namespace moonscope::scene {
namespace {

// In a larger part, arrows would be a thicket, and only the chain being walked has them.
constexpr std::uint32_t mostNodesFullyLinked = 64;
constexpr float leastTrackPitch = 2.5F;  // in units; links that run closer look like one

enum class Weight : std::uint8_t { Faint, Strong };

// A link's stretch of the lane under a row, or of the channel before a column. Its ends count in
// half cells, so that the gaps are even and the cells odd.
struct Stretch {
  Stretch(std::uint32_t inGap, std::uint32_t from, std::uint32_t to)
      : gap(inGap), low(std::min(from, to)), high(std::max(from, to)) {}

  std::uint32_t gap;
  std::uint32_t low;
  std::uint32_t high;
  std::uint32_t track = 0;   // from 1, counted from the cell that the link leaves or enters
  std::uint32_t tracks = 0;  // that its gap needs

  float offsetIn(float width) const {
    return width * convert<float>(track) / convert<float>(tracks + 1);
  }
};

struct Route {
  NodeIndex from;
  NodeIndex to;
  Weight weight = Weight::Strong;
  std::optional<Stretch> lane;  // neither for an arc, or for a link straight to the next cell
  std::optional<Stretch> channel;
  bool joins = false;  // during an eviction, two links lead to one node for a step
};

std::vector<Point> arcBelow(const Grid& grid, const Rect& from, const Rect& to, bool joins) {
  const Point start = within(from, to.left > from.left ? 0.76F : 0.24F, 1.03F);
  const Point tip = within(to, joins ? 0.37F : 0.5F, 1.02F);
  const Point end = tip + Point{0, 9 * grid.labelScale()};
  const float span = std::min(std::abs(end.x - start.x) / (grid.pitch.x * 6), 1.0F);
  const Point drop{0, (16 + 20 * span) * grid.labelScale()};
  std::vector<Point> points = curveThrough(start, start + drop, end + drop, end);
  points.push_back(tip);
  return points;
}

Route routeOf(const Grid& grid, NodeIndex from, NodeIndex to, Weight weight) {
  const std::uint32_t row = from.value / grid.columns;
  const std::uint32_t column = to.value % grid.columns;
  if (grid.form == CellForm::TallNode || (to.value == from.value + 1 && column != 0))
    return {from, to, weight};
  return {from, to, weight, Stretch{row, 2 * (from.value % grid.columns) + 1, 2 * column},
          Stretch{column, 2 * (row + 1), 2 * (to.value / grid.columns) + 1}};
}

// Stretches that meet get different tracks. Short ones lie inside long ones, which saves crossings.
void assignTracks(std::vector<Route>& routes, std::optional<Stretch> Route::*member) {
  std::vector<Stretch*> stretches;
  for (Route& route : routes) {
    if (std::optional<Stretch>& stretch = route.*member) stretches.push_back(&*stretch);
  }
  std::ranges::stable_sort(stretches, {},
                           [](const Stretch* each) { return each->high - each->low; });
  for (Stretch* stretch : stretches) {
    std::uint32_t track = 1;
    const auto blocks = [&](const Stretch* other) {
      return other->gap == stretch->gap && other->track == track && other->low <= stretch->high &&
             stretch->low <= other->high;
    };
    while (std::ranges::any_of(stretches, blocks)) ++track;
    stretch->track = track;
    for (Stretch* other : stretches) {
      if (other->gap == stretch->gap) other->tracks = std::max(other->tracks, track);
    }
  }
}

float laneWidth(const Grid& grid, std::uint32_t row) {
  if (row + 1 == grid.rows()) return grid.below() + 4 * grid.scale;
  return grid.pitch.y - grid.cell.y - (grid.form == CellForm::TaggedNode ? grid.labelHeight() : 0);
}

float channelWidth(const Grid& grid) { return grid.pitch.x - grid.cell.x; }

bool isCramped(const Grid& grid, const Route& route) {
  const auto cramped = [&](const Stretch& stretch, float width) {
    return stretch.tracks > 1 &&
           width < leastTrackPitch * grid.unit * convert<float>(stretch.tracks + 1);
  };
  return route.lane && route.channel &&
         (cramped(*route.lane, laneWidth(grid, route.lane->gap)) ||
          cramped(*route.channel, channelWidth(grid)));
}

std::vector<Point> pointsOf(const Grid& grid, const Route& route) {
  const Rect source = grid.cellAt(route.from.value);
  const Rect target = grid.cellAt(route.to.value);
  if (grid.form == CellForm::TallNode) return arcBelow(grid, source, target, route.joins);
  const Point tip = route.joins ? within(target, 0, 0.78F) : wayInto(grid, target, 0).back();
  if (!route.lane || !route.channel) return {{source.right(), tip.y}, tip};
  const Point start = within(source, 0.16F, 1);
  const Point turn{target.left - route.channel->offsetIn(channelWidth(grid)),
                   start.y + route.lane->offsetIn(laneWidth(grid, route.lane->gap))};
  return withRoundCorners({start, {start.x, turn.y}, turn, {turn.x, tip.y}, tip}, 5 * grid.scale);
}

// The chain that the step is on, in the order of the nodes.
std::vector<NodeIndex> walkedNodes(const Pane& pane) {
  if (pane.activity == nullptr || !pane.activity->position) return {};
  const Activity& activity = *pane.activity;
  const NodeIndex head =
      activity.collision ? activity.collision->occupantHome : activity.position->node;
  std::vector<NodeIndex> walked = chainFrom(pane.state, head, mostNodesFullyLinked);
  if (pane.state.has(Place::at(activity.freeNode))) walked.push_back(activity.freeNode);
  std::sort(walked.begin(), walked.end());
  walked.erase(std::unique(walked.begin(), walked.end()), walked.end());
  return walked;
}

std::vector<Route> routesFrom(const Pane& pane, std::span<const NodeIndex> nodes,
                              std::span<const NodeIndex> strong) {
  std::vector<Route> routes;
  for (const NodeIndex node : nodes) {
    const NodeIndex next = pane.state[node].next;
    if (!next) continue;
    const Weight weight = std::ranges::count(strong, node) > 0 ? Weight::Strong : Weight::Faint;
    const bool joins = std::ranges::count(routes, next, &Route::to) > 0;
    routes.emplace_back(routeOf(pane.bands.nodes.grid, node, next, weight)).joins = joins;
  }
  assignTracks(routes, &Route::lane);
  assignTracks(routes, &Route::channel);
  return routes;
}

// Every link if all can be told apart. Otherwise those of the chain being walked that can.
std::vector<Route> routesShown(const Pane& pane) {
  const Grid& grid = pane.bands.nodes.grid;
  const std::vector<NodeIndex> walked = walkedNodes(pane);
  const auto cramped = [&](const Route& route) { return isCramped(grid, route); };
  if (grid.count <= mostNodesFullyLinked) {
    std::vector<NodeIndex> nodes(grid.count);
    for (std::uint32_t index = 0; index < grid.count; ++index) nodes[index] = NodeIndex{index};
    const bool few = grid.count <= fewPlaces;
    std::vector<Route> routes = routesFrom(pane, nodes, few ? nodes : walked);
    if (few || std::ranges::none_of(routes, cramped)) return routes;
  }
  std::vector<Route> routes = routesFrom(pane, walked, walked);
  std::erase_if(routes, cramped);
  return routes;
}

void drawLink(Canvas& canvas, const Pane& pane, const Route& route) {
  const Grid& grid = pane.bands.nodes.grid;
  const NodeIndex node = route.from;
  const NodeIndex next = route.to;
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
  const bool strong = route.weight == Weight::Strong;
  const float scale = std::max(grid.labelScale(), leastMarkScale * canvas.spacing);
  canvas.arrow(pointsOf(grid, route),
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
  if (pane.state.nodes.empty() || pane.bands.nodes.grid.detail() == CellDetail::Map) return;
  for (const Route& route : routesShown(pane)) drawLink(canvas, pane, route);
}

}  // namespace moonscope::scene
