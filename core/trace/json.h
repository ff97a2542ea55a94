// A trace as JSON. Both directions stream; docs/trace-format.md describes the format.
#pragma once

#include <functional>
#include <iosfwd>

#include "core/base/result.h"
#include "core/trace/trace.h"

namespace moonscope {

// Told the fraction done, now and then. Returning false cancels, which is a Failure.
using ProgressCallback = std::function<bool(double)>;

Result<> writeJson(const Trace& trace, std::ostream& out, const ProgressCallback& progress = {});

// Never runs the script. A failure names the place and the cause.
Result<SharedTrace> readJson(std::istream& in, const ProgressCallback& progress = {});

}  // namespace moonscope
