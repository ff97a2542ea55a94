#include "app/window/desktop.h"

#include "app/window/window.h"

namespace moonscope::window {

Result<> run(const Launch& launch) {
  const Result<std::shared_ptr<Display>> display = Display::open({1600, 900});
  if (!display) return display.failure();
  const Result<std::shared_ptr<Window>> window = Window::open(**display, launch);
  if (!window) return window.failure();
  while (const std::optional<double> rest = (*window)->frame()) (*display)->wait(*rest);
  return {};
}

}  // namespace moonscope::window
