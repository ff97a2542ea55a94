// Whatever the trace reader accepts must replay both ways, and export to what it reads back alike.
#include <cstdlib>
#include <sstream>

#include "core/trace/json.h"
#include "core/trace/replay.h"

namespace moonscope {
namespace {

Result<SharedTrace> readText(const std::string& json) {
  std::istringstream in(json);
  return readJson(in);
}

std::string exported(const Trace& trace) {
  std::ostringstream out;
  if (!writeJson(trace, out)) std::abort();
  return out.str();
}

void exercise(const SharedTrace& trace) {
  Replay replay(trace);
  replay.seek(trace->lastStep());
  for (Step step = trace->lastStep(); step != Step{}; step = step.previous()) {
    replay.seek(step);
    if (replay.moment().step != step) std::abort();
  }
  const std::string json = exported(*trace);
  const Result<SharedTrace> again = readText(json);
  if (!again || exported(**again) != json) std::abort();
}

}  // namespace
}  // namespace moonscope

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const auto trace = moonscope::readText({bytes, bytes + size});
  if (trace) moonscope::exercise(*trace);
  return 0;
}
