// Version 1 wrote limits and refusals as English sentences. These read the causes back out of them.
#pragma once

#include "core/trace/run_info.h"

namespace moonscope::json {

Refusal refusalFrom(std::string_view sentence);
// Leaves an outcome of a later version as it is.
void recoverCause(Outcome& outcome);

}  // namespace moonscope::json
