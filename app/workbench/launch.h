// What the command line, or the address of the page, asks of the window.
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
  std::string link;                  // what follows the # of the address
  // If the page wrote that address itself and is being reloaded: what it had open.
  std::string reloadedKey;
  std::filesystem::path reloadedDraft;
};

}  // namespace moonscope::window
