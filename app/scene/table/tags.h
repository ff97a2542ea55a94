// The names that label cells: variables of the C source, and the place of a loop.
// They stand over a node if its form has room for that, and otherwise on a tab at the cell's edge.
#pragma once

#include "app/scene/table/pane.h"

namespace moonscope::scene {

struct Tag {
  SpriteId id;
  std::string words;
  Pen pen;
};

struct TaggedCell {
  CellId cell;
  std::vector<Tag> tags;
};

// The tags of one cell, side by side.
struct TagRow {
  std::vector<Tag> tags;
  Rect rect;
};

// Those in view.
std::vector<TaggedCell> taggedCells(const Canvas& canvas, const Pane& pane);

Pen tagPen(const Grid& grid, Font font, Color color);
TagRow rowOf(const Canvas& canvas, std::vector<Tag> tags, Point centre);
Point spotOver(const Grid& grid, const Rect& node);
// Nothing if the tags need a tab.
std::optional<TagRow> rowOverNode(const Canvas& canvas, const Pane& pane, const TaggedCell& tagged);
void drawTagRow(Canvas& canvas, const TagRow& row, Layer layer);

}  // namespace moonscope::scene
