#include "app/window/window.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <utility>

#include "app/scene/kit/geometry.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/routing.h"
#include "app/workbench/actions/saving.h"

namespace moonscope::window {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double secondsBetweenTidying = 0.5;
// Where the system does not wait for the screen, frames would otherwise take a whole core.
constexpr double shortestFrame = 1.0 / 120;
// Dear ImGui takes a frame to learn a size, and another to scroll by it.
constexpr int framesToSettle = 3;
constexpr float linesPerNotch = 5;  // in Dear ImGui

double secondsSince(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

// The seconds since `mark`, which becomes now.
double restart(Clock::time_point& mark) {
  const Clock::time_point then = std::exchange(mark, Clock::now());
  return std::chrono::duration<double>(mark - then).count();
}

Display::Cursor wantedCursor() {
  using enum Display::Cursor;
  const int cursor = ImGui::GetMouseCursor();
  return cursor == ImGuiMouseCursor_TextInput  ? Text
         : cursor == ImGuiMouseCursor_Hand     ? Hand
         : cursor == ImGuiMouseCursor_ResizeEW ? Sideways
         : cursor == ImGuiMouseCursor_ResizeNS ? Upright
                                               : Arrow;
}

}  // namespace

Result<std::shared_ptr<Window>> Window::open(Display& display, Surroundings surroundings,
                                             const Launch& launch) {
  const Result<std::shared_ptr<Workbench>> bench = openWorkbench(std::move(surroundings), launch);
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
  const bool damaged = display_.wasDamaged();
  if (damaged) renderer_->forgetPainted();
  bool changed = takeInput(*bench_, input, mouse_) || damaged;
  if (display_.askedToClose()) {
    quit(*bench_);
    changed = true;
  }
  if (bench_->closing() || secondsSince(lastTidy_) >= secondsBetweenTidying) {
    restart(lastTidy_);
    untidy_ = false;
    changed = tidy(*bench_) || changed;
  }
  if (bench_->closing()) return std::nullopt;

  if (changed) framesOwed_ = framesToSettle;
  if (framesOwed_ > 0 || rest_ <= seconds) {
    framesOwed_ = std::max(framesOwed_ - 1, 0);
    draw();
  }
  rest_ = bench_->closing() || framesOwed_ > 0 || !input.empty() ? 0 : secondsOfRest(*bench_);
  const double due = std::max(rest_, shortestFrame - secondsSince(lastDraw_));
  return untidy_ || awaitsTidying(*bench_) ? std::min(due, secondsBetweenTidying) : due;
}

void Window::restartGraphics() {
  renderer_.emplace();
  glyphs_->clear();
}

void Window::draw() {
  Workbench& bench = *bench_;
  display_.setFullScreen(bench.presenting());
  const float density = densityFor(bench, display_.pixels(), display_.density());
  const scene::Theme& theme = scene::themeNamed(bench.settings().theme);
  glyphs_->makeRoom();
  renderer_->beginFrame(display_.pixels(), density, convert<float>(restart(lastDraw_)), mouse_);
  Display::Wishes wishes;
  {
    Ui ui{*glyphs_, density, theme, bench.text(), mouse_};
    drawWindow(ui, bench);
    if (ui.caret) wishes.caret = *ui.caret * density;
  }
  wishes.title = titleOf(bench);
  wishes.cursor = wantedCursor();
  if (const ImGuiWindow* list = GImGui->HoveredWindow; list != nullptr && list->ScrollMax.y > 0)
    wishes.pixelsPerNotch = linesPerNotch * ImGui::GetFontSize() * density;
  if (renderer_->endFrame(*glyphs_, theme.backdrop)) display_.showPainted();
  display_.grant(wishes);
  untidy_ = true;
}

}  // namespace moonscope::window
