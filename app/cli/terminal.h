// Standard error: messages, and a line of progress when it is a terminal.
#pragma once

#include <chrono>
#include <string_view>

#include "core/platform/terminal.h"

namespace moonscope::cli {

// Prints "moonscope: <message>".
void complain(std::string_view message);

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

}  // namespace moonscope::cli
