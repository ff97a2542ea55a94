// From a variable or an entry to the step that shows its bytes.
#pragma once

#include <optional>
#include <string_view>

#include "core/trace/event_reader.h"

namespace moonscope {

// The latest Bytes event of this entry up to `step`, or else its first one after. Nothing if the
// run was recorded without values, or the event is over 100,000 of that topic's steps away.
std::optional<Step> bytesOfEntry(const EventReader& events, Step step, TableId table, Value key);

// The same for a local, or a global, of this name.
std::optional<Step> bytesOfVariable(const EventReader& events, Step step, std::string_view name);

}  // namespace moonscope
