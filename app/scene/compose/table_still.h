// Puts one step's picture together: the header, the tables and the board.
#pragma once

#include <memory>
#include <span>

#include "app/scene/kit/sprite.h"
#include "app/scene/table/activity.h"

namespace moonscope::scene {

// A step and the tables as it leaves them.
struct Situation {
  std::shared_ptr<const TableState> stateOf(TableId id) const {
    return id == earlierTable ? earlierState : replay.table(id);
  }

  const Replay& replay;
  TableId table;
  std::optional<Activity> activity;  // none if the table is at rest
  Showing showing = Showing::Step;
  // For the step before the replay's, one table differs from the replay's own.
  TableId earlierTable;
  std::shared_ptr<const TableState> earlierState;
  std::span<const Pointer> pointers;
};

Still composeTables(const Situation& situation, const View& view, const Style& style);

// Where one of the situation's places is, and how large its text is against the usual size.
struct PlaceInView {
  Rect rect;
  Rect viewport;
  float textScale = 1;
};
std::optional<PlaceInView> locate(const Situation& situation, const View& view, Place place);

}  // namespace moonscope::scene
