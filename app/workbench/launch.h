// What the command line, or the address of the page, asks of the window.
#pragma once

#include <filesystem>
#include <optional>

#include "core/record/recorder.h"
#include "core/text/text.h"

namespace moonscope::window {

struct PageAddress {
  std::string link;  // what follows the #
  // If the page wrote it itself, and is reloaded or gone back to: what it had open.
  std::string key;
  std::filesystem::path draft;
};

struct Launch {
  std::optional<std::filesystem::path> file;  // a script or a trace
  RunOptions options;
  bool versionGiven = false;         // on the command line, where it beats the saved setting
  std::optional<Language> language;  // likewise
  PageAddress address;
  bool seedGiven = false;
};

}  // namespace moonscope::window
