// A part from afar: tiles that show how full it is, with bars where chains are long.
#include <algorithm>
#include <bit>

#include "app/scene/table/pane.h"

namespace moonscope::scene {
namespace {

// A larger tile of a full table would nearly always have a chain of three.
constexpr std::uint32_t largestSmallTile = 32;
constexpr std::uint32_t chainOfLongestBar = 16;

// In cells.
struct TileSize {
  std::uint32_t across = 1;
  std::uint32_t down = 1;
};

TileSize tileSizeOf(const Grid& grid, float unit) {
  // A row is a run of neighbours, so from very far, flat tiles keep more of the pattern.
  const bool far = grid.pitch.y < unit;
  const auto cellsFor = [&](float least, float pitch, std::uint32_t most) {
    return std::bit_ceil(convert<std::uint32_t>(
        keptWithin(std::ceil(least * unit / pitch), 1, convert<float>(most))));
  };
  return {cellsFor(far ? 42 : 20, grid.pitch.x, grid.columns),
          cellsFor(far || grid.pitch.y > 8 * unit ? 6 : 13, grid.pitch.y, grid.rows())};
}

// While an array shrinks, the slots beyond its new size are still those of the old one.
struct MapSource {
  void count(Tally& tally, Run run, Measuring measuring) const {
    own.count(tally, run.first, std::min(run.end, size), measuring);
    if (cutOff != nullptr) cutOff->count(tally, std::max(run.first, size), run.end, measuring);
  }

  const Occupancy& own;
  std::uint32_t size = 0;
  const Occupancy* cutOff = nullptr;
};

MapSource sourceOf(OccupancyCache& cache, const Pane& pane, Part part, Age age) {
  const TableState& state = pane.state;
  if (part == Part::Hash) {
    const Parts& parts = age == Age::Old ? state.old : state;
    return {cache.of(pane.table, part, age, parts), parts.nodes.size()};
  }
  const bool shrinks = state.old.array.size() > state.array.size();
  return {cache.of(pane.table, part, Age::Current, state), state.array.size(),
          shrinks ? &cache.of(pane.table, part, Age::Old, state.old) : nullptr};
}

// Its longest chain is 0 unless that deserves a bar.
Tally tallyOf(const MapSource& source, const Grid& grid, std::uint32_t corner, TileSize size) {
  const bool small = size.across * size.down <= largestSmallTile;
  const std::uint32_t across = std::min(size.across, grid.columns - corner % grid.columns);
  Tally tally;
  for (std::uint32_t row = 0, first = corner; row < size.down && first < grid.count;
       ++row, first += grid.columns) {
    source.count(tally, {first, std::min(first + across, grid.count)},
                 small ? Measuring::EveryChain : Measuring::UnusualChains);
  }
  const bool threeOnAverage = 3 * tally.inMidChain >= tally.live + tally.emptied;
  if (tally.longestChain < (small || threeOnAverage ? NodeBits::longChain : unusualChain))
    tally.longestChain = 0;
  return tally;
}

// Always two boxes, so that a tile blends with itself from step to step.
void paintTile(Canvas& canvas, const Rect& rect, const Tally& tally, Color color) {
  const Theme& theme = canvas.theme;
  const float seen = convert<float>(std::max(tally.places, 1U));
  const Color vacant = mix(theme.raised, theme.muted, 0.3F * convert<float>(tally.emptied) / seen);
  const float fullness = tally.live == 0 ? 0 : 0.3F + 0.55F * convert<float>(tally.live) / seen;
  canvas.add(Box{rect, 0, mix(vacant, color, fullness * (theme.isLight ? 0.6F : 0.8F))});
  const bool isLong = tally.longestChain > 0;
  const float length =
      isLong ? 0.18F * std::log2(convert<float>(std::min(tally.longestChain, chainOfLongestBar)))
             : 0;
  const Rect bar =
      around(centreOf(rect), rect.width * length, std::min(rect.height * 0.6F, 5 * canvas.unit));
  canvas.add(isLong ? Box{bar, 0, theme.relocation, {theme.panel, canvas.unit}} : Box{bar});
}

}  // namespace

std::uint32_t placesPerTile(const Grid& grid, float unit) {
  const TileSize size = tileSizeOf(grid, unit);
  return size.across * size.down;
}

void drawMap(Canvas& canvas, const Pane& pane, Part part, Age age) {
  const Grid& grid = pane.bandOf(part, age).grid;
  const TileSize size = tileSizeOf(grid, canvas.unit);
  Run rows = grid.rowsIn(pane.viewport);
  Run columns = grid.columnsIn(pane.viewport);
  if (rows.first >= rows.end || columns.first >= columns.end) return;
  rows.first -= rows.first % size.down;
  columns.first -= columns.first % size.across;
  const std::uint32_t tiles =
      ((rows.end - rows.first) / size.down + 1) * ((columns.end - columns.first) / size.across + 1);
  OccupancyCache once;
  const MapSource source =
      sourceOf(canvas.occupancies != nullptr ? *canvas.occupancies : once, pane, part, age);

  const SpriteId id = pane.id("map", part, age, grid.count, grid.columns, size.across, size.down,
                              rows.first, columns.first, columns.end);
  canvas.begin(id, Layer::Socket, grid.bounds()).shapes.reserve(2 * tiles);
  const float seam = canvas.unit;
  const float bottom = bottomOf(grid.bounds());
  for (std::uint32_t row = rows.first; row < rows.end; row += size.down) {
    for (std::uint32_t column = columns.first; column < columns.end; column += size.across) {
      const std::uint32_t corner = row * grid.columns + column;
      if (corner >= grid.count) break;
      Rect rect = grid.cellAt(corner);
      rect.width = grid.pitch.x * convert<float>(size.across) - seam;
      rect.height = std::max(grid.pitch.y * convert<float>(size.down) - seam, seam);
      rect.height = std::min(rect.height, std::max(bottom - rect.top, seam));
      const Place place =
          part == Part::Array ? Place::slot(corner + 1) : Place::at(NodeIndex{corner});
      const bool old = age == Age::Old || !pane.state.has(place);
      Tally tally = pane.blank ? Tally{} : tallyOf(source, grid, corner, size);
      // An old part's links lead to entries that have left.
      if (age == Age::Old) tally.longestChain = 0;
      paintTile(canvas, rect, tally, old ? canvas.theme.rehash : canvas.theme.accent);
      if (!old && size.across * size.down == 1)
        canvas.still.scene.targets.push_back({rect, pane.table, place});
    }
  }
}

}  // namespace moonscope::scene
