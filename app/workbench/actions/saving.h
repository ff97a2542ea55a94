// Keeping what is in the editor. No text is dropped, and no other program's text is written over,
// unless the user has chosen that.
#pragma once

#include "app/workbench/actions/recording.h"

namespace moonscope::window {

// Asks first if the file is no longer what the edits were based on.
void saveScript(Workbench& bench);
void saveUnderNewName(Workbench& bench);
Result<> saveAs(Workbench& bench, const std::filesystem::path& path);
void discardEdits(Workbench& bench, Landing landing = Landing::SamePlace);
void reloadScript(Workbench& bench);

Result<> writeDraft(Workbench& bench);
Result<> keepDraft(Workbench& bench);  // if there are edits since it last tried
// Does `leave` once the edits are in a draft. If they cannot be, it asks.
void leaveScript(Workbench& bench, const std::function<void()>& leave);
void quit(Workbench& bench);

Result<Script> readScript(const std::filesystem::path& path);
std::optional<std::string> bytesOnDisk(const std::filesystem::path& file);
std::filesystem::file_time_type timeOf(const std::filesystem::path& file);

std::string downloaded(const Workbench& bench, const std::filesystem::path& file);
std::filesystem::path fullPath(const std::filesystem::path& path);
void rememberFile(Workbench& bench, const std::filesystem::path& file);

// Asks for a file, beginning in the script's folder. `name` is the one to suggest for saving.
void chooseFile(Workbench& bench, const std::string& title, const std::optional<std::string>& name,
                std::function<Result<>(const std::filesystem::path&)> submit);
// The desktop's chooser, for any purpose.
void choosePath(Workbench& bench, const std::string& title, FileChooser::Purpose purpose,
                const std::filesystem::path& start,
                std::function<Result<>(const std::filesystem::path&)> submit);

}  // namespace moonscope::window
