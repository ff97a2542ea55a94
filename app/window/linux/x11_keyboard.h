// The keyboard and the input method on X11, over a connection of their own.
//
// GLFW cannot serve here: it also reports the keys that an input method has taken, so Backspace in
// a half-typed word would edit the script. It hides what a key types with Shift or AltGr while Ctrl
// is down, and it cannot place the candidate box.
#pragma once

#include <memory>

#include "app/ui/input.h"

struct GLFWwindow;

namespace moonscope::window {

class X11Keyboard {
 public:
  // glfwInit, on X11 wherever that can be had, and without GLFW taking the input method.
  static bool startGlfw();
  // Null on Wayland, and in a locale that Xlib does not know.
  static std::unique_ptr<X11Keyboard> open(GLFWwindow* window, InputQueue& input);

  struct Connection;  // keeps Xlib's macros out of this header
  explicit X11Keyboard(std::unique_ptr<Connection> connection);
  ~X11Keyboard();
  X11Keyboard(const X11Keyboard&) = delete;
  X11Keyboard& operator=(const X11Keyboard&) = delete;

  // Takes what has arrived, up to and including one key press. False if there was no press.
  bool takePress();
  void setFocused(bool focused);
  void setCaret(std::optional<Point> caret);

  // For this connection and GLFW's.
  void wait(double seconds);
  static void wake();

 private:
  std::unique_ptr<Connection> connection_;
};

}  // namespace moonscope::window
