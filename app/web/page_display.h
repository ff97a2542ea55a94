// The page's canvas. What the user does there arrives through main.cpp.
#pragma once

#include <utility>

#include "app/window/display.h"

namespace moonscope::window {

class PageDisplay final : public Display {
 public:
  // Makes the canvas's WebGL 2 context the current one. False if there is none.
  static bool openContext();

  void damage() { damaged_ = true; }
  bool takesText() const { return takesText_; }

  InputQueue& pollInput() override { return input_; }
  bool wasDamaged() override { return std::exchange(damaged_, false); }
  bool askedToClose() override { return false; }
  Point pixels() const override;
  float density() const override;
  void setFullScreen(bool wanted) override;
  void grant(const Wishes& wishes) override;
  void showPainted() override {}  // the browser does, once control returns to it

 private:
  InputQueue input_;
  bool damaged_ = true;
  bool fullScreen_ = false;
  bool takesText_ = false;
};

}  // namespace moonscope::window
