#include "app/workbench/storage.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/platform/files.h"
#include "core/platform/paths.h"
#include "core/player/playback.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

constexpr int settingsVersion = 1;

Settings settingsFrom(const nlohmann::json& json) {
  if (json.at("version") != settingsVersion) throw std::runtime_error("its version is unknown");
  Settings settings;
  if (json.value("theme", "") == "light") settings.theme = scene::ThemeName::Light;
  for (const Language language : {Language::English, Language::Chinese}) {
    if (json.value("language", "") == languageCode(language)) settings.language = language;
  }
  settings.version = parseVersion(json.value("lua", "")).value_or(settings.version);
  settings.textSize =
      std::clamp(json.value("text_size", 1.0F), Settings::smallestText, Settings::largestText);
  settings.speed =
      std::clamp(json.value("speed", 1.0), Playback::speeds.front(), Playback::speeds.back());
  settings.showsSource = json.value("c_source", false);
  PanelSizes& panels = settings.panels;
  panels = {json.value("left_panel", panels.left), json.value("right_panel", panels.right),
            json.value("script_share", panels.script)};
  settings.recentFiles = json.value("recent_files", settings.recentFiles);
  settings.unsavedDocument = json.value("unsaved_document", "");
  return settings;
}

}  // namespace

Storage::Storage(const fs::path& configFolder, const fs::path& stateFolder)
    : settingsFile_(configFolder / "settings.json"), drafts_(stateFolder) {}

Storage Storage::ofUser() { return {settingsFolder(), stateFolder()}; }

Result<Settings> Storage::loadSettings() const {
  std::ifstream file(settingsFile_);
  if (!file) return Settings{};
  try {
    return settingsFrom(nlohmann::json::parse(file));
  } catch (const std::exception& fault) {
    const fs::path aside = settingsFile_.string() + ".unread";
    moveFile(settingsFile_, aside);
    return Failure{fmt::format("{}: {}", aside.string(), fault.what())};
  }
}

Result<> Storage::saveSettings(const Settings& settings) const {
  const nlohmann::json json{
      {"version", settingsVersion},
      {"theme", settings.theme == scene::ThemeName::Light ? "light" : "dark"},
      {"language", settings.language ? languageCode(*settings.language) : "locale"},
      {"lua", versionName(settings.version)},
      {"text_size", settings.textSize},
      {"speed", settings.speed},
      {"c_source", settings.showsSource},
      {"left_panel", settings.panels.left},
      {"right_panel", settings.panels.right},
      {"script_share", settings.panels.script},
      {"recent_files", settings.recentFiles},
      {"unsaved_document", settings.unsavedDocument},
  };
  std::error_code reportedByTheWrite;
  fs::create_directories(settingsFile_.parent_path(), reportedByTheWrite);
  return writeBytes(settingsFile_,
                    json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace moonscope::window
