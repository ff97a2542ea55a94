// The window, from launch to close.
#pragma once

#include <filesystem>
#include <optional>

#include "core/record/recorder.h"
#include "core/text/text.h"

namespace moonscope::window {

struct Launch {
  std::optional<std::filesystem::path> file;  // a script or a trace
  RunOptions options;
  bool versionGiven = false;         // on the command line, where it beats the saved setting
  std::optional<Language> language;  // likewise
};

// Fails if there is no display or the file cannot be read.
Result<> run(const Launch& launch);

}  // namespace moonscope::window
