// A cursor over a trace, with every table as it is at that step.
#pragma once

#include "core/trace/event_reader.h"
#include "core/trace/state/journal.h"

namespace moonscope {

// One step, with all that narration and the picture need of it.
struct Moment {
  Step step;
  OperationSpan operation;
  Event event;
  std::shared_ptr<const TableState> before;  // the operation's table; null before it is made
  std::shared_ptr<const TableState> after;   // null once it is freed
  std::shared_ptr<const World> world;        // after a step of the graph of objects; otherwise null
};

class Replay {
 public:
  explicit Replay(SharedTrace trace) : events_(std::move(trace)) {}

  const Trace& trace() const { return events_.trace(); }
  const EventReader& events() const { return events_; }
  Step step() const { return step_; }

  // Clamps to the last step. Near steps, either way, cost one event each.
  void seek(Step target);

  // Null if the table does not exist at this step. Later seeks leave the result as it is.
  std::shared_ptr<const TableState> table(TableId id) const { return world_.share(id); }
  const World& world() const { return world_; }

  // The current step, which must not be 0.
  Moment moment();

 private:
  void jumpTowards(Step target);
  void applyChunk(std::size_t chunk);
  void advance();

  EventReader events_;
  World world_;
  Journal journal_;
  Step step_;
  std::string scratch_;
};

}  // namespace moonscope
