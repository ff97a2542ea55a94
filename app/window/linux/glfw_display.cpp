#include "app/window/linux/glfw_display.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glad/gl.h>
#include <utf8.h>

#include <bit>
#include <span>
#include <utility>

#include "app/window/layouts.h"
#include "app/window/linux/x11_keyboard.h"
#include "core/base/index.h"
#include "core/base/numeric.h"

namespace moonscope::window {
namespace {

constexpr const char* appId = "moonscope";  // as the desktop entry is named

std::string glfwComplaint() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

// Without X11, only what a key types by itself is known, so Shift stays part of the press.
std::optional<KeyPress> pressByKeyName(int key, int scancode, int modifiers) {
  const auto first = [](const char* name) {
    return convert<char32_t>(name != nullptr ? *name : 0);
  };
  std::optional<KeyPress> press = keyPressOf(
      {key, modifiers, first(glfwGetKeyName(key, scancode)), first(glfwGetKeyName(GLFW_KEY_A, 0))});
  if (press) press->modifiers = modifiers;
  return press;
}

// Where no scale is set, a 4K screen still gets two pixels to a point.
float densityOf(GLFWmonitor* monitor) {
  if (monitor == nullptr) return 1;
  float scale = 1;
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
  return scale != 1 ? scale
                    : convert<float>(std::max(std::min(mode.width / 1920, mode.height / 1080), 1));
}

GLFWmonitor* monitorShowing(int x, int y) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, convert<std::size_t>(count))) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    if (x >= left && x < left + mode.width && y >= top && y < top + mode.height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

GLFWwindow* createWindow(Point size) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a lecturer has a second screen
  glfwWindowHintString(GLFW_X11_CLASS_NAME, appId);
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, appId);
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  float density = densityOf(monitor);
  if (monitor != nullptr) {
    constexpr float titleBar = 40;
    int width = 0;
    int height = 0;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    size = {std::min(size.x, convert<float>(width) / density),
            std::min(size.y, convert<float>(height) / density - titleBar)};
  }
#ifdef GLFW_PLATFORM_WAYLAND
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, appId);
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) density = 1;  // it sizes windows in points
#endif
  return glfwCreateWindow(convert<int>(size.x * density), convert<int>(size.y * density),
                          "Moonscope", nullptr, nullptr);
}

}  // namespace

Result<std::shared_ptr<GlfwDisplay>> GlfwDisplay::open(Point size) {
  if (!X11Keyboard::startGlfw()) {
    return Failure{fmt::format(
        "there is no display to open the window on ({}).\nThese commands need none: trace, "
        "layout, explain, profile, compare, render and versions.",
        glfwComplaint())};
  }
  GLFWwindow* window = createWindow(size);
  if (window == nullptr) {
    const std::string reason = glfwComplaint();
    glfwTerminate();
    return Failure{fmt::format("cannot open a window with OpenGL 3.3: {}", reason)};
  }
  return std::make_shared<GlfwDisplay>(window);
}

GlfwDisplay::GlfwDisplay(GLFWwindow* window)
    : window_(window),
      keyboard_(X11Keyboard::open(window, input_)),
      screenDensity_(densityOf(glfwGetPrimaryMonitor())) {
  glfwSetWindowSizeLimits(window_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  gladLoadGL(glfwGetProcAddress);
  listen();
}

GlfwDisplay::~GlfwDisplay() {
  keyboard_.reset();
  glfwTerminate();
}

GlfwDisplay& GlfwDisplay::of(GLFWwindow* window) {
  return *std::bit_cast<GlfwDisplay*>(glfwGetWindowUserPointer(window));
}

void GlfwDisplay::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_, [](GLFWwindow* from, int key, int scancode, int action, int held) {
    if (action == GLFW_RELEASE) return;
    if (of(from).keyboard_) {
      of(from).keyboard_->takePress();  // now, to keep its order with the mouse
    } else if (const std::optional<KeyPress> press = pressByKeyName(key, scancode, held)) {
      of(from).input_.emplace_back(*press);
    }
  });
  glfwSetCharCallback(window_, [](GLFWwindow* from, unsigned code) {
    if (of(from).keyboard_) return;
    Typed typed;
    utf8::unchecked::append(code, std::back_inserter(typed.text));
    of(from).input_.emplace_back(typed);
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* from, double x, double y) {
    int width = 1;
    glfwGetWindowSize(from, &width, nullptr);
    const double ratio = of(from).pixels().x / convert<double>(std::max(width, 1));
    of(from).input_.emplace_back(MouseMove{{convert<float>(x * ratio), convert<float>(y * ratio)}});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* from, int button, int action, int held) {
    if (button >= Mouse::buttons) return;
    of(from).input_.emplace_back(
        MouseButton{button, action == GLFW_PRESS, (held & GLFW_MOD_SHIFT) != 0});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* from, int entered) {
    const bool dragging = glfwGetMouseButton(from, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    if (entered == GLFW_FALSE && !dragging)
      of(from).input_.emplace_back(MouseMove{Mouse{}.position});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* from, double /*across*/, double notches) {
    of(from).input_.emplace_back(MouseWheel{convert<float>(notches)});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* from, int count, const char** paths) {
    if (count > 0) of(from).input_.emplace_back(Dropped{paths[0]});
  });
  glfwSetWindowFocusCallback(window_, [](GLFWwindow* from, int focused) {
    if (of(from).keyboard_) of(from).keyboard_->setFocused(focused == GLFW_TRUE);
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* from) { of(from).damaged_ = true; });
  glfwSetFramebufferSizeCallback(window_,
                                 [](GLFWwindow* from, int, int) { of(from).damaged_ = true; });
}

void GlfwDisplay::wait(double seconds) {
  if (seconds <= 0) return;
  keyboard_ ? keyboard_->wait(seconds) : glfwWaitEventsTimeout(seconds);
}

void GlfwDisplay::wake() {
  glfwPostEmptyEvent();
  X11Keyboard::wake();
}

InputQueue& GlfwDisplay::pollInput() {
  glfwPollEvents();
  while (keyboard_ && keyboard_->takePress()) {
  }
  return input_;
}

bool GlfwDisplay::askedToClose() {
  const bool asked = glfwWindowShouldClose(window_) != 0;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return asked;
}

Point GlfwDisplay::pixels() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  return {convert<float>(std::max(width, 1)), convert<float>(std::max(height, 1))};
}

float GlfwDisplay::density() const {
  float density = 1;
  glfwGetWindowContentScale(window_, &density, nullptr);
  return density != 1 ? density : screenDensity_;
}

void GlfwDisplay::setFullScreen(bool wanted) {
  if (wanted == windowed_.has_value()) return;
  if (windowed_) {
    const auto [x, y, width, height] = *std::exchange(windowed_, std::nullopt);
    glfwSetWindowMonitor(window_, nullptr, x, y, width, height, GLFW_DONT_CARE);
    return;
  }
  auto& [x, y, width, height] = windowed_.emplace();
  glfwGetWindowPos(window_, &x, &y);
  glfwGetWindowSize(window_, &width, &height);
  if (GLFWmonitor* monitor = monitorShowing(x + width / 2, y + height / 2)) {
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
  }
}

std::string GlfwDisplay::clipboard() const {
  const char* text = glfwGetClipboardString(window_);
  return text != nullptr ? text : "";
}

void GlfwDisplay::setClipboard(const std::string& text) {
  glfwSetClipboardString(window_, text.c_str());
}

void GlfwDisplay::grant(const Wishes& wishes) {
  constexpr std::array shapes{GLFW_ARROW_CURSOR, GLFW_IBEAM_CURSOR, GLFW_HAND_CURSOR,
                              GLFW_HRESIZE_CURSOR, GLFW_VRESIZE_CURSOR};
  if (wishes.title != granted_.title) glfwSetWindowTitle(window_, wishes.title.c_str());
  if (keyboard_) keyboard_->setCaret(wishes.caret);
  if (wishes.cursor != granted_.cursor) {
    GLFWcursor*& cursor = cursors_[wishes.cursor];
    if (cursor == nullptr) cursor = glfwCreateStandardCursor(shapes.at(ordinal(wishes.cursor)));
    glfwSetCursor(window_, cursor);
  }
  granted_ = wishes;
}

void GlfwDisplay::showPainted() { glfwSwapBuffers(window_); }

}  // namespace moonscope::window
