// The script in the editor: a file, a lesson, the example, or the script inside a trace.
#pragma once

#include <filesystem>

#include "app/ui/editor/editor.h"
#include "app/workbench/drafts.h"

namespace moonscope::window {

struct OpenScript {
  bool edited() const { return editor.bytes() != original; }

  std::string key;  // names its draft
  std::string name;
  std::filesystem::path file;    // empty if it has none
  std::filesystem::path folder;  // of its modules: the file's, or a lesson's of the user's own
  bool isTrace = false;          // so the script is never saved over the file
  std::filesystem::file_time_type fileTime;
  std::string original;  // as the file was last read or saved
  std::string base;      // the fingerprint of the text that the edits began from
  Editor editor{Editing::Lines};
  HeldDraft draft;
  std::uint64_t draftedRevision = 0;
};

}  // namespace moonscope::window
