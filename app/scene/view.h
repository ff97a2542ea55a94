// What every picture is drawn for and with, and what it hands back.
#pragma once

#include <optional>

#include "app/scene/theme.h"
#include "core/text/text.h"

namespace moonscope::scene {

// The default shows the whole table. A fitted point p is drawn at p * zoom + pan.
// It moves the table's parts only: the name above them and the board below stay in place.
struct Camera {
  float zoom = 1;
  Point pan;
};

// The layout follows from the view and the table's sizes, so equal views frame steps alike.
struct View {
  float width = 0;
  float height = 0;
  float scale = 1;  // text size and screen density together
  Camera camera;
  bool board = true;    // the chains and the step's working, under the table
  float leastText = 0;  // no label is smaller; what then has no room is left out
};

// During a resize, a table has its old parts as well.
enum class Age : std::uint8_t { Current, Old };

// A variable of Lua's C source, to be labelled on the slot or node that it stands for.
struct Pointer {
  std::string name;
  Place place;
  Age age = Age::Current;
};

enum class Showing : std::uint8_t {
  Step,
  Question,  // the picture before the step, and what is asked of it, with nothing worked out
  Blank,     // the slots and nodes that the table has after the step, empty, to be filled in
};

class OccupancyCache;
class GraphCache;

struct Style {
  const Theme& theme;
  const Text& text;
  const TextMetrics& metrics;
  OccupancyCache* occupancies = nullptr;  // without one, each map reads its whole part
  GraphCache* graphs = nullptr;           // without one, each picture of objects is laid out anew
};

// A slot or node that the mouse can point at.
struct Target {
  Rect rect;
  TableId table;
  Place place;
};

// The name of another table: a value, or the metatable.
struct TableLink {
  Rect rect;
  TableId table;
};

// A part of the graph of objects that the mouse can point at. A card comes before its rows.
struct ObjectTarget {
  enum class Part : std::uint8_t { Card, Row, Fold, Onward };

  Rect rect;
  Part part = Part::Card;
  Value object;
  ObjectLink link;             // of a row, or of the mark for an object that has no card
  std::string label;           // of a row
  std::uint32_t nextPage = 0;  // of a fold: where its rows go on, or 0
};

// It is painted on Theme::panel and clipped to the view.
struct Scene {
  std::vector<Shape> shapes;  // only what is in view
  std::vector<Target> targets;
  std::vector<TableLink> links;
  std::vector<ObjectTarget> objects;
  Rect viewport;              // where the parts show
  Rect bounds;                // of the parts, under the view's camera
  std::optional<Rect> focus;  // where the step happens, in view or not
  float largestZoom = 4;      // enough to read any one node
  bool hasMore = false;       // objects that smaller type would make room for
};

}  // namespace moonscope::scene
