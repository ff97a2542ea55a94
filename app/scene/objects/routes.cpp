#include "app/scene/objects/routes.h"

#include <map>

#include "app/scene/kit/geometry.h"

namespace moonscope::scene::objects {
namespace {

// In ems.
constexpr float passagePitch = 0.4F;
constexpr float arrivalPitch = 0.62F;
constexpr float trackPitch = 0.42F;
constexpr float clearance = 0.7F;  // from a card, where there is room
constexpr float outerRoom = 0.7F;  // above and under a column
constexpr float firstTrack = 1.15F;
constexpr float turnRadius = 1.1F;

// Where a route crosses a column or arrives at it.
struct Waypoint {
  std::size_t column = 0;
  float y = 0;
};

struct Route {
  std::vector<Waypoint> waypoints;  // the last is its arrival
  bool leftwards = false;           // so it arrives at the right side
  bool turns = false;               // back to its own column, in the gutter after it
  float bulge = 0;
};

// Waypoints that share a gap or a card's side, and so must keep apart.
struct Bundle {
  struct Strand {
    float* y;
    float order;
  };

  float top = 0;
  float bottom = 0;
  float pitch = 0;
  std::vector<Strand> strands;
};

void spreadOut(Bundle& bundle) {
  std::vector<Bundle::Strand>& strands = bundle.strands;
  std::ranges::stable_sort(strands, {}, [](const Bundle::Strand& strand) {
    return std::pair{*strand.y, strand.order};
  });
  const auto gaps = convert<float>(strands.size() - 1);
  const float pitch = std::min(bundle.pitch, (bundle.bottom - bundle.top) / std::max(gaps, 1.0F));
  std::vector<float> high;
  high.reserve(strands.size());
  for (const Bundle::Strand& strand : strands) high.push_back(*strand.y);
  std::vector<float> low = high;
  for (std::size_t index = 1; index < strands.size(); ++index) {
    const std::size_t mirrored = strands.size() - 1 - index;
    low[index] = std::max(low[index], low[index - 1] + pitch);
    high[mirrored] = std::min(high[mirrored], high[mirrored + 1] - pitch);
  }
  for (std::size_t index = 0; index < strands.size(); ++index) {
    const float before = convert<float>(index) * pitch;
    *strands[index].y = keptWithin((low[index] + high[index]) / 2, bundle.top + before,
                                   bundle.bottom - gaps * pitch + before);
  }
}

class Router {
 public:
  Router(std::span<const Wire> wires, std::vector<Lane> lanes, float right, float em)
      : wires_(wires), lanes_(std::move(lanes)), right_(right), em_(em), routes_(wires.size()) {
    for (Lane& lane : lanes_) gaps_.push_back(gapsOf(lane));
    for (std::size_t index = 0; index < wires.size(); ++index) chooseWay(index);
    for (std::vector<Bundle>& column : gaps_) {
      for (Bundle& gap : column) {
        if (!gap.strands.empty()) spreadOut(gap);
      }
    }
    spreadArrivals();
    for (std::size_t column = 0; column < lanes_.size(); ++column) nestTurns(column);
  }

  std::vector<Point> pointsOf(std::size_t index) const {
    const Wire& wire = wires_[index];
    const Route& route = routes_[index];
    const Rect& home = lanes_[wire.fromColumn].rect;
    std::vector<Point> points{
        wire.start, {route.leftwards && !route.turns ? home.left : home.right(), wire.start.y}};
    for (const Waypoint& waypoint : route.waypoints) {
      const Rect& column = lanes_[waypoint.column].rect;
      const bool arrives = &waypoint == &route.waypoints.back();
      const float near = route.leftwards ? column.right() : column.left;
      const float far = route.leftwards ? column.left : column.right();
      const float head = arrives ? ems::arrowHead * em_ * (route.leftwards ? 1.0F : -1.0F) : 0;
      const Point entry{near + head, waypoint.y};
      if (route.turns) {
        addTurn(points, entry, near + route.bulge);
      } else {
        addSwoop(points, entry);
      }
      points.push_back({arrives ? near : far, waypoint.y});
    }
    return points;
  }

 private:
  std::vector<Bundle> gapsOf(Lane& lane) const {
    std::ranges::sort(lane.obstacles, {}, &Rect::top);
    std::vector<Bundle> gaps;
    float top = lane.rect.top - outerRoom * em_;
    const auto addUpTo = [&](float bottom) {
      if (bottom - top < passagePitch * em_) return;
      const float margin = std::min(clearance * em_, (bottom - top) * 0.27F);
      gaps.push_back({top + margin, bottom - margin, passagePitch * em_});
    };
    for (const Rect& obstacle : lane.obstacles) {
      addUpTo(obstacle.top);
      top = std::max(top, obstacle.bottom());
    }
    addUpTo(std::max(lane.rect.bottom(), top) + outerRoom * em_);
    return gaps;
  }

  // In each column on its way, the gap that takes it least out of it.
  void chooseWay(std::size_t index) {
    constexpr float straightness = 0.3F;
    constexpr float crowding = 0.35F;  // ems of detour that are worth one neighbour less
    const Wire& wire = wires_[index];
    Route& route = routes_[index];
    route.leftwards = wire.toColumn <= wire.fromColumn;
    route.turns = wire.toColumn == wire.fromColumn;
    const auto [left, right] = std::minmax(wire.fromColumn, wire.toColumn);
    const std::size_t crossings = route.turns ? 0 : right - left - 1;
    route.waypoints.resize(crossings + 1, {wire.toColumn, wire.aim});
    float from = wire.start.y;
    for (std::size_t done = 0; done < crossings; ++done) {
      Waypoint& waypoint = route.waypoints[done];
      waypoint.column = route.leftwards ? wire.fromColumn - 1 - done : wire.fromColumn + 1 + done;
      const auto placeIn = [&](const Bundle& gap) {
        return keptWithin(done + 1 == crossings ? wire.aim : from, gap.top, gap.bottom);
      };
      Bundle& gap = *std::ranges::min_element(gaps_[waypoint.column], {}, [&](const Bundle& each) {
        const float y = placeIn(each);
        return std::abs(y - from) + (1 + straightness) * std::abs(y - wire.aim) +
               crowding * em_ * convert<float>(each.strands.size());
      });
      waypoint.y = placeIn(gap);
      gap.strands.push_back({&waypoint.y, from});
      from = waypoint.y;
    }
  }

  void spreadArrivals() {
    std::map<std::tuple<std::size_t, float, bool>, Bundle> sides;
    for (std::size_t index = 0; index < wires_.size(); ++index) {
      const Wire& wire = wires_[index];
      Route& route = routes_[index];
      Bundle& side = sides[{wire.toColumn, wire.top, route.leftwards}];
      side.top = wire.top;
      side.bottom = route.leftwards ? wire.rightBottom : wire.leftBottom;
      side.pitch = arrivalPitch * em_;
      const std::size_t count = route.waypoints.size();
      const float from = count > 1 ? route.waypoints[count - 2].y : wire.start.y;
      side.strands.push_back(
          {&route.waypoints.back().y, route.turns ? 1 / (from - wire.aim) : from});
    }
    for (auto& side : sides) spreadOut(side.second);
  }

  // A longer turn goes round the shorter ones that it passes.
  void nestTurns(std::size_t column) {
    struct Turn {
      Route* route;
      float top;
      float bottom;
      float track = 0;
    };
    std::vector<Turn> turns;
    for (std::size_t index = 0; index < wires_.size(); ++index) {
      if (!routes_[index].turns || wires_[index].fromColumn != column) continue;
      const float from = wires_[index].start.y;
      const float to = routes_[index].waypoints.front().y;
      turns.push_back({&routes_[index], std::min(from, to), std::max(from, to)});
    }
    std::ranges::stable_sort(turns, {}, [](const Turn& turn) { return turn.bottom - turn.top; });
    float tracks = 1;
    for (auto turn = turns.begin(); turn != turns.end(); ++turn) {
      for (auto inner = turns.begin(); inner != turn; ++inner) {
        if (inner->top <= turn->bottom && turn->top <= inner->bottom)
          turn->track = std::max(turn->track, inner->track + 1);
      }
      tracks = std::max(tracks, turn->track);
    }
    const float limit =
        column + 1 < lanes_.size() ? lanes_[column + 1].rect.left - clearance * em_ : right_;
    const float room = limit - lanes_[column].rect.right() - firstTrack * em_;
    const float pitch = keptWithin(room / tracks, 0, trackPitch * em_);
    for (const Turn& turn : turns) turn.route->bulge = firstTrack * em_ + turn.track * pitch;
  }

  static void addCurve(std::vector<Point>& points, Point leaving, Point arriving, Point end,
                       std::size_t stride) {
    const std::vector<Point> curve = curveThrough(points.back(), leaving, arriving, end);
    for (std::size_t index = stride; index < curve.size(); index += stride)
      points.push_back(curve[index]);
  }

  static void addSwoop(std::vector<Point>& points, Point end) {
    const Point start = points.back();
    const float middle = (start.x + end.x) / 2;
    addCurve(points, {middle, start.y}, {middle, end.y}, end, 1);
  }

  // Two quarters of an ellipse, with an upright stretch between them.
  void addTurn(std::vector<Point>& points, Point end, float outermost) const {
    constexpr float roundness = 0.55F;
    constexpr std::size_t stride = 4;
    const Point start = points.back();
    const float rise = std::clamp((end.y - start.y) / 2, -turnRadius * em_, turnRadius * em_);
    addCurve(points, {mix(start.x, outermost, roundness), start.y},
             {outermost, start.y + rise * (1 - roundness)}, {outermost, start.y + rise}, stride);
    points.push_back({outermost, end.y - rise});
    addCurve(points, {outermost, end.y - rise * (1 - roundness)},
             {mix(end.x, outermost, roundness), end.y}, end, stride);
  }

  std::span<const Wire> wires_;
  std::vector<Lane> lanes_;
  float right_;
  float em_;
  std::vector<Route> routes_;
  std::vector<std::vector<Bundle>> gaps_;  // by column
};

}  // namespace

std::vector<std::vector<Point>> routesOf(std::span<const Wire> wires, std::vector<Lane> lanes,
                                         float right, float em) {
  const Router router{wires, std::move(lanes), right, em};
  std::vector<std::vector<Point>> routes;
  routes.reserve(wires.size());
  for (std::size_t index = 0; index < wires.size(); ++index)
    routes.push_back(router.pointsOf(index));
  return routes;
}

}  // namespace moonscope::scene::objects
