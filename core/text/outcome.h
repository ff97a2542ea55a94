// Why a run ended, and what it was refused, in words. What to do about it is each interface's to
// add.
#pragma once

#include "core/text/text.h"
#include "core/trace/run_info.h"

namespace moonscope {

// Empty for a run that finished.
std::string describeEnding(const Text& text, const Outcome& outcome);
std::string describeRefusal(const Text& text, const Refusal& refusal);

// "time_limit" and so on, or for a memory limit what was full: the end of the keys about it.
std::string_view causeOf(const Outcome& outcome);

}  // namespace moonscope
