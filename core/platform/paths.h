// Where things are, and who is asking.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace moonscope {

// A browser keeps some keys for itself, and on a Mac they are others.
enum class Venue : std::uint8_t { Desktop, Browser, MacBrowser };
Venue venue();

// Beside the executable, in the build tree as when installed.
std::filesystem::path assetsFolder();
std::filesystem::path workersFolder();
std::filesystem::path luaSourcesFolder();

std::filesystem::path homeFolder();
std::filesystem::path settingsFolder();
std::filesystem::path stateFolder();

// A message with its paths as the user knows them: the folders of a page are its own affair.
std::string withoutHiddenFolders(std::string message);

// The language of the user's messages, such as "zh_CN.UTF-8"; empty if none is set.
std::string localeName();

}  // namespace moonscope
