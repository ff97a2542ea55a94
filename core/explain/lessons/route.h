// A lesson's anchors, as found in one trace.
#pragma once

#include "core/explain/lessons/lessons.h"
#include "core/explain/lessons/script_changes.h"

namespace moonscope {

struct GuidedStop {
  Step step;
  std::string note;
  std::size_t index = 0;    // in the lesson's stops
  bool isDoubtful = false;  // the script has changed since its note was written
};

struct Route {
  bool isOpen = false;            // whether the lesson guides this run at all
  std::vector<GuidedStop> stops;  // those for its version, in order of steps
  std::vector<std::size_t> lost;  // the others for its version, by index
  std::optional<Step> questionBefore;
  std::optional<Step> answerAt;
  Edits edits = Edits::None;
};

// Closed if the lesson does not offer the version. In a script that has been changed, a stop
// follows its line. It stays if its step is still as expected, and its note quotes nothing that the
// edit took out or put in.
Route routeOf(const Lesson& lesson, const SharedTrace& trace);

// Of a changed script's stops, keeps those whose step is told as it is in the run of the lesson's
// own script. On tables, one that says what it expects needs no more than that. A picture of
// another topic shows all that has happened, so there every step up to the stop must be told alike.
void keepStopsToldAlike(Route& route, const Lesson& lesson, const SharedTrace& trace,
                        const SharedTrace& original, const Text& text);

// By index, the stops whose notes need no second reading after an edit: the two runs are told alike
// up to the end of the stop's operation, which a note may foretell. For a stop of another version,
// they must be alike throughout.
std::vector<std::size_t> stopsUntouched(const Lesson& lesson, const SharedTrace& trace,
                                        const SharedTrace& original, const Text& text);

}  // namespace moonscope
