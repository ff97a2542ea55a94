#include "core/platform/terminal.h"

#include <unistd.h>

#include <array>
#include <csignal>

#include "core/platform/linux/unfinished_files.h"

namespace moonscope {
namespace {

constexpr std::array interruptions{SIGINT, SIGTERM, SIGHUP};

volatile std::sig_atomic_t deferredSignal = 0;

// A signal that the caller ignores, as nohup does, stays ignored.
void handleInterruptions(void (*handler)(int)) {
  for (const int number : interruptions) {
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

void endAtOnce(int number) {
  removeUnfinishedFiles();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void noteInterruption(int number) {
  if (deferredSignal != 0) endAtOnce(number);
  deferredSignal = number;
}

}  // namespace

bool outputIsTerminal() { return isatty(STDOUT_FILENO) != 0; }
bool errorIsTerminal() { return isatty(STDERR_FILENO) != 0; }

void guardFilesFromSignals() {
  std::signal(SIGXFSZ, SIG_IGN);
  handleInterruptions(endAtOnce);
}

DeferredInterrupt::DeferredInterrupt() { handleInterruptions(noteInterruption); }

DeferredInterrupt::~DeferredInterrupt() {
  handleInterruptions(endAtOnce);
  if (pending()) std::raise(deferredSignal);
}

bool DeferredInterrupt::pending() { return deferredSignal != 0; }

}  // namespace moonscope
