// Opening something in the editor. Its newest draft, if no other window has that, comes back with
// it.
#pragma once

#include "app/workbench/launch.h"
#include "app/workbench/workbench.h"

namespace moonscope::window {

enum class Trust : std::uint8_t { Sandboxed, Trusted };

// A script runs; a trace does not. Trust is never carried over from the previous file.
Result<> openFile(Workbench& bench, const std::filesystem::path& path,
                  Trust trust = Trust::Sandboxed);
void openLesson(Workbench& bench, const Lesson& lesson);
Result<> openExample(Workbench& bench);
void openBlank(Workbench& bench);
// A link from elsewhere shows just what it says, so drafts stay in the File menu.
Result<> openLink(Workbench& bench, const PageAddress& address);
// What the address names, or what was left unsaved last time, or else the example.
Result<> openFirstScript(Workbench& bench, const PageAddress& address);

// The drafts that no window has, the newest first.
std::vector<Orphan> orphanedDrafts(const Workbench& bench);
void openDraft(Workbench& bench, const Orphan& orphan);

// Reloads the file if another program changed it, or else warns. Whether it had changed.
bool noticeOutsideEdit(Workbench& bench);

}  // namespace moonscope::window
