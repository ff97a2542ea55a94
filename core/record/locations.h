// Where the program's own files are: beside its executable, in the build tree as when installed.
#pragma once

#include <filesystem>

#include "core/lua/rules.h"

namespace moonscope {

std::filesystem::path assetsFolder();
std::filesystem::path workerPath(LuaVersion version);

}  // namespace moonscope
