// What the command line asks of the window.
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

}  // namespace moonscope::window
