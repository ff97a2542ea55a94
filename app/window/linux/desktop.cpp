#include "app/window/linux/desktop.h"

#include "app/window/linux/glfw_display.h"
#include "app/window/window.h"
#include "core/platform/paths.h"

namespace moonscope::window {

Result<> run(const Launch& launch) {
  const Result<std::shared_ptr<GlfwDisplay>> opened = GlfwDisplay::open({1600, 900});
  if (!opened) return opened.failure();
  GlfwDisplay& display = **opened;
  const Clipboard clipboard{[&] { return display.clipboard(); },
                            [&](const std::string& text) { display.setClipboard(text); }};
  const Result<std::shared_ptr<Window>> window = Window::open(
      display, {assetsFolder(), Storage::ofUser(), clipboard, GlfwDisplay::wake}, launch);
  if (!window) return window.failure();
  while (const std::optional<double> rest = (*window)->frame()) display.wait(*rest);
  return {};
}

}  // namespace moonscope::window
