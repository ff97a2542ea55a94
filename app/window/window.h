// The window as a frame callback, for whichever loop the platform has.
#pragma once

#include <chrono>

#include "app/window/display.h"
#include "app/window/renderer.h"
#include "app/workbench/launch.h"
#include "app/workbench/workbench.h"

namespace moonscope::window {

class Window {
 public:
  static Result<std::shared_ptr<Window>> open(Display& display, Surroundings surroundings,
                                              const Launch& launch);
  Window(Display& display, std::shared_ptr<Workbench> bench, std::shared_ptr<Glyphs> glyphs);

  // Takes the input so far and draws once, if anything has changed. It never waits. Gives the
  // seconds until the next call is due unless input comes first, or nothing once it has closed.
  std::optional<double> frame();
  Workbench& bench() { return *bench_; }
  // After the graphics context was lost, with all that was on it.
  void restartGraphics();

 private:
  using Clock = std::chrono::steady_clock;

  void draw();

  Display& display_;
  std::shared_ptr<Workbench> bench_;
  std::shared_ptr<Glyphs> glyphs_;
  std::optional<Renderer> renderer_{std::in_place};
  Mouse mouse_;
  int framesOwed_ = 0;
  double rest_ = 0;  // how long the picture stays as it is, from the last call
  bool untidy_ = false;
  Clock::time_point lastDraw_ = Clock::now();
  Clock::time_point lastAdvance_ = lastDraw_;
  Clock::time_point lastTidy_ = lastDraw_;
};

}  // namespace moonscope::window
