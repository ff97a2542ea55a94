#include "app/cli/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

#include "app/cli/escaping.h"
#include "core/record/files.h"

namespace moonscope::cli {
namespace {

constexpr std::string_view eraseLine = "\r\033[K";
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

void complain(std::string_view message) {
  EscapingStream{std::cerr, layoutControls} << fmt::format("moonscope: {}\n", message);
}

void removeUnfinishedFilesOnInterruption() { handleInterruptions(endAtOnce); }

void ProgressLine::show(std::string_view status) {
  const Clock::time_point now = Clock::now();
  if (now < due_) return;
  due_ = now + std::chrono::milliseconds{100};
  visible_ = isatty(STDERR_FILENO) != 0;
  if (visible_) std::cerr << eraseLine << status;
}

void ProgressLine::clear() {
  if (visible_) std::cerr << eraseLine;
  visible_ = false;
}

DeferredInterrupt::DeferredInterrupt() { handleInterruptions(noteInterruption); }

DeferredInterrupt::~DeferredInterrupt() {
  handleInterruptions(endAtOnce);
  if (pending()) std::raise(deferredSignal);
}

bool DeferredInterrupt::pending() { return deferredSignal != 0; }

}  // namespace moonscope::cli
