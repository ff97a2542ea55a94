// The system's window and its OpenGL context.
#pragma once

#include <map>
#include <memory>

#include "app/ui/glyphs.h"
#include "app/window/imgui_context.h"

struct GLFWcursor;
struct GLFWwindow;

namespace moonscope::window {

class X11Keyboard;

class Display {
 public:
  // `size` is in points, and shrinks to fit the screen.
  static Result<std::shared_ptr<Display>> open(Point size);
  explicit Display(GLFWwindow* window);
  ~Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;

  // Returns when something happens, or after `seconds`.
  void wait(double seconds);
  static void wake();                        // from any thread
  InputQueue& pollInput();                   // with all that has arrived; it never waits
  bool damaged() const { return damaged_; }  // the system wants the window painted again
  bool askedToClose();                       // since the last call

  Point pixels() const;
  float density() const;
  void setTitle(const std::string& title);
  // In pixels. The input method works only while there is a caret, and shows its candidates there.
  void setCaret(std::optional<Point> caret);
  void setFullScreen(bool wanted);
  std::string clipboard() const;
  void setClipboard(const std::string& text);

  void beginFrame(float density, float seconds, const Mouse& mouse);
  void endFrame(Glyphs& glyphs, Color backdrop);

 private:
  static Display& of(GLFWwindow* window);
  void listen();
  void showCursor();

  GLFWwindow* window_;
  std::optional<ImguiContext> context_;
  InputQueue input_;
  std::unique_ptr<X11Keyboard> keyboard_;  // null where the keys come from GLFW
  float screenDensity_;
  std::uint32_t texture_ = 0;
  bool damaged_ = true;
  std::size_t painted_ = 0;  // the fingerprint of what is on screen
  int cursor_ = 0;
  std::map<int, GLFWcursor*> cursors_;
  std::string title_;
  std::optional<std::array<int, 4>> windowed_;  // where to go back to from full screen
};

}  // namespace moonscope::window
