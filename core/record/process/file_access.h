// How a script reaches files and native code.
#pragma once

#include <filesystem>

namespace moonscope::worker {

void setScriptFolder(const std::filesystem::path& folder);

// From now on files come from the program, as core/record/module_files.h permits, and no library
// is loaded. False if the system cannot hold the worker to that.
bool confineWorker();

// For dofile and loadfile, to which the current folder is not open as it is to `require`.
bool mayLoadByName(const char* name);

}  // namespace moonscope::worker
