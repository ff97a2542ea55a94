#pragma once

#include "core/trace/event_reader.h"

namespace moonscope::figure {

// Whether a view of this topic stops at the step. For Tables, that is a step on `table` or, given
// none, on any of the script's own.
inline bool stopsAt(const EventReader& events, Step step, Topic topic, TableId table) {
  if (topic != Topic::Tables) {
    return events.topicStep(topic, step.previous(), Direction::Forward) == step;
  }
  const TableId own = events.at(step).operation.table;
  return table ? own == table : !events.trace().table(own).library;
}

}  // namespace moonscope::figure
