#include "core/platform/paths.h"

#include <cstdlib>

namespace moonscope {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

fs::path userFolder(const fs::path& given, const char* underHome) {
  return (given.is_absolute() ? given : homeFolder() / underHome) / "moonscope";
}

}  // namespace

Venue venue() { return Venue::Desktop; }

fs::path assetsFolder() { return prefix() / "share/moonscope"; }
fs::path workersFolder() { return prefix() / "libexec/moonscope"; }
fs::path luaSourcesFolder() { return prefix() / "share/moonscope-lua"; }

fs::path homeFolder() { return variable("HOME"); }
fs::path settingsFolder() { return userFolder(variable("XDG_CONFIG_HOME"), ".config"); }
fs::path stateFolder() { return userFolder(variable("XDG_STATE_HOME"), ".local/state"); }

std::string withoutHiddenFolders(std::string message) { return message; }

std::string localeName() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (std::string locale = variable(name); !locale.empty()) return locale;
  }
  return {};
}

}  // namespace moonscope
