// Traces and lessons of the first format name the steps of closures and of the collector otherwise.
#pragma once

#include "core/model/topics/object_events.h"

namespace moonscope {

inline std::optional<ObjectChange> changeFormerlyCalled(std::string_view event,
                                                        std::string_view change) {
  using enum ObjectChange;
  if (change == "freed" && (event == "closures" || event == "heap")) return Swept;
  if (event == "closures") {
    if (change == "created") return ClosureMade;
    if (change == "reused") return ClosureReused;
    if (change == "assigned") return UpvalueSet;
    if (change == "closed") return UpvalueClosed;
  } else if (event == "heap") {
    if (change == "allocated" || change == "recolored" || change == "advanced" ||
        change == "finalized")
      return Stepped;
  }
  return std::nullopt;
}

}  // namespace moonscope
