// Which files a script reaches. Lua opens every file through fopen, which this module replaces.
//
// A relative name of a Lua file is looked for in the script's folder first. That lets `require`
// work from anywhere with package.path as it is, so the trace does not depend on the folder.
#pragma once

#include <filesystem>
#include <string_view>

namespace moonscope::worker {

void setScriptFolder(const std::filesystem::path& folder);

// From now on only Lua files open, for reading: those under the script's folder or a folder of
// this module path.
void restrictFiles(std::string_view modulePath);

// For dofile and loadfile, to which the current folder is not open as it is to `require`.
bool mayLoadByName(const char* name);

}  // namespace moonscope::worker
