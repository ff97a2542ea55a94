// The step that every run ends on. It follows the last event, and is not in the trace.
#pragma once

#include "core/explain/narration/narration.h"

namespace moonscope {

Narration narrateEnding(const Trace& trace, const Text& text);

}  // namespace moonscope
