// The picture of a step: a pure function of the state, the step and the animation's progress.
#pragma once

#include <optional>

#include "app/scene/theme.h"
#include "core/explain/text.h"
#include "core/trace/replay.h"

namespace moonscope::scene {

// The default shows the whole table. A fitted point p is drawn at p * zoom + pan.
struct Camera {
  float zoom = 1;
  Point pan;
};

struct View {
  float width = 0;
  float height = 0;
  float scale = 1;  // text size and screen density together
  Camera camera;
};

struct Subject {
  const Replay& replay;  // at the step to show
  const Moment* moment;  // that step; null at step 0
  TableId table;         // if it is not the moment's table, it is drawn at rest
  float progress = 1;    // 0 is the picture of the step before, 1 is this step's
};

struct Style {
  const Theme& theme;
  const Text& text;
  const TextMetrics& metrics;
};

// A slot or node that the mouse can point at.
struct Target {
  Rect rect;
  TableId table;
  Place place;
};

struct Scene {
  std::vector<Shape> shapes;  // only what is in view
  std::vector<Target> targets;
  Rect bounds;                // of the whole picture
  std::optional<Rect> focus;  // where the step happens, in view or not
  float largestZoom = 4;      // enough to read any one node
};

Scene buildScene(const Subject& subject, const View& view, const Style& style);

}  // namespace moonscope::scene
