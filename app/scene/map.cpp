// A part from afar: tiles that show how full it is, with bars where chains are long.
// A tile that stands for many places is estimated from a sample, so its cost is bounded.
#include <bit>

#include "app/scene/pane.h"

namespace moonscope::scene {
namespace {

constexpr std::uint32_t samplesPerMap = 32768;
constexpr std::uint32_t longestMeasuredChain = 16;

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

struct Tally {
  std::uint32_t seen = 0;
  std::uint32_t live = 0;
  std::uint32_t emptied = 0;
  std::uint32_t chains = 0;
  std::uint32_t chained = 0;  // nodes in those chains
};

void countSlots(Tally& tally, const TableState& state, Run run) {
  for (std::uint32_t index = run.first; index < run.end; ++index) {
    const Parts& holder = index < state.array.size() ? state : state.old;
    tally.live += holder.array[index].value.isNil() ? 0 : 1;
  }
}

// One chain a run is measured. An old part's links lead to entries that have left.
void countNodes(Tally& tally, const Parts& parts, Run run, Age age) {
  NodeIndex home;
  for (std::uint32_t index = run.first; index < run.end; ++index) {
    const NodeState& node = parts.nodes[index];
    tally.live += node.isLive() ? 1 : 0;
    tally.emptied += node.isLive() || node.isFree() ? 0 : 1;
    if (node.isLive()) home = node.home;
  }
  if (!home || age == Age::Old) return;
  ++tally.chains;
  for (std::uint32_t length = 0; home && length < longestMeasuredChain; ++length) {
    home = parts[home].next;
    ++tally.chained;
  }
}

// Short runs, spread evenly down the tile and by the golden ratio across it, which no regular
// pattern of keys lines up with.
Tally sample(const Grid& grid, std::uint32_t corner, TileSize size, std::uint32_t budget,
             auto&& count) {
  const std::uint32_t length = std::min(size.across, 8U);
  const std::uint32_t runsAcross = size.across / length;
  const std::uint32_t rows = std::min(size.down, grid.rows() - corner / grid.columns);
  const std::uint32_t runs = std::clamp(budget / length, 1U, runsAcross * rows);
  Tally tally;
  for (std::uint32_t run = 0; run < runs; ++run) {
    const std::uint32_t golden =
        convert<std::uint32_t>((std::uint64_t{(run + 1) * 0x9e3779b9U} * runsAcross) >> 32U);
    const std::uint32_t across = runs == runsAcross * rows ? run % runsAcross : golden;
    const std::uint32_t first = corner + run * rows / runs * grid.columns + across * length;
    const Run cells{std::min(first, grid.count), std::min(first + length, grid.count)};
    tally.seen += cells.end - cells.first;
    count(tally, cells);
  }
  return tally;
}

// Always two boxes, so that a tile blends with itself from step to step.
void paintTile(Canvas& canvas, const Rect& rect, const Tally& tally, Color color) {
  const Theme& theme = canvas.theme;
  const float seen = convert<float>(std::max(tally.seen, 1U));
  const Color vacant = mix(theme.raised, theme.muted, 0.3F * convert<float>(tally.emptied) / seen);
  const float fullness = tally.live == 0 ? 0 : 0.15F + 0.7F * convert<float>(tally.live) / seen;
  canvas.add(Box{rect, 0, mix(vacant, color, fullness * (theme.isLight ? 0.6F : 0.8F))});
  const float chain = convert<float>(tally.chained) / convert<float>(std::max(tally.chains, 1U));
  const bool isLong = chain >= 3;
  const float length = isLong ? 0.18F * std::log2(chain) : 0;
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
  const std::uint32_t budget = std::bit_floor(std::max(samplesPerMap / tiles, largestExactTile));
  const auto count = [&](Tally& tally, Run run) {
    if (pane.blank) return;
    if (part == Part::Array) return countSlots(tally, pane.state, run);
    countNodes(tally, age == Age::Old ? pane.state.old : pane.state, run, age);
  };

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
      paintTile(canvas, rect, sample(grid, corner, size, budget, count),
                old ? canvas.theme.rehash : canvas.theme.accent);
      if (!old && size.across * size.down == 1)
        canvas.still.scene.targets.push_back({rect, pane.table, place});
    }
  }
}

}  // namespace moonscope::scene
