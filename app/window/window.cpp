#include "app/window/window.h"

#include <utility>

#include "app/scene/kit/geometry.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/routing.h"
#include "app/workbench/actions/saving.h"
#include "core/platform/paths.h"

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

// The seconds since `mark`, which becomes now.
double restart(Clock::time_point& mark) {
  const Clock::time_point then = std::exchange(mark, Clock::now());
  return std::chrono::duration<double>(mark - then).count();
}

}  // namespace

Result<std::shared_ptr<Window>> Window::open(Display& display, const Launch& launch) {
  const Clipboard clipboard{[&] { return display.clipboard(); },
                            [&](const std::string& text) { display.setClipboard(text); }};
  const Result<std::shared_ptr<Workbench>> bench =
      openWorkbench({assetsFolder(), Storage::ofUser(), clipboard, Display::wake}, launch);
  if (!bench) return bench.failure();
  const Result<std::shared_ptr<Glyphs>> glyphs = Glyphs::load();
  if (!glyphs) return glyphs.failure();
  return std::make_shared<Window>(display, *bench, *glyphs);
}

Window::Window(Display& display, std::shared_ptr<Workbench> bench, std::shared_ptr<Glyphs> glyphs)
    : display_(display), bench_(std::move(bench)), glyphs_(std::move(glyphs)) {}

std::optional<double> Window::frame() {
  InputQueue& input = display_.pollInput();
  // Time passes first, so that an animation begun by a key starts from its beginning.
  const double seconds = restart(lastAdvance_);
  advance(*bench_, seconds);
  bool changed = takeInput(*bench_, input, mouse_) || display_.damaged();
  if (display_.askedToClose()) {
    quit(*bench_);
    changed = true;
  }
  if (bench_->closing() || secondsSince(lastTidy_) >= secondsBetweenTidying) {
    restart(lastTidy_);
    changed = tidy(*bench_) || changed;
  }
  if (bench_->closing()) return std::nullopt;

  if (changed) framesOwed_ = framesToSettle;
  if (framesOwed_ > 0 || rest_ <= seconds) {
    framesOwed_ = std::max(framesOwed_ - 1, 0);
    draw();
  }
  rest_ = bench_->closing() || framesOwed_ > 0 || !input.empty() ? 0 : secondsOfRest(*bench_);
  return std::min(std::max(rest_, shortestFrame - secondsSince(lastDraw_)), secondsBetweenTidying);
}

void Window::draw() {
  Workbench& bench = *bench_;
  display_.setFullScreen(bench.presenting());
  const float density = densityFor(bench, display_.pixels(), display_.density());
  const scene::Theme& theme = scene::themeNamed(bench.settings().theme);
  const Color backdrop = bench.presenting() ? theme.panel : theme.backdrop;
  glyphs_->makeRoom();
  display_.beginFrame(density, convert<float>(restart(lastDraw_)), mouse_);
  {
    Ui ui{*glyphs_, density, theme, bench.text(), mouse_};
    drawWindow(ui, bench);
    display_.setCaret(ui.caret ? std::optional{*ui.caret * density} : std::nullopt);
  }
  display_.endFrame(*glyphs_, backdrop);
  display_.setTitle(titleOf(bench));
}

}  // namespace moonscope::window
