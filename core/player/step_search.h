// Finding steps: those of a line, those of an entry, and the same one in another recording.
#pragma once

#include <stop_token>

#include "core/trace/event_reader.h"

namespace moonscope {

using SourceLine = std::pair<SourceId, std::uint32_t>;

SourceLine lineAt(const EventReader& events, Step step);

// The first step of the next operation on this line, wrapping round. It may read the whole trace,
// and finds nothing once stopped.
std::optional<Step> nextStepOnLine(const EventReader& events, StepFilter filter, SourceLine line,
                                   Step after, const std::stop_token& stop);

// For two recordings of one run with different topics, whose table steps are the same.
Step sameMoment(const EventReader& from, Step step, const EventReader& to);

// For two different runs: the step that is as far along among the topic's steps.
Step counterpartOf(const Trace& from, Step step, const Trace& to, Topic topic);

// The latest Bytes event of this entry up to `step`, or else its first one after. Nothing if the
// run was recorded without values, or the event is over 100,000 of that topic's steps away.
std::optional<Step> bytesOfEntry(const EventReader& events, Step step, TableId table, Value key);
// The same for a local of this name that got this value, both as literals.
std::optional<Step> bytesOfVariable(const EventReader& events, Step step, std::string_view name,
                                    std::string_view value);

}  // namespace moonscope
