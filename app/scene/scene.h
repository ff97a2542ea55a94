// The picture of a step: a pure function of the state, the step and the animation's progress.
#pragma once

#include <optional>

#include "app/scene/theme.h"
#include "core/text/text.h"
#include "core/trace/replay.h"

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
  bool board = true;  // the chains and the step's working, under the table
};

enum class Showing : std::uint8_t {
  Step,
  Question,  // the table before the step and the operation asked of it, with nothing worked out
  Blank,     // the slots and nodes that the table has after the step, empty, to be filled in
};

struct Subject {
  const Replay& replay;  // at the step to show
  const Moment* moment;  // that step; null draws the table at rest
  TableId table;         // if the step does not involve it, it is drawn at rest
  float progress = 1;    // 0 is the picture of the step before, 1 is this step's; eased here
  Showing showing = Showing::Step;
  TableId previousTable;  // the table shown at the step before, if that was another one
  // Another topic needs no table, and its step before is that of EventReader::previousShown. Where
  // the collector clears an entry, its view shows that table.
  Topic topic = Topic::Tables;
};

class OccupancyCache;

struct Style {
  const Theme& theme;
  const Text& text;
  const TextMetrics& metrics;
  OccupancyCache* occupancies = nullptr;  // without one, each map reads its whole part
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

// It is painted on Theme::panel and clipped to the view.
struct Scene {
  std::vector<Shape> shapes;  // only what is in view
  std::vector<Target> targets;
  std::vector<TableLink> links;
  Rect viewport;              // where the parts show
  Rect bounds;                // of the parts, under the view's camera
  std::optional<Rect> focus;  // where the step happens, in view or not
  float largestZoom = 4;      // enough to read any one node
};

Scene buildScene(const Subject& subject, const View& view, const Style& style);

// A camera that shows this place of the subject's table, large enough to read.
Camera cameraOn(const Subject& subject, const View& view, Place place);

}  // namespace moonscope::scene
