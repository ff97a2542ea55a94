#include "app/scene/table/layout.h"

#include <array>

#include "app/scene/kit/canvas.h"

namespace moonscope::scene {
namespace {

constexpr float headingHeight = 30;
constexpr float laneHeight = 40;
constexpr float headerHeight = 48;
constexpr float widestBandGap = 22;
constexpr float lowestBoard = 124;
constexpr float highestBoard = 176;
constexpr float lowestCensus = 255;
constexpr float highestCensus = 350;
constexpr float widthForHandBeside = 560;
constexpr float heightForBothLanes = 365;
constexpr float largestCellScale = 1.6F;
constexpr float legibleCellScale = 0.75F;

float laneHeightOf(const Band& band, float unit) { return (band.hasLane ? laneHeight : 6) * unit; }
bool isArray(const Band& band) { return band.grid.form == CellForm::Slot; }

float heightAboveCells(const Band& band, float unit) {
  return headingHeight * unit + band.grid.above() +
         (isArray(band) && band.hasLane ? 0 : laneHeightOf(band, unit));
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
  bool hasLane = false;
  float ceiling;
  bool shown = true;
  float floor = 0;
};

bool isCrowded(const TableState& state) {
  return state.nodes.size() > fewPlaces || state.array.size() > 2 * fewPlaces;
}

using BandPlans = std::array<BandPlan, 3>;

enum class Lanes : std::uint8_t { None, HashOnly, Both };

// Where the lanes' height decides whether cells can be read, the hand goes beside the heading.
Lanes lanesFor(const TableState& state, std::uint32_t slots, const Rect& area, float unit) {
  const std::uint32_t nodes = state.nodes.size();
  const std::uint32_t oldNodes = state.old.nodes.size();
  if (std::max(slots, nodes) <= mostReadablePlaces && area.width >= widthForHandBeside * unit) {
    if (isCrowded(state) || oldNodes > fewPlaces / 2) return Lanes::None;
    if (nodes > 0 && area.height < heightForBothLanes * unit)
      return oldNodes > 0 && slots > 0 ? Lanes::None : Lanes::HashOnly;
  }
  return slots > 0 && !state.isResizing() ? Lanes::Both : Lanes::HashOnly;
}

BandPlans plansFor(const TableState& state, Emphasis emphasis, const Rect& area, float unit) {
  const std::uint32_t slots = std::max(state.array.size(), state.old.array.size());
  const bool census = emphasis == Emphasis::Census;
  const Lanes lanes = census ? Lanes::None : lanesFor(state, slots, area, unit);
  return {{
      {.form = CellForm::Slot,
       .count = slots,
       .hasLane = lanes == Lanes::Both,
       .ceiling = (state.nodes.empty() && !census ? largestCellScale : 1.15F) * unit},
      {.form = CellForm::WideNode,
       .count = state.old.nodes.size(),
       .ceiling = 1.05F * unit,
       .shown = !state.old.nodes.empty()},
      {.form = census ? CellForm::WideNode : CellForm::TallNode,
       .count = state.nodes.size(),
       .hasLane = lanes != Lanes::None,
       .ceiling = 1.3F * unit},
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
    plan.floor = largestScale(legibleCellScale * unit, heightOf(plan, speck) + share,
                              [&](float scale) { return heightOf(plan, scale); });
  }
  const float scale = largestScale(largestCellScale * unit, area.height, totalAt);
  const float gap = keptWithin((area.height - totalAt(scale)) / 3, 0, widestBandGap * unit);

  float top = area.top;
  const auto placed = [&](const BandPlan& plan) {
    Band band = plan.at(scale, width, unit);
    band.grid.origin = {area.left, top + heightAboveCells(band, unit)};
    if (plan.shown) top += band.height(unit) + gap;
    return band;
  };
  return {placed(plans[0]), placed(plans[1]), placed(plans[2])};
}

}  // namespace

float Band::headingY(float unit) const {
  return grid.origin.y - heightAboveCells(*this, unit) + 16 * unit;
}

float Band::handY(float unit) const {
  if (!hasLane) return headingY(unit) - 3 * unit;
  if (isArray(*this)) return grid.bounds().bottom() + 28 * unit;
  return grid.origin.y - grid.above() - 22 * unit;
}

float Band::height(float unit) const {
  return headingHeight * unit + laneHeightOf(*this, unit) + grid.above() + grid.bounds().height +
         grid.below();
}

Regions regionsOf(const View& view, const TableState* state, Emphasis emphasis) {
  const float unit = unitOf(view);
  const bool crowded = state != nullptr && (isCrowded(*state) || !state->old.nodes.empty());
  float board = crowded
                    ? lowestBoard * unit
                    : keptWithin(view.height * (view.width > 1.5F * view.height ? 0.23F : 0.27F),
                                 lowestBoard * unit, highestBoard * unit);
  if (emphasis == Emphasis::Census)
    board = keptWithin(view.height * 0.52F, lowestCensus * unit, highestCensus * unit);
  if (!view.board) board = 0;
  const float header = headerHeight * unit;
  return {{0, 0, view.width, header},
          {0, header, view.width, view.height - header - board},
          {0, view.height - board, view.width, board},
          viewMargin * unit};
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
