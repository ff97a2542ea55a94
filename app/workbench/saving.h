// Keeping what is in the editor. No text is dropped, and no other program's text is written over,
// unless the user has chosen that.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

// Asks first if the file is no longer what the edits were based on.
void saveSheet(Workbench& bench);
void saveUnderNewName(Workbench& bench);
Result<> saveAs(Workbench& bench, const std::filesystem::path& path);
void discardEdits(Workbench& bench);

Result<> keepDraft(Workbench& bench);
// Does `leave` once the edits are in a draft. If they cannot be, it asks.
void leaveSheet(Workbench& bench, const std::function<void()>& leave);
void quit(Workbench& bench);

// Reloads the file if another program changed it, or else warns. Whether it had changed.
bool noticeOutsideEdit(Workbench& bench);
void warnOfOtherVersion(Workbench& bench, std::string_view messageKey);
std::filesystem::file_time_type timeOf(const std::filesystem::path& file);

}  // namespace moonscope::window
