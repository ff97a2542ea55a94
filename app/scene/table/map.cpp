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
  void count(TileCounts& counts, IndexRange range, Measuring measuring) const {
    own.count(counts, range.first, std::min(range.end, size), measuring);
    if (cutOff != nullptr) cutOff->count(counts, std::max(range.first, size), range.end, measuring);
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
TileCounts countsOf(const MapSource& source, const Grid& grid, std::uint32_t corner,
                    TileSize size) {
  const bool small = size.across * size.down <= largestSmallTile;
  const std::uint32_t across = std::min(size.across, grid.columns - corner % grid.columns);
  TileCounts counts;
  for (std::uint32_t row = 0, first = corner; row < size.down && first < grid.count;
       ++row, first += grid.columns) {
    source.count(counts, {first, std::min(first + across, grid.count)},
                 small ? Measuring::EveryChain : Measuring::UnusualChains);
  }
  const bool threeOnAverage = 3 * counts.inMidChain >= counts.live + counts.emptied;
  if (counts.longestChain < (small || threeOnAverage ? NodeBits::longChain : unusualChain))
    counts.longestChain = 0;
  return counts;
}

// Always two boxes, so that a tile blends with itself from step to step.
void paintTile(Canvas& canvas, const Rect& rect, const TileCounts& counts, Color color) {
  const Theme& theme = canvas.theme;
  const float seen = convert<float>(std::max(counts.places, 1U));
  const Color vacant = mix(theme.raised, theme.muted, 0.3F * convert<float>(counts.emptied) / seen);
  const float fullness = counts.live == 0 ? 0 : 0.3F + 0.55F * convert<float>(counts.live) / seen;
  canvas.add(Box{rect, 0, mix(vacant, color, fullness * (theme.isLight ? 0.6F : 0.8F))});
  const bool isLong = counts.longestChain > 0;
  const float length =
      isLong ? 0.18F * std::log2(convert<float>(std::min(counts.longestChain, chainOfLongestBar)))
             : 0;
  const Rect bar =
      around(rect.centre(), rect.width * length, std::min(rect.height * 0.6F, 5 * canvas.unit));
  canvas.add(isLong ? Box{bar, 0, theme.relocation, {theme.panel, canvas.unit}} : Box{bar});
}

}  // namespace

std::uint32_t placesPerTile(const Grid& grid, float unit) {
  const TileSize size = tileSizeOf(grid, unit);
  return size.across * size.down;
}

std::uint32_t rowsPerTile(const Grid& grid, float unit) { return tileSizeOf(grid, unit).down; }

void drawMap(Canvas& canvas, const Pane& pane, Part part, Age age) {
  const Grid& grid = pane.bandOf(part, age).grid;
  const TileSize size = tileSizeOf(grid, canvas.unit);
  IndexRange rows = grid.rowsIn(pane.viewport);
  IndexRange columns = grid.columnsIn(pane.viewport);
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
  const float bottom = grid.bounds().bottom();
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
      TileCounts counts = pane.blank ? TileCounts{} : countsOf(source, grid, corner, size);
      // An old part's links lead to entries that have left.
      if (age == Age::Old) counts.longestChain = 0;
      paintTile(canvas, rect, counts, old ? canvas.theme.rehash : canvas.theme.accent);
      if (!old && size.across * size.down == 1)
        canvas.still.scene.targets.push_back({rect, pane.table, place});
    }
  }
}

}  // namespace moonscope::scene
