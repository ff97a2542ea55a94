// Opening something in the editor. Its newest draft, if no other window has that, comes back with
// it.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

enum class Trust : std::uint8_t { Sandboxed, Trusted };

// A script runs; a trace does not. Trust is never carried over from the previous file.
Result<> openFile(Workbench& bench, const std::filesystem::path& path,
                  Trust trust = Trust::Sandboxed);
void openLesson(Workbench& bench, const Lesson& lesson);
Result<> openExample(Workbench& bench);
void openBlank(Workbench& bench);
// What was left unsaved last time, or else the example.
Result<> openFirstScript(Workbench& bench);

// The drafts that no window has, the newest first.
std::vector<Orphan> orphanedDrafts(const Workbench& bench);
void openDraft(Workbench& bench, const Orphan& orphan);

// Reloads the file if another program changed it, or else warns. Whether it had changed.
bool noticeOutsideEdit(Workbench& bench);

}  // namespace moonscope::window
