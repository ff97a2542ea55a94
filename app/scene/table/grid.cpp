#include "app/scene/table/grid.h"

#include <array>
#include <bit>

namespace moonscope::scene {
namespace {

// Scales, in units. Below the first, tall nodes turn wide; below the second, a row wraps.
constexpr float leastTallScale = 0.7F;
constexpr float leastOneRowScale = 0.85F;
constexpr float digitWidth = 7.5F;

struct CellDesign {
  Point cell;
  Point gap;
  float widest;      // cells stretch to this to fill a row
  float briefScale;  // in units: below it there is a map
  float fullScale;   // in units: below it small print is left out
};

CellDesign designOf(const Grid& grid) {
  switch (grid.form) {
    case CellForm::Slot:
      // Long lists tend to hold long numbers, and always have long indices.
      return {{54 + 1.4F * std::max(grid.gutter() - 39, 0.0F), 44}, {8, 25}, 108, 0.48F, 0.56F};
    case CellForm::TallNode:
      return {{84, 96}, {8, 0}, 128, 0, 0};
    default:
      return {{68 + grid.gutter(), 42},
              {grid.count > fewPlaces ? 12.0F : 16.0F, grid.count > fewPlaces ? 11.0F : 16.0F},
              150,
              0.32F,
              0.6F};
  }
}

IndexRange rangeIn(float low, float high, float start, float pitch, std::uint32_t count) {
  const auto indexAt = [&](float position) {
    return convert<std::uint32_t>(keptWithin((position - start) / pitch, 0, convert<float>(count)));
  };
  return {indexAt(low), indexAt(high + pitch)};
}

}  // namespace

Rect Grid::cellAt(std::uint32_t index) const {
  const std::uint32_t row = index / columns;
  return {origin.x + convert<float>(index % columns) * pitch.x,
          origin.y + convert<float>(row) * pitch.y, cell.x, cell.y};
}

Rect Grid::bounds() const {
  if (count == 0) return around(origin);
  return united(cellAt(0), cellAt(rows() * columns - 1));
}

CellDetail Grid::detail(float unit) const {
  const CellDesign design = designOf(*this);
  if (scale < design.briefScale * unit) return CellDetail::Map;
  return scale < design.fullScale * unit ? CellDetail::Brief : CellDetail::Full;
}

float Grid::above() const {
  constexpr std::array<float, 3> byForm{21, 44, 8};
  return count > 0 ? byForm.at(ordinal(form)) * scale : 0;
}

float Grid::below() const {
  if (count == 0 || form == CellForm::Slot) return 0;
  return (form == CellForm::TallNode && count > 1 ? 42 : 12) * scale;
}

float Grid::gutter() const {
  float width = 24;
  for (std::uint32_t rest = count; rest > 10; rest /= 10) width += digitWidth;
  return width;
}

IndexRange Grid::rowsIn(const Rect& area) const {
  return rangeIn(area.top, area.bottom() + above(), origin.y, pitch.y, rows());
}

IndexRange Grid::columnsIn(const Rect& area) const {
  return rangeIn(area.left, area.right(), origin.x, pitch.x, columns);
}

Grid Grid::seenThrough(const Camera& camera) const {
  return {form,
          count,
          columns,
          scale * camera.zoom,
          origin * camera.zoom + camera.pan,
          cell * camera.zoom,
          pitch * camera.zoom};
}

Grid arrange(CellForm form, std::uint32_t count, float width, float scale, float unit) {
  Grid grid{form, count};
  const CellDesign design = designOf(grid);
  // Without its small print a node shows its key larger, which takes more width.
  const float widening = form == CellForm::WideNode && count <= mostReadablePlaces
                             ? std::sqrt(design.fullScale * unit / scale)
                             : 1;
  const float narrowest = (design.cell.x + design.gap.x) * std::clamp(widening, 1.0F, 1.3F);
  const float inOneRow = width / (convert<float>(std::max(count, 1U)) * narrowest - design.gap.x);
  if (form == CellForm::TallNode && std::min(scale, inOneRow) < leastTallScale * unit) {
    return arrange(CellForm::WideNode, count, width, scale, unit);
  }
  if (form == CellForm::TallNode || inOneRow >= std::min(scale, leastOneRowScale * unit)) {
    grid.scale = std::min(scale, inOneRow);
    grid.columns = std::max(count, 1U);
  } else {
    // A power of two, so that keys which follow a pattern line up. A short list may fill out more.
    grid.scale = scale;
    const auto most =
        convert<std::uint32_t>(std::max((width / scale + design.gap.x) / narrowest, 1.0F));
    grid.columns = std::bit_floor(most);
    if (form == CellForm::Slot && count <= mostReadablePlaces && count > fewPlaces &&
        grid.columns * 3 / 2 <= most)
      grid.columns = grid.columns * 3 / 2;
    grid.columns = std::clamp(count, 1U, grid.columns);
  }
  const Point gap = design.gap * grid.scale;
  const float filling = (width + gap.x) / convert<float>(grid.columns) - gap.x;
  grid.cell = {grid.rows() > 1 ? filling : std::min(filling, design.widest * grid.scale),
               design.cell.y * grid.scale};
  grid.pitch = grid.cell + gap;
  return grid;
}

}  // namespace moonscope::scene
