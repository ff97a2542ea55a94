// The whole window but for its display: keys and clicks go in, and frames are drawn into lists.
#pragma once

#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include "app/ui/glyphs.h"
#include "app/window/imgui_context.h"
#include "app/workbench/workbench.h"
#include "core/platform/paths.h"
#include "tests/support/support.h"

namespace moonscope::window {

using testing::HasSubstr;
using testing::Not;

class Desk : public testing::Test {
 protected:
  // As if the program were started, after a crash if it was already running.
  void launch(const std::optional<std::filesystem::path>& file = {}, RunOptions options = {});
  void launchOn(std::string_view script);

  // These return once all work that they began has ended.
  void send(const Input& input);
  void press(int key, int modifiers = 0);
  void control(int key) { press(key, GLFW_MOD_CONTROL); }
  void type(std::string_view text);
  void append(std::string_view text);  // typed at the end of the script
  void enter(std::string_view text);
  void click(Point at);
  void settle();
  void playToRest();
  int drawFrame();  // how many vertices it took

  Playback& playback() { return bench->run()->playback; }
  const Moment& moment() { return *playback().lead().moment(); }
  std::uint32_t line() { return playback().lead().site()->line; }
  const std::string& script() { return bench->script().editor.bytes(); }
  std::string shownOutput();

  test::TemporaryFolder folder;
  std::filesystem::path scriptFile = folder / "script.lua";
  std::filesystem::path assets = assetsFolder();
  std::filesystem::path luaSources = luaSourcesFolder();
  std::string clipboard;
  std::function<Result<std::string>(LuaVersion)> findRelease = installedRelease;
  Point pixels{1600, 900};
  std::shared_ptr<Workbench> bench;
  std::shared_ptr<Glyphs> glyphs;

 private:
  ImguiContext context_;
  Mouse mouse_;
};

}  // namespace moonscope::window
