// What outlives the window: settings, recent files and unsaved edits.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/scene/theme.h"
#include "app/workbench/drafts.h"
#include "core/lua/rules.h"

namespace moonscope::window {

// In points, but for the share of the left column that the script takes.
struct PanelSizes {
  float left = 372;
  float right = 320;
  float script = 0.66F;

  bool operator==(const PanelSizes&) const = default;
};

struct Settings {
  static constexpr float smallestText = 0.7F;
  static constexpr float largestText = 2.0F;

  scene::ThemeName theme = scene::ThemeName::Dark;
  std::optional<Language> language;  // none follows the locale
  LuaVersion version = LuaVersion::Lua54;
  float textSize = 1;
  double speed = 1;
  bool showsSource = false;
  PanelSizes panels;
  std::vector<std::string> recentFiles;  // the latest first
  std::string unsavedDocument;           // the key of the one that was open, if it had edits

  bool operator==(const Settings&) const = default;
};

class Storage {
 public:
  Storage(const std::filesystem::path& configFolder, const std::filesystem::path& stateFolder);
  static Storage ofUser();

  // A file that is damaged or newer is set aside, and the failure says where.
  Result<Settings> loadSettings() const;
  Result<> saveSettings(const Settings& settings) const;

  std::filesystem::path lessonsFolder() const { return settingsFile_.parent_path() / "lessons"; }
  const Drafts& drafts() const { return drafts_; }

 private:
  std::filesystem::path settingsFile_;
  Drafts drafts_;
};

}  // namespace moonscope::window
