// Where the slots or nodes of one part are. Everything is arithmetic, so size costs nothing.
#pragma once

#include "app/scene/kit/geometry.h"
#include "app/scene/view.h"

namespace moonscope::scene {

enum class CellForm : std::uint8_t {
  Slot,        // its index above it
  TallNode,    // in a single row, with arcs below
  WideNode,    // in rows, with links running between them
  TaggedNode,  // the same, with room above it for the names of pointers
};

// A part of few places is set loosely. Beyond the most, no view has room to make them readable.
inline constexpr std::uint32_t fewPlaces = 16;
inline constexpr std::uint32_t mostReadablePlaces = 256;

inline constexpr float rowIndexGap = 4;

// How much of a cell shows at its present size.
enum class CellDetail : std::uint8_t { Map, Brief, Full };

// From `first` up to, but without, `end`.
struct IndexRange {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

struct Grid {
  std::uint32_t rows() const { return (count + columns - 1) / columns; }
  Rect cellAt(std::uint32_t index) const;
  Rect bounds() const;
  CellDetail detail() const;
  // Below it, small print is left out, or a tall node turns wide.
  float leastFullScale() const;

  // The room that its own labels and arrows take.
  // Small print stops growing with its cell.
  float labelScale() const { return std::min(scale, 1.5F * unit); }
  float labelHeight() const;  // of one line above a cell
  float above() const;
  float below() const;
  // The width, at scale 1, of a wide node's strip for its index and link.
  float gutter() const;
  // Of an index that stands outside its cell, as the cell is too small for it.
  float indexSize() const;

  IndexRange rowsIn(const Rect& area) const;
  IndexRange columnsIn(const Rect& area) const;
  Grid seenThrough(const Camera& camera) const;

  void forEachIn(const Rect& area, auto&& visit) const {
    const IndexRange seenRows = rowsIn(area);
    const IndexRange seenColumns = columnsIn(area);
    for (std::uint32_t row = seenRows.first; row < seenRows.end; ++row) {
      const std::uint32_t end = std::min(row * columns + seenColumns.end, count);
      for (std::uint32_t index = row * columns + seenColumns.first; index < end; ++index)
        visit(index);
    }
  }

  CellForm form = CellForm::Slot;
  std::uint32_t count = 0;
  float unit = 1;  // the view's spacing
  float leastText = 0;
  std::uint32_t columns = 1;
  float scale = 1;  // pixels to one length of the cell's design
  Point origin;     // the top left corner of the first cell
  Point cell;
  Point pitch;
  float widening = 0;  // of the lane under each row of nodes, where height is spare
  float indent = 0;    // before the cells, for the index of each row where cells show none
};

// As large as `scale` allows, and wrapped to `width`. A form that would be illegible gives way.
Grid arranged(Grid grid, float width, float scale);

}  // namespace moonscope::scene
