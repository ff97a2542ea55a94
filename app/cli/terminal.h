// Standard error: messages, and a line of progress when it is a terminal.
#pragma once

#include <chrono>
#include <string_view>

namespace moonscope::cli {

// Prints "moonscope: <message>".
void complain(std::string_view message);

// For the rest of the program's life.
void removeUnfinishedFilesOnInterruption();

// Appears only once the work has taken a moment, and leaves nothing behind.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine() { clear(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(std::string_view status);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point due_ = Clock::now() + std::chrono::milliseconds{400};
  bool visible_ = false;
};

// While one exists, Ctrl-C is only noted, so that the work can end in order. It takes
// effect on destruction; a second Ctrl-C does at once.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  ~DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;

  static bool pending();
};

}  // namespace moonscope::cli
