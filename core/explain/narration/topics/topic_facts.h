// What follows from the events of the other topics, for narration and pictures alike. Where a trace
// of format version 1 leaves something open, these say so rather than guess.
#pragma once

#include <optional>

#include "core/model/topic_events.h"
#include "core/trace/event_reader.h"

namespace moonscope {

std::optional<GcMode> modeOf(LuaVersion version, const event::Heap& heap);
// Whether a collection is over before the script goes on, so that its phases are never seen.
bool collectsInOneGo(LuaVersion version, GcMode mode);
// False for an object that has only come into view, or may have.
bool isNewObject(const ObjectImage& object, const event::Heap& heap, const event::Heap& previous);
// The same object in another picture, or null.
const ObjectImage* findObject(const ObjectImage& object, const event::Heap& heap);

bool isExternal(const Trace& trace, const StringImage& string);
// Whether == looks at lengths and bytes, and not just at addresses.
bool comparesContents(LuaVersion version, const StringImage& left, const StringImage& right);

// The script itself, as a function. The outermost frame is another's once it has made a tail call.
Value scriptFunction(const EventReader& events);

}  // namespace moonscope
