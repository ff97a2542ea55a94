// The picture of a step: a pure function of the state, the step and the animation's progress.
// Its folders use each other in one direction: compose, objects, topics, board, table, kit, and
// these files.
#pragma once

#include <span>

#include "app/scene/view.h"
#include "core/trace/replay.h"

namespace moonscope::scene {

struct Exploration;

struct Subject {
  const Replay& replay;  // at the step to show
  const Moment* moment;  // that step; null draws the table at rest
  TableId table;         // if the step does not involve it, it is drawn at rest
  float progress = 1;    // 0 is the picture of the step before, 1 is this step's; eased here
  Showing showing = Showing::Step;
  TableId previousTable;  // the table shown at the step before, if that was another one
  // Another topic needs no table, and its step before is that of EventReader::previousShown.
  Topic topic = Topic::Tables;
  // Into the table of the step's operation, each in the pointerColor of its position here.
  std::span<const Pointer> pointers;
  std::span<const Pointer> previousPointers;  // those of the step before, which they glide from
  const Exploration* exploration = nullptr;   // of the graph of objects
};

Scene buildScene(const Subject& subject, const View& view, const Style& style);

// A camera that shows this place of the subject's table, large enough to read.
Camera cameraOn(const Subject& subject, const View& view, Place place);

}  // namespace moonscope::scene
