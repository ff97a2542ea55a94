// A worker is a Web Worker. It takes one message, the request, and only being ended reaches it
// after.
#include "core/platform/process.h"

#include <cstdlib>

#include "core/platform/web/page.h"

namespace moonscope {

namespace {

// A failed allocation would lose the whole trace, so a run ends while there is room to finish it.
bool hasRoomToSpare() {
  constexpr std::size_t spareBytes = 96U << 20U;
  // Volatile, or the compiler would leave both calls out.
  void* volatile spare = std::malloc(spareBytes);
  const bool found = spare != nullptr;
  std::free(spare);
  return found;
}

}  // namespace

struct WorkerProcess::Line {
  val run;
  std::size_t unchecked = 0;
};

WorkerProcess::WorkerProcess(const WorkerLaunch& launch)
    : line_(std::make_unique<Line>(page().call<val>("startRun", launch.program.filename().string(),
                                                    launch.scriptFolder.string()))) {}

WorkerProcess::~WorkerProcess() { nudge(Nudge::Kill); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): other platforms keep the bytes
void WorkerProcess::send(std::string bytes) {
  line_->run.call<void>("begin", viewOf(bytes).call<val>("slice"));
}

bool WorkerProcess::isSending() const { return false; }

bool WorkerProcess::ranOutOfMemory() const { return line_->run["outOfMemory"].as<bool>(); }

std::optional<std::size_t> WorkerProcess::read(std::span<char> into,
                                               std::chrono::milliseconds patience) {
  if (line_->run.call<bool>("isQuiet")) awaitWorkers(patience);
  if (line_->run.call<bool>("isQuiet")) return std::nullopt;
  constexpr std::size_t bytesBetweenChecks = 1U << 20U;
  if (line_->unchecked > bytesBetweenChecks) {
    line_->unchecked = 0;
    if (!hasRoomToSpare()) {
      line_->run.set("outOfMemory", true);
      return 0;
    }
  }
  const std::size_t count = line_->run.call<unsigned>("read", viewOf(into));
  line_->unchecked += count;
  return count;
}

void WorkerProcess::nudge(Nudge nudge) const {
  if (nudge != Nudge::Flush) line_->run.call<void>("end");
}

std::string WorkerProcess::finish() {
  nudge(Nudge::Kill);
  return line_->run["death"].as<std::string>();
}

}  // namespace moonscope
