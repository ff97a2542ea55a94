#include "app/scene/table/layout.h"

#include <array>

namespace moonscope::scene {
namespace {

constexpr float headingHeight = 30;
constexpr float laneHeight = 40;

float laneOf(const Band& band, float unit) { return (band.hasLane ? laneHeight : 6) * unit; }
bool isArray(const Band& band) { return band.grid.form == CellForm::Slot; }

float riseOf(const Band& band, float unit) {
  return headingHeight * unit + band.grid.above() +
         (isArray(band) && band.hasLane ? 0 : laneOf(band, unit));
}

// The largest scale at which `heightAt` is within `room`.
float largestScale(float ceiling, float room, auto&& heightAt) {
  if (heightAt(ceiling) <= room) return ceiling;
  float low = ceiling / 20000;
  for (float high = ceiling; high > low * 1.005F;) {
    const float middle = std::sqrt(low * high);
    (heightAt(middle) <= room ? low : high) = middle;
  }
  return low;
}

struct BandPlan {
  Band at(float scale, float width, float unit) const {
    return {arrange(form, count, width, keptWithin(scale, floor, ceiling), unit), hasLane};
  }

  CellForm form;
  std::uint32_t count;
  bool hasLane;
  float ceiling;
  bool shown = true;
  float floor = 0;
};

bool isCrowded(const TableState& state) {
  return state.nodes.size() > 16 || state.array.size() > 32;
}

using BandPlans = std::array<BandPlan, 3>;

BandPlans plansFor(const TableState& state, Emphasis emphasis, const Rect& area, float unit) {
  const bool roomy = emphasis == Emphasis::Table;
  const std::uint32_t slots = std::max(state.array.size(), state.old.array.size());
  const std::uint32_t nodes = state.nodes.size();
  const std::uint32_t oldNodes = state.old.nodes.size();
  // Where the lanes' height decides whether cells can be read, the hand goes beside the heading.
  const bool mayGoBeside = slots <= 256 && nodes <= 256 && area.width >= 560 * unit;
  const bool tight = mayGoBeside && (isCrowded(state) || oldNodes > 8);
  const bool squat = mayGoBeside && nodes > 0 && area.height < 365 * unit;
  const bool arrayLane = roomy && slots > 0 && !tight && !squat && !state.isResizing();
  const bool hashLane = roomy && !tight && !(squat && oldNodes > 0 && slots > 0);
  return {{
      {CellForm::Slot, slots, arrayLane, (nodes == 0 && roomy ? 1.6F : 1.15F) * unit},
      {CellForm::WideNode, oldNodes, false, 1.05F * unit, oldNodes > 0},
      {roomy ? CellForm::TallNode : CellForm::WideNode, nodes, hashLane, 1.3F * unit},
  }};
}

// The bands one below the other, as large as they can be.
Bands stacked(BandPlans plans, const Rect& area, float unit) {
  const float width = std::max(area.width, 1.0F);
  const auto heightOf = [&](const BandPlan& plan, float scale) {
    return plan.shown ? plan.at(scale, width, unit).height(unit) : 0;
  };
  const auto totalAt = [&](float scale) {
    return heightOf(plans[0], scale) + heightOf(plans[1], scale) + heightOf(plans[2], scale);
  };
  // A small part stays legible beside a huge one: each is sure of a share of the spare height.
  const float speck = 0.0001F * unit;
  const float share = (area.height - totalAt(speck)) * (plans[1].shown ? 0.28F : 0.4F);
  for (BandPlan& plan : plans) {
    plan.floor = largestScale(0.75F * unit, heightOf(plan, speck) + share,
                              [&](float scale) { return heightOf(plan, scale); });
  }
  const float scale = largestScale(1.6F * unit, area.height, totalAt);
  const float gap = keptWithin((area.height - totalAt(scale)) / 3, 0, 22 * unit);

  float top = area.top;
  const auto placed = [&](const BandPlan& plan) {
    Band band = plan.at(scale, width, unit);
    band.grid.origin = {area.left, top + riseOf(band, unit)};
    if (plan.shown) top += band.height(unit) + gap;
    return band;
  };
  return {placed(plans[0]), placed(plans[1]), placed(plans[2])};
}

}  // namespace

float Band::headingY(float unit) const { return grid.origin.y - riseOf(*this, unit) + 16 * unit; }

float Band::handY(float unit) const {
  if (!hasLane) return headingY(unit) - 3 * unit;
  if (isArray(*this)) return bottomOf(grid.bounds()) + 28 * unit;
  return grid.origin.y - grid.above() - 22 * unit;
}

float Band::height(float unit) const {
  return headingHeight * unit + laneOf(*this, unit) + grid.above() + grid.bounds().height +
         grid.below();
}

// Type grows with the view and with the user's scale, as far as a whole picture still fits.
float unitOf(const View& view) {
  const float fitting = std::sqrt(view.width * view.height) / 680;
  const float wanted = std::pow(fitting, 0.6F) * std::pow(view.scale, 0.4F);
  return std::max(0.05F,
                  std::min({wanted, view.width / 480, view.height / (view.board ? 490 : 340)}));
}

Regions regionsOf(const View& view, const TableState* state, Emphasis emphasis) {
  const float unit = unitOf(view);
  const bool crowded = state != nullptr && (isCrowded(*state) || !state->old.nodes.empty());
  float board = crowded
                    ? 124 * unit
                    : keptWithin(view.height * (view.width > 1.5F * view.height ? 0.23F : 0.27F),
                                 124 * unit, 176 * unit);
  if (emphasis == Emphasis::Census) board = keptWithin(view.height * 0.52F, 255 * unit, 350 * unit);
  if (!view.board) board = 0;
  const float header = 48 * unit;
  return {{0, 0, view.width, header},
          {0, header, view.width, view.height - header - board},
          {0, view.height - board, view.width, board},
          22 * unit};
}

Bands bandsOf(const TableState& state, const Rect& area, Emphasis emphasis, const View& view) {
  const float unit = unitOf(view);
  BandPlans plans = plansFor(state, emphasis, area, unit);
  Bands bands = stacked(plans, area, unit);
  // Tall nodes that had to give way leave height that wide ones can use.
  if (bands.nodes.grid.form != plans[2].form) {
    plans[2].form = bands.nodes.grid.form;
    bands = stacked(plans, area, unit);
  }
  for (Band* band : {&bands.array, &bands.oldNodes, &bands.nodes}) {
    band->grid = band->grid.seenThrough(view.camera);
  }
  return bands;
}

}  // namespace moonscope::scene
