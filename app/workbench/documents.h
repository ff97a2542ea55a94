// Opening something in the editor. Its newest draft, if no other window has that, comes back with
// it.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

std::string keyOf(const Lesson& lesson);

// A script runs; a trace does not. Trust is never carried over from the previous file.
Result<> openFile(Workbench& bench, const std::filesystem::path& path, bool trusted = false);
void openLesson(Workbench& bench, const Lesson& lesson);
Result<> openExample(Workbench& bench);
void openBlank(Workbench& bench);
// What was left unsaved last time, or else the example.
Result<> openFirstSheet(Workbench& bench);
Result<Script> readScript(const std::filesystem::path& path);

// The drafts that no window has, the newest first.
std::vector<Orphan> orphanedDrafts(const Workbench& bench);
void openDraft(Workbench& bench, const Orphan& orphan);

std::filesystem::path fullPath(const std::filesystem::path& path);
void rememberFile(Workbench& bench, const std::filesystem::path& file);

// Asks for a file, beginning in the script's folder. `name` is the one to suggest for saving.
void chooseFile(Workbench& bench, const std::string& title, const std::optional<std::string>& name,
                std::function<Result<>(const std::filesystem::path&)> submit);

}  // namespace moonscope::window
