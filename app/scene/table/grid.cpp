#include "app/scene/table/grid.h"

#include <bit>

#include "app/scene/kit/metrics.h"

namespace moonscope::scene {
namespace {

// Scales, in units, below which a row wraps.
constexpr float leastOneRowScale = 0.85F;
constexpr float leastLongRowScale = 1.3F;
constexpr float gainWorthWrapping = 1.35F;  // in size, for a short row between those scales
constexpr float rowIndexSize = 12.5F;

struct CellDesign {
  Point cell;
  Point gap;
  float widest;      // cells stretch to this to fill a row
  float briefScale;  // below it there is a map
  float fullScale;   // below it small print is left out
  float leastPitch;  // in pixels, of cells that have text
};

float digitsOf(std::uint32_t number) {
  float digits = 1;
  for (; number >= 10; number /= 10) ++digits;
  return digits;
}

CellDesign designOf(const Grid& grid) {
  const float least = grid.leastText;
  // In units, and no less than lets text of the least size stand where the design has `size`.
  const auto scale = [&](float units, float size) {
    return std::max(units * grid.unit, least / size);
  };
  switch (grid.form) {
    case CellForm::Slot: {
      // Long lists tend to hold long numbers, and always have long indices.
      const float digits = digitsOf(grid.count);
      return {{54 + 10.5F * std::max(digits - 3, 0.0F), 44},
              {8, 25},
              160,
              scale(0.48F, 34),
              scale(0.56F, 31),
              (std::max(digits, 2.0F) + 2.7F) * monoWidth * least};
    }
    case CellForm::TallNode:
      return {{72, 96}, {8, 0}, 215, 0, scale(0.8F, 20), 4.8F * least};
    default:
      return {{(least > 0 ? 56.0F : 68.0F) + grid.gutter(), 42},
              {grid.count > fewPlaces ? (least > 0 ? 10.0F : 12.0F) : 16.0F,
               grid.count > fewPlaces ? 11.0F : 16.0F},
              170,
              scale(0.32F, 31),
              scale(0.6F, 17),
              3.8F * least};
  }
}

float wrappingScale(const Grid& grid) {
  const float ample = leastLongRowScale * grid.unit;
  if (grid.count > fewPlaces / 2) return ample;
  return std::clamp(grid.scale / gainWorthWrapping, leastOneRowScale * grid.unit, ample);
}

// The longest index, and beside it the way that arrows take into the first column.
float indentOf(const Grid& grid) {
  if (grid.count == 0 || grid.detail() == CellDetail::Full) return 0;
  const float characters = digitsOf(grid.count) + (grid.form == CellForm::Slot ? 2.0F : 0.0F);
  return characters * monoWidth * grid.indexSize() + designOf(grid).gap.x * grid.scale +
         rowIndexGap * grid.unit;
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

CellDetail Grid::detail() const {
  if (form == CellForm::TallNode) return CellDetail::Full;
  const CellDesign design = designOf(*this);
  if (scale < design.briefScale) return CellDetail::Map;
  return scale < design.fullScale ? CellDetail::Brief : CellDetail::Full;
}

float Grid::leastFullScale() const { return designOf(*this).fullScale; }

float Grid::labelHeight() const {
  const float height = (form == CellForm::TaggedNode ? 18 : 21) * labelScale();
  const float least = 1.15F * leastText;
  return height < least && detail() == CellDetail::Full ? least : height;
}

float Grid::above() const {
  if (count == 0) return 0;
  if (form == CellForm::WideNode) return 8 * scale;
  return labelHeight() * (form == CellForm::TallNode ? 2.0F : 1.0F);
}

float Grid::below() const {
  if (count == 0) return 0;
  if (form == CellForm::Slot) return 3 * labelScale();
  return (form == CellForm::TallNode && count > 1 ? 38 : 12) * labelScale() + widening;
}

float Grid::indexSize() const { return std::max(rowIndexSize * unit, leastText); }

float Grid::gutter() const {
  return 24 + (digitsOf(std::max(count, 1U) - 1) - 1) * (leastText > 0 ? 10.5F : 7.5F);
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
          unit,
          leastText,
          columns,
          scale * camera.zoom,
          origin * camera.zoom + camera.pan,
          cell * camera.zoom,
          pitch * camera.zoom,
          widening * camera.zoom,
          indent * camera.zoom};
}

Grid arranged(Grid grid, float width, float scale) {
  const CellForm form = grid.form;
  const std::uint32_t count = grid.count;
  const CellDesign design = designOf(grid);
  grid.scale = scale;
  grid.indent = std::min(indentOf(grid), width / 2);
  width -= grid.indent;
  // Without its small print a node shows its key larger, which takes more width.
  const float stretch =
      form == CellForm::WideNode && count <= mostReadablePlaces && grid.leastText == 0
          ? std::sqrt(design.fullScale / scale)
          : 1;
  const float narrowest = (design.cell.x + design.gap.x) * std::clamp(stretch, 1.0F, 1.3F);
  const float leastPitch = scale < design.briefScale ? 0 : design.leastPitch;
  const auto abreast = convert<float>(std::max(count, 1U));
  const float inOneRow = abreast * leastPitch > width + design.gap.x * grid.unit
                             ? 0
                             : width / (abreast * narrowest - design.gap.x);
  if (form == CellForm::TallNode && std::min(scale, inOneRow) < design.fullScale) {
    grid.form = CellForm::WideNode;
    return arranged(grid, width, scale);
  }
  if (form == CellForm::TallNode ||
      inOneRow >= std::min(scale, std::max(wrappingScale(grid), design.fullScale))) {
    grid.scale = std::min(scale, inOneRow);
    grid.columns = std::max(count, 1U);
  } else {
    // A power of two, so that keys which follow a pattern line up. A short list may fill out more.
    const auto most = convert<std::uint32_t>(
        std::max((width + design.gap.x * scale) / std::max(narrowest * scale, leastPitch), 1.0F));
    grid.columns = std::bit_floor(most);
    if (form == CellForm::Slot && count <= mostReadablePlaces && count > fewPlaces &&
        grid.columns * 3 / 2 <= most)
      grid.columns = grid.columns * 3 / 2;
    grid.columns = std::clamp(count, 1U, grid.columns);
  }
  Point gap = design.gap * grid.scale;
  if (form == CellForm::Slot) gap.y = grid.labelHeight() + 4 * grid.scale;
  if (form == CellForm::TaggedNode) gap.y = grid.labelHeight() + 12 * grid.scale;
  const float filling = (width + gap.x) / convert<float>(grid.columns) - gap.x;
  grid.cell = {grid.rows() > 1 ? filling : std::min(filling, design.widest * grid.scale),
               design.cell.y * grid.scale};
  grid.pitch = grid.cell + gap;
  return grid;
}

}  // namespace moonscope::scene
