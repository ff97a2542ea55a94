// Formats 1 and 2 gave each stack event a whole picture, of frames with their cells.
#pragma once

#include "core/trace/json/decoder.h"

namespace moonscope::json {

// Nothing is taken from an event of a later format.
std::optional<event::Stack> stackOfEarlierFormat(const Node& event, Fields& fields,
                                                 const StringPool& strings);

}  // namespace moonscope::json
