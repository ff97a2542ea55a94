#include "app/window/window.h"

#include "app/window/display.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/routing.h"
#include "app/workbench/actions/saving.h"
#include "core/record/locations.h"

namespace moonscope::window {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double secondsBetweenTidying = 0.5;
// Where the system does not wait for the screen, frames would otherwise take a whole core.
constexpr double shortestFrame = 1.0 / 120;
// Dear ImGui takes a frame to learn a size, and another to scroll by it.
constexpr int framesToSettle = 3;

double secondsSince(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

void drawFrame(Display& display, Glyphs& glyphs, Workbench& bench, const Mouse& mouse,
               double seconds) {
  display.setFullScreen(bench.presenting());
  const float density = densityFor(bench, display.pixels(), display.density());
  const scene::Theme& theme = scene::themeNamed(bench.settings().theme);
  const Color backdrop = bench.presenting() ? theme.panel : theme.backdrop;
  glyphs.makeRoom();
  display.beginFrame(density, convert<float>(seconds), mouse);
  {
    Ui ui{glyphs, density, theme, bench.text(), mouse};
    drawWindow(ui, bench);
  }
  display.endFrame(glyphs, backdrop);
  display.setTitle(titleOf(bench));
}

// Draws only while something changes, and otherwise sleeps.
void showUntilClosed(Display& display, Glyphs& glyphs, Workbench& bench) {
  Mouse mouse;
  int framesOwed = framesToSettle;
  Clock::time_point lastFrame = Clock::now();
  Clock::time_point lastAdvance = lastFrame;
  Clock::time_point lastTidy = lastFrame;
  while (true) {
    const bool pending = bench.closing() || framesOwed > 0 || !display.input().empty();
    const double rest = pending ? 0 : secondsOfRest(bench);
    display.wait(
        std::min(std::max(rest, shortestFrame - secondsSince(lastFrame)), secondsBetweenTidying));

    // Time passes first, so that an animation begun by a key starts from its beginning.
    const double seconds = secondsSince(lastAdvance);
    lastAdvance = Clock::now();
    advance(bench, seconds);
    bool changed = takeInput(bench, display.input(), mouse);
    changed = changed || display.damaged();
    if (display.askedToClose()) {
      quit(bench);
      changed = true;
    }
    if (bench.closing()) break;
    if (secondsSince(lastTidy) >= secondsBetweenTidying) {
      lastTidy = Clock::now();
      changed = tidy(bench) || changed;
    }
    if (changed || rest <= seconds) framesOwed = std::max(framesOwed, changed ? framesToSettle : 1);
    if (framesOwed == 0) continue;
    --framesOwed;
    const double sinceFrame = secondsSince(lastFrame);
    lastFrame = Clock::now();
    drawFrame(display, glyphs, bench, mouse, sinceFrame);
  }
  tidy(bench);
}

}  // namespace

Result<> run(const Launch& launch) {
  const Result<std::shared_ptr<Display>> opened = Display::open({1600, 900});
  if (!opened) return opened.failure();
  Display& display = **opened;
  const Clipboard clipboard{[&] { return display.clipboard(); },
                            [&](const std::string& text) { display.setClipboard(text); }};
  const Result<std::shared_ptr<Workbench>> bench =
      openWorkbench({assetsFolder(), Storage::ofUser(), clipboard, Display::wake}, launch);
  if (!bench) return bench.failure();
  const Result<std::shared_ptr<Glyphs>> glyphs = Glyphs::load();
  if (!glyphs) return glyphs.failure();
  showUntilClosed(display, **glyphs, **bench);
  return {};
}

}  // namespace moonscope::window
