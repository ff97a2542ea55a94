// Where things are, and who is asking.
#pragma once

#include <filesystem>
#include <string>

namespace moonscope {

// Beside the executable, in the build tree as when installed.
std::filesystem::path assetsFolder();
std::filesystem::path workersFolder();

std::filesystem::path homeFolder();
std::filesystem::path settingsFolder();
std::filesystem::path stateFolder();

// The language of the user's messages, such as "zh_CN.UTF-8"; empty if none is set.
std::string localeName();

}  // namespace moonscope
