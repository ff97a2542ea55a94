#include "app/scene/table/layout.h"

#include <array>
#include <limits>

#include "app/scene/kit/canvas.h"

namespace moonscope::scene {
namespace {

// Lengths are in units of spacing.
constexpr float headingHeight = 30;
constexpr float laneHeight = 40;
constexpr float lowestHeader = 36;
constexpr float highestHeader = 48;
constexpr float widestBandGap = 22;
constexpr float mostLaneWidening = 12;
constexpr float gapBetweenParts = 30;
constexpr float lowestBoard = 124;
constexpr float highestBoard = 176;
constexpr float lowestCensus = 255;
constexpr float highestCensus = 350;
constexpr float boardFrame = 43.1F;  // its heading and margins
constexpr float widthForHandBeside = 560;
constexpr float widthForPartsAbreast = 680;
constexpr float largestCellScale = 2.6F;
constexpr float legibleCellScale = 0.75F;

// In lines of the least text.
constexpr float metatablesShare = 0.34F;  // of the height
constexpr float linesOfWholeCard = 4.2F;
constexpr std::array<float, 4> leastBoardLines{2, 7.6F, 3.8F, 3};  // by Emphasis

bool isArray(const Band& band) { return band.grid.form == CellForm::Slot; }

// Without a lane, the hand's pointer still has to come down on a tall node.
float laneHeightOf(const Band& band) {
  const float clearance = band.grid.form == CellForm::TallNode ? 12 : 5;
  return (band.hasLane ? laneHeight : clearance) * band.grid.unit;
}

float heightAboveCells(const Band& band) {
  return headingHeight * band.grid.unit + band.slack + band.grid.above() +
         (isArray(band) && band.hasLane ? 0 : laneHeightOf(band));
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

enum class Lanes : std::uint8_t { None, HashOnly, Both };
enum class Parting : std::uint8_t { Stacked, Abreast };

struct Arrangement {
  CellForm nodes = CellForm::WideNode;
  Lanes lanes = Lanes::None;
  Parting parting = Parting::Stacked;
};

// From the most generous to the most frugal.
constexpr std::array<Arrangement, 10> arrangements{{
    {CellForm::TallNode, Lanes::Both, Parting::Abreast},
    {CellForm::TallNode, Lanes::Both},
    {CellForm::TallNode, Lanes::HashOnly},
    {CellForm::TallNode, Lanes::None},
    {CellForm::TaggedNode, Lanes::Both, Parting::Abreast},
    {CellForm::TaggedNode, Lanes::Both},
    {CellForm::TaggedNode, Lanes::HashOnly},
    {CellForm::TaggedNode, Lanes::None},
    {CellForm::WideNode, Lanes::Both},
    {CellForm::WideNode, Lanes::HashOnly},
}};
constexpr std::array<Arrangement, 2> censusArrangements{{{}, {.parting = Parting::Abreast}}};

struct BandPlan {
  Band at(float scale) const {
    Band sized = band;
    sized.grid = arranged(band.grid, band.width, keptWithin(scale, floor, ceiling));
    return sized;
  }
  float heightAt(float scale) const { return band.shown ? at(scale).height() : 0; }
  float legibleScale() const {
    return std::max(legibleCellScale * band.grid.unit, band.grid.leastFullScale());
  }

  Band band;
  float ceiling = 0;
  float floor = 0;
};

std::uint32_t slotsShown(const TableState& state) {
  return std::max(state.array.size(), state.old.array.size());
}

bool isCrowded(const TableState& state) {
  return state.nodes.size() > fewPlaces || state.array.size() > 2 * fewPlaces;
}

// Spare height first goes to the links under each row of nodes. Returns what that took.
float widenLanes(Grid& grid, float spare) {
  const bool routed = grid.form == CellForm::WideNode || grid.form == CellForm::TaggedNode;
  if (!routed || grid.count == 0 || grid.detail() == CellDetail::Map) return 0;
  const auto lanes = convert<float>(grid.rows());
  grid.widening = std::min(spare / lanes, mostLaneWidening * grid.scale);
  grid.pitch.y += grid.widening;
  return grid.widening * lanes;
}

// The three bands in one arrangement, at first no smaller than is legible.
class Sketch {
 public:
  Sketch(const TableState& state, const Rect& area, const View& view, Arrangement how)
      : area_(area), unit_(spacingOf(view)), how_(how) {
    const std::uint32_t slots = slotsShown(state);
    const std::uint32_t nodes = state.nodes.size();
    const std::uint32_t oldNodes = state.old.nodes.size();
    const bool hashShown = nodes + oldNodes > 0 || slots == 0;
    const auto plan = [&](CellForm form, std::uint32_t count, bool hasLane, bool shown,
                          float ceiling) {
      const Grid grid{form, count, unit_, view.leastText};
      BandPlan made{{grid, hasLane, shown, area.left, std::max(area.width, 1.0F)}, ceiling * unit_};
      made.floor = made.legibleScale();
      return made;
    };
    // No key is held over the array during a resize.
    const bool arrayLane = how.lanes == Lanes::Both && !state.isResizing();
    plans_ = {
        plan(CellForm::Slot, slots, arrayLane, slots > 0, hashShown ? 1.8F : largestCellScale),
        plan(CellForm::WideNode, oldNodes, false, oldNodes > 0, 1.3F),
        plan(nodes > 0 ? how.nodes : CellForm::WideNode, nodes, how.lanes != Lanes::None, hashShown,
             how.nodes == CellForm::TallNode ? 2 : 1.5F)};
    if (how.parting == Parting::Abreast) setAbreast();
  }

  CellForm nodeForm() const { return plans_[2].band.grid.form; }

  // Infinite if the arrangement does not suit the table or the width.
  float leastHeight() const {
    const bool formKept = plans_[2].at(0).grid.form == nodeForm();
    const bool inRows = std::ranges::any_of(
        plans_, [](const BandPlan& plan) { return plan.at(0).grid.rows() > 1; });
    const bool bothParts = plans_[0].band.shown && plans_[2].band.grid.count > 0;
    const bool suits = formKept && (how_.parting == Parting::Stacked || (bothParts && !inRows));
    return suits ? heightAt(0) : std::numeric_limits<float>::infinity();
  }

  // A small part stays legible beside a huge one: each is sure of a share of the spare height.
  void allowSpecks() {
    for (BandPlan& plan : plans_) plan.floor = 0;
    const float speck = 0.0001F * unit_;
    const float share = (area_.height - heightAt(speck)) * (plans_[1].band.shown ? 0.28F : 0.4F);
    for (BandPlan& plan : plans_) {
      plan.floor = largestScale(plan.legibleScale(), plan.heightAt(speck) + share,
                                [&](float scale) { return plan.heightAt(scale); });
    }
  }

  // As large as they can be, and in the middle of what room is left.
  Bands bands() const {
    const float scale = largestScale(largestCellScale * unit_, area_.height,
                                     [this](float each) { return heightAt(each); });
    Bands bands{plans_[0].at(scale), plans_[1].at(scale), plans_[2].at(scale)};
    if (how_.parting == Parting::Stacked) {
      stack({&bands.array, &bands.oldNodes, &bands.nodes});
      return bands;
    }
    stack({&bands.oldNodes, &bands.nodes});
    stack({&bands.array});
    if (bands.oldNodes.shown) return bands;
    // Slots and nodes start level.
    Band& array = bands.array;
    const float drop = keptWithin(bands.nodes.grid.origin.y - array.grid.origin.y, -array.slack,
                                  area_.height - array.height());
    array.slack += drop;
    array.grid.origin.y += drop;
    return bands;
  }

 private:
  void setAbreast() {
    const auto slots = convert<float>(plans_[0].band.grid.count);
    const auto nodes =
        convert<float>(std::max(plans_[1].band.grid.count, plans_[2].band.grid.count));
    const float share = std::clamp(slots / std::max(slots + 1.6F * nodes, 1.0F), 0.34F, 0.62F);
    const float room = std::max(area_.width - gapBetweenParts * unit_, 1.0F);
    plans_[0].band.width = room * share;
    for (Band* band : {&plans_[1].band, &plans_[2].band}) {
      band->width = room * (1 - share);
      band->left = area_.right() - band->width;
    }
  }

  float heightAt(float scale) const {
    const float array = plans_[0].heightAt(scale);
    const float hash = plans_[1].heightAt(scale) + plans_[2].heightAt(scale);
    return how_.parting == Parting::Abreast ? std::max(array, hash) : array + hash;
  }

  void stack(std::initializer_list<Band*> bands) const {
    float spare = area_.height;
    for (const Band* band : bands) spare -= band->shown ? band->height() : 0;
    const auto shown = std::ranges::count(bands, true, &Band::shown);
    const float share = std::max(spare, 0.0F) / std::max(convert<float>(shown), 1.0F);
    float top = area_.top;
    for (Band* band : bands) {
      Grid& grid = band->grid;
      const float each = share - widenLanes(grid, share);
      if (grid.count > 0) band->slack = std::max(each - widestBandGap * unit_, 0.0F) / 2;
      grid.origin = {band->left + (band->width + grid.indent - grid.bounds().width) / 2,
                     top + heightAboveCells(*band)};
      if (band->shown) top += band->height() - band->slack + each;
    }
  }

  Rect area_;
  float unit_;
  Arrangement how_;
  std::array<BandPlan, 3> plans_;
};

bool holdsHandBeside(const Rect& area, const View& view) {
  return area.width >= widthForHandBeside * spacingOf(view);
}

// The first in which everything is legible within the area.
std::optional<Sketch> legibleSketch(const TableState& state, const Rect& area, Emphasis emphasis,
                                    const View& view) {
  const auto fitting = [&](Arrangement how) {
    const Sketch sketch{state, area, view, how};
    return sketch.leastHeight() <= area.height + 0.01F ? std::optional{sketch} : std::nullopt;
  };
  if (emphasis == Emphasis::Census) {
    for (const Arrangement how : censusArrangements) {
      if (auto sketch = fitting(how)) return sketch;
    }
    return std::nullopt;
  }
  const bool wide =
      area.width >= widthForPartsAbreast * spacingOf(view) && view.width > 1.5F * view.height;
  for (const Arrangement how : arrangements) {
    if (isCrowded(state) && (how.nodes != CellForm::WideNode || holdsHandBeside(area, view)))
      continue;
    if (how.parting == Parting::Abreast && !wide) continue;
    if (how.lanes == Lanes::None && !holdsHandBeside(area, view)) continue;
    if (auto sketch = fitting(how)) return sketch;
  }
  return fitting({});
}

float wantedBoard(const View& view, const TableState* state, Emphasis emphasis) {
  const float unit = spacingOf(view);
  if (emphasis == Emphasis::Census)
    return keptWithin(view.height * 0.52F, lowestCensus * unit, highestCensus * unit);
  const float lowest = std::max(lowestBoard * unit,
                                boardFrame * unit + linesOfWholeCard * lineHeight * view.leastText);
  if (state != nullptr && (isCrowded(*state) || !state->old.nodes.empty())) return lowest;
  return keptWithin(view.height * (view.width > 1.5F * view.height ? 0.23F : 0.27F), lowest,
                    highestBoard * unit);
}

// Where type cannot shrink, the most that a board can take of an area that it shares with a table.
float roomForBoard(const TableState& state, const Rect& area, Emphasis emphasis, const View& view) {
  const float unit = spacingOf(view);
  const float lines = leastBoardLines.at(ordinal(emphasis));
  const float least = boardFrame * unit + lines * lineHeight * view.leastText;
  const float wanted = wantedBoard(view, &state, emphasis);
  const auto leaving = [&](float board) {
    return legibleSketch(state, {area.left, area.top, area.width, area.height - board}, emphasis,
                         view);
  };
  const std::optional<Sketch> sketch = leaving(least);
  if (!sketch && emphasis == Emphasis::Census) return view.height;
  if (!sketch)
    return emphasis == Emphasis::Length || state.places() > mostReadablePlaces ? least : 0;
  // A lane is not worth a line of the board.
  const std::optional<Sketch> modest = leaving(wanted);
  if (modest && modest->nodeForm() == sketch->nodeForm()) return wanted;
  return std::min(wanted, area.height - sketch->leastHeight());
}

}  // namespace

float Band::headingY() const { return grid.origin.y - heightAboveCells(*this) + 16 * grid.unit; }

float Band::handY() const {
  if (!hasLane) return headingY() - grid.unit;
  if (isArray(*this)) return grid.bounds().bottom() + 25 * grid.unit;
  return grid.origin.y - grid.above() - 23 * grid.unit;
}

float Band::height() const {
  return headingHeight * grid.unit + slack + laneHeightOf(*this) + grid.above() +
         grid.bounds().height + grid.below();
}

Rect Regions::column(std::size_t index, std::size_t count) const {
  const float pitch = (viewport.width - margin / 2) / convert<float>(count);
  return {margin + pitch * convert<float>(index), viewport.top, pitch - 1.5F * margin,
          viewport.height - margin / 6};
}

Regions regionsOf(const View& view, std::span<const TableState* const> states, Emphasis emphasis) {
  const float unit = spacingOf(view);
  const float header = keptWithin(0.095F * view.height, lowestHeader * unit, highestHeader * unit);
  Regions regions{{0, 0, view.width, header},
                  {0, header, view.width, view.height - header},
                  {0, view.height, view.width, 0},
                  std::min(viewMargin * unit, 0.028F * view.width)};
  if (!view.board) return regions;
  float board = wantedBoard(view, states.front(), emphasis);
  if (emphasis == Emphasis::Metatables) {
    board = std::max(metatablesShare * view.height,
                     boardFrame * unit + leastBoardLines.back() * lineHeight * view.leastText);
  } else if (view.leastText > 0) {
    board = regions.viewport.height;
    for (std::size_t index = 0; index < states.size(); ++index) {
      board = std::min(
          board,
          states[index] == nullptr
              ? wantedBoard(view, nullptr, emphasis)
              : roomForBoard(*states[index], regions.column(index, states.size()), emphasis, view));
    }
  }
  regions.board = regions.viewport.cutBottom(board);
  return regions;
}

Bands bandsOf(const TableState& state, const Rect& area, Emphasis emphasis, const View& view) {
  std::optional<Sketch> sketch = legibleSketch(state, area, emphasis, view);
  if (!sketch) {
    // Where the lanes' height decides whether cells can be read, the hand goes beside the heading.
    const bool readable = std::max(slotsShown(state), state.nodes.size()) <= mostReadablePlaces;
    const bool beside = readable && (holdsHandBeside(area, view) || view.leastText > 0);
    sketch.emplace(
        state, area, view,
        Arrangement{.lanes = beside || emphasis == Emphasis::Census ? Lanes::None : Lanes::Both});
    sketch->allowSpecks();
  }
  Bands bands = sketch->bands();
  const Camera& camera = view.camera;
  for (Band* band : {&bands.array, &bands.oldNodes, &bands.nodes}) {
    band->grid = band->grid.seenThrough(camera);
    band->left = band->left * camera.zoom + camera.pan.x;
    band->width *= camera.zoom;
  }
  return bands;
}

}  // namespace moonscope::scene
