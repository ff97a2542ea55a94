// From an anchor to its step, and back.
#pragma once

#include "core/explain/lessons/lessons.h"
#include "core/trace/event_reader.h"

namespace moonscope {

// Lines added to a lesson can run for long; its own lines do not.
inline constexpr std::uint32_t stepsSearchedForStops = 200'000;

// Those that it describes, whatever its occurrence.
std::vector<Step> stepsLike(const Anchor& anchor, Topic topic, const EventReader& events);
std::optional<Step> stepOf(const Anchor& anchor, Topic topic, const EventReader& events);
// None for a step outside the script's own lines and tables, or too far into the run.
std::optional<Anchor> anchorAt(Step step, Topic topic, const EventReader& events);

std::string_view eventName(const Event& event);
// Those that a stop can expect: keys and values as Lua literals, and places as "node 7".
std::vector<EventField> fieldsAt(Step step, const EventReader& events);

}  // namespace moonscope
