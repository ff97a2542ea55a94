// One table as it is being drawn, and the functions that each draw one aspect of it.
#pragma once

#include "app/scene/kit/canvas.h"
#include "app/scene/table/activity.h"
#include "app/scene/table/layout.h"
#include "app/scene/table/occupancy.h"

namespace moonscope::scene {

// A slot or node of the current parts or of the old ones.
struct CellId {
  bool operator==(const CellId&) const = default;

  Place place;
  Age age = Age::Current;
};

struct Pane {
  const Band& bandOf(Part part, Age age = Age::Current) const {
    if (part == Part::Array) return bands.array;
    return age == Age::Old ? bands.oldNodes : bands.nodes;
  }
  Rect rectOf(Place place, Age age = Age::Current) const {
    return bandOf(place.part, age).grid.cellAt(place.index - (place.inArray() ? 1 : 0));
  }
  bool shows(CellId cell) const {
    return (cell.age == Age::Old ? state.old : state).has(cell.place) &&
           overlap(rectOf(cell.place, cell.age), viewport);
  }
  template <class... Numbers>
  SpriteId id(std::string_view role, Numbers... numbers) const {
    return spriteId(role, table.value, numbers...);
  }
  SpriteId entryId(Place place, Age age = Age::Current) const {
    return id("entry", place.part, place.index, age);
  }
  // The key that the operation was given, or during a resize the entry that found its node taken.
  SpriteId handId() const { return state.isResizing() ? id("carried") : keyId(); }
  SpriteId keyId() const { return spriteId("key", activity->firstOperation); }

  // What is in view of the width that a band's heading and hand may take.
  Rect spanOf(const Band& band) const {
    const float margin = std::min(area.left, viewport.right() - area.right());
    const float left = std::max(band.left, std::min(margin, viewMargin * band.grid.unit));
    return {left, viewport.top, std::min(band.left + band.width, viewport.right()) - left,
            viewport.height};
  }
  // The band of this part, or the other if this one is absent.
  const Band& bandFor(Part part) const {
    return (part == Part::Array ? bands.array.shown : !bands.nodes.shown) ? bands.array
                                                                          : bands.nodes;
  }

  bool isCounting() const { return activity != nullptr && activity->isCounting(); }
  template <class E>
  const E* stepAs() const {
    return activity != nullptr ? activity->as<E>() : nullptr;
  }

  TableId table;
  const TableState& state;
  const Activity* activity;  // null unless the step happens in this table
  Bands bands;
  Rect area;      // the columns that it was fitted to
  Rect viewport;  // what shows
  Rect dock;      // the statement, which keys and values come from
  bool blank = false;
  std::span<const Pointer> pointers;
};

// The nodes from `head` on, `most` at most: a damaged trace can link them in a circle.
std::vector<NodeIndex> chainFrom(const Parts& parts, NodeIndex head, std::size_t most);

// [3] for a slot, and 3 for a node.
std::string indexText(Place place);

// The place that has this integer key, unless it lies very far down its chain.
std::optional<Place> placeOfIndex(const Trace& trace, const TableState& state, std::int64_t index);

// What the hand keeps clear of.
struct Obstacles {
  std::array<float, 2> headingEnds{};  // by ordinal(Part)
  std::vector<Rect> tags;
};

std::array<float, 2> drawHeadings(Canvas& canvas, const Pane& pane);
void drawCells(Canvas& canvas, const Pane& pane, Part part, Age age);
void drawMap(Canvas& canvas, const Pane& pane, Part part, Age age);
void drawRowIndices(Canvas& canvas, const Pane& pane, Part part, Age age);
void drawLinks(Canvas& canvas, const Pane& pane);
// Returns what their names cover.
std::vector<Rect> drawPointers(Canvas& canvas, const Pane& pane);
// Returns the cells that the step is about.
std::vector<CellId> drawMarks(Canvas& canvas, const Pane& pane);
void drawHand(Canvas& canvas, const Pane& pane, const Obstacles& obstacles);
// The names and indices that have no place of their own. They keep clear of what is drawn before.
void drawTabs(Canvas& canvas, const Pane& pane, std::span<const CellId> marked);
// What the step's pills take of the line of this band's heading.
float widthOfHandBeside(const Canvas& canvas, const Pane& pane, const Band& band);

// In the strip above: a table's name and, as far as there is room, the totals and metatable of
// `state`, which may be null. They end by `notesEnd`. Returns where they do.
float drawName(Canvas& canvas, TableId table, const TableState* state, const Rect& area,
               float notesEnd);
float leastWidthOfStatement(const Canvas& canvas, const Activity& activity);
void drawStatement(Canvas& canvas, const Activity& activity, const Rect& area);

bool showsHint(const Canvas& canvas, const Pane& pane);
// What this release calls its remembered length.
std::string hintName(const Canvas& canvas);
// How many places one tile of the map stands for.
std::uint32_t placesPerTile(const Grid& grid, float unit);
std::uint32_t rowsPerTile(const Grid& grid, float unit);
// Where the key waits that has no place to go to yet.
Rect waitingSpot(const Canvas& canvas, const Pane& pane, float width);
// A way into a cell's left side that stays between the columns, from height `y`.
std::vector<Point> wayInto(const Grid& grid, const Rect& cell, float y);
std::vector<Point> withRoundCorners(const std::vector<Point>& corners, float radius);

}  // namespace moonscope::scene
