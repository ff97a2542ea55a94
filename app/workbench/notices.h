// The message that floats over the picture. A new one replaces the old.
#pragma once

#include <chrono>
#include <optional>

#include "app/workbench/overlays.h"
#include "core/platform/paths.h"

namespace moonscope::window {

struct Notice {
  enum class Kind : std::uint8_t { Passing, Lasting, Problem };

  std::string message;
  Kind kind = Kind::Passing;
  std::optional<MenuItem> offer;
  std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
};

class Notices {
 public:
  const std::optional<Notice>& current() const { return current_; }

  void show(Notice notice) { current_ = std::move(notice); }
  void report(const Result<>& result) {
    if (!result) show({withoutHiddenFolders(result.failure().message), Notice::Kind::Problem});
  }
  void dismiss() { current_.reset(); }
  void expire() {
    constexpr std::chrono::seconds timeToRead{4};
    if (current_ && current_->kind == Notice::Kind::Passing &&
        std::chrono::steady_clock::now() - current_->since > timeToRead) {
      dismiss();
    }
  }

 private:
  std::optional<Notice> current_;
};

}  // namespace moonscope::window
