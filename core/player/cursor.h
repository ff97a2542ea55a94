// Where one trace is being looked at: the step, its animation and the table on show.
#pragma once

#include <optional>

#include "core/trace/replay.h"

namespace moonscope {

enum class Motion : std::uint8_t { None, Forward, Backward };

class Cursor {
 public:
  explicit Cursor(SharedTrace trace) : replay_(std::move(trace)) {}

  const Trace& trace() const { return replay_.trace(); }
  const Replay& replay() const { return replay_; }
  const EventReader& events() const { return replay_.events(); }
  Step step() const { return moment_ ? moment_->step : Step{}; }
  const Moment* moment() const { return moment_ ? &*moment_ : nullptr; }
  const Site* site() const;

  // An animation in progress is dropped, so that fast stepping never queues up.
  void moveTo(Step step, Motion motion);
  void animate(float share);
  bool animating() const { return leaving_ || progress_ < 1; }

  // The step's table, unless another was chosen since the last move, or is pinned and exists.
  TableId table() const;
  void choose(TableId table) { chosen_ = table; }
  TableId pinned;
  Topic topic = Topic::Tables;

  // What to draw. While going back, that is still the step being left.
  const Moment* pictured() const { return leaving_ ? &*leaving_ : moment(); }
  TableId picturedTable() const { return tableOf(pictured()); }
  TableId fadingTable() const;  // the one shown before, while another takes its place
  float progress() const { return progress_; }

 private:
  TableId tableOf(const Moment* moment) const;

  Replay replay_;
  std::optional<Moment> moment_;
  // Going back plays the step being left in reverse; the replay stays there until that ends.
  std::optional<Moment> leaving_;
  TableId previousTable_;
  TableId chosen_;
  float progress_ = 1;
};

}  // namespace moonscope
