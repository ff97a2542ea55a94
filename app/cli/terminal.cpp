#include "app/cli/terminal.h"

#include <fmt/core.h>

#include <iostream>

#include "app/cli/escaping.h"

namespace moonscope::cli {
namespace {

constexpr std::string_view eraseLine = "\r\033[K";

}  // namespace

void complain(std::string_view message) {
  EscapingStream{std::cerr, layoutControls} << fmt::format("moonscope: {}\n", message);
}

void ProgressLine::show(std::string_view status) {
  const Clock::time_point now = Clock::now();
  if (now < due_) return;
  due_ = now + std::chrono::milliseconds{100};
  visible_ = errorIsTerminal();
  if (visible_) std::cerr << eraseLine << status;
}

void ProgressLine::clear() {
  if (visible_) std::cerr << eraseLine;
  visible_ = false;
}

}  // namespace moonscope::cli
