// The desktop's window and its OpenGL context.
#pragma once

#include <map>
#include <memory>
#include <utility>

#include "app/window/display.h"
#include "core/base/result.h"

struct GLFWcursor;
struct GLFWwindow;

namespace moonscope::window {

class X11Keyboard;

class GlfwDisplay final : public Display {
 public:
  // `size` is in points, and shrinks to fit the screen.
  static Result<std::shared_ptr<GlfwDisplay>> open(Point size);
  explicit GlfwDisplay(GLFWwindow* window);
  ~GlfwDisplay() override;
  GlfwDisplay(const GlfwDisplay&) = delete;
  GlfwDisplay& operator=(const GlfwDisplay&) = delete;

  // Returns when something happens, or after `seconds`.
  void wait(double seconds);
  static void wake();  // from any thread
  std::string clipboard() const;
  void setClipboard(const std::string& text);

  InputQueue& pollInput() override;
  bool wasDamaged() override { return std::exchange(damaged_, false); }
  bool askedToClose() override;
  Point pixels() const override;
  float density() const override;
  void setFullScreen(bool wanted) override;
  void grant(const Wishes& wishes) override;
  void showPainted() override;

 private:
  static GlfwDisplay& of(GLFWwindow* window);
  void listen();

  GLFWwindow* window_;
  InputQueue input_;
  std::unique_ptr<X11Keyboard> keyboard_;  // null where the keys come from GLFW
  float screenDensity_;
  bool damaged_ = true;
  Wishes granted_;
  std::map<Cursor, GLFWcursor*> cursors_;
  std::optional<std::array<int, 4>> windowed_;  // where to go back to from full screen
};

}  // namespace moonscope::window
