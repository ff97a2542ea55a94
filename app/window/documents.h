// Opening and saving what is in the editor. Unsaved edits are never lost: they are kept as a
// draft, which comes back when the same file or lesson is opened again.
#pragma once

#include "app/window/workbench.h"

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

Result<> saveAs(Workbench& bench, const std::filesystem::path& path);
void discardEdits(Workbench& bench);
Result<> keepDraft(Workbench& bench);
// Reloads the file if another program changed it. Whether it had changed.
bool noticeOutsideEdit(Workbench& bench);

// Asks for a file, beginning in the script's folder. `name` is the one to suggest for saving.
void chooseFile(Workbench& bench, const std::string& title, const std::optional<std::string>& name,
                std::function<Result<>(const std::filesystem::path&)> submit);

}  // namespace moonscope::window
