// A lesson's anchors, as found in one trace.
#pragma once

#include "core/explain/lessons/lessons.h"
#include "core/explain/lessons/script_changes.h"

namespace moonscope {

struct GuidedStop {
  Step step;
  std::string note;
  std::size_t index = 0;  // in the lesson's stops
};

struct Route {
  bool isOpen = false;            // whether the lesson guides this run at all
  std::vector<GuidedStop> stops;  // those for its version, in order of steps
  std::size_t lostStops = 0;
  std::optional<Step> questionBefore;
  std::optional<Step> answerAt;
  Edits edits = Edits::None;
};

// Closed if the lesson does not offer the version. In a script that has been changed, a stop
// follows its line. It stays if its step is still as expected, and its note quotes nothing that the
// edit took out.
Route routeOf(const Lesson& lesson, const SharedTrace& trace);

}  // namespace moonscope
