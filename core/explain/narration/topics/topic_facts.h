// What follows from the events of the other topics, for narration and pictures alike. Where a trace
// of format version 1 leaves something open, these say so rather than guess.
#pragma once

#include <optional>

#include "core/model/topics/bytes_events.h"
#include "core/model/topics/string_events.h"
#include "core/trace/event_reader.h"

namespace moonscope {

// The tag in the value's cell. In a node, it comes before the key's.
std::optional<std::uint64_t> tagOfValue(const Trace& trace, const event::Bytes& bytes);

bool isExternal(const Trace& trace, const StringImage& string);
// Whether == looks at lengths and bytes, and not just at addresses.
bool comparesContents(LuaVersion version, const StringImage& left, const StringImage& right);

}  // namespace moonscope
