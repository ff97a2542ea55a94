// Where the window is shown: a window of the desktop, or a page of a browser.
#pragma once

#include <optional>

#include "app/ui/input.h"

namespace moonscope::window {

class Display {
 public:
  enum class Cursor : std::uint8_t { Arrow, Text, Hand, Sideways, Upright };

  // What a frame asks of the system, besides its picture.
  struct Wishes {
    std::string title;
    Cursor cursor = Cursor::Arrow;
    // In pixels. The input method works only while there is a caret, and shows its candidates
    // there.
    std::optional<Point> caret;
    // Over a list that scrolls: how many pixels a notch of the wheel moves it. A finger does that
    // too.
    std::optional<float> pixelsPerNotch;
  };

  virtual ~Display() = default;

  virtual InputQueue& pollInput() = 0;  // with all that has arrived; it never waits
  // Both are since the last call.
  virtual bool wasDamaged() = 0;
  virtual bool askedToClose() = 0;

  virtual Point pixels() const = 0;
  virtual float density() const = 0;
  virtual void setFullScreen(bool wanted) = 0;
  virtual void grant(const Wishes& wishes) = 0;
  virtual void showPainted() = 0;
};

}  // namespace moonscope::window
