#include "core/platform/paths.h"

#include "core/platform/web/page.h"

namespace moonscope {

namespace fs = std::filesystem;

Venue venue() { return page()["onMac"].as<bool>() ? Venue::MacBrowser : Venue::Browser; }

// These are folders in memory, which the page fills and keeps.
fs::path assetsFolder() { return "/assets"; }
fs::path workersFolder() { return "/workers"; }
fs::path luaSourcesFolder() { return "/lua"; }

fs::path homeFolder() { return "/files"; }
fs::path settingsFolder() { return "/kept"; }
fs::path stateFolder() { return "/kept"; }

std::string withoutHiddenFolders(std::string message) {
  constexpr std::string_view home = "/files/";
  const std::size_t start = message.find(home);
  if (start == std::string::npos) return message;
  const std::size_t end = message.find('/', start + home.size());
  if (end != std::string::npos) message.erase(start, end + 1 - start);
  return message;
}

std::string localeName() { return val::global("navigator")["language"].as<std::string>(); }

}  // namespace moonscope
