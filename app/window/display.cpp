#include "app/window/display.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glad/gl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <utf8.h>

#include <bit>
#include <span>
#include <utility>

#include "app/ui/painter.h"
#include "app/window/layouts.h"
#include "app/window/linux/x11_keyboard.h"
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

std::size_t checksumOfFrame(const ImDrawData& frame) {
  std::size_t fingerprint = 0;
  for (int index = 0; index < frame.CmdListsCount; ++index) {
    const ImVector<ImDrawVert>& vertices = frame.CmdLists[index]->VtxBuffer;
    const std::string_view bytes{std::bit_cast<const char*>(vertices.Data),
                                 convert<std::size_t>(vertices.size_in_bytes())};
    fingerprint = fingerprint * 31 + std::hash<std::string_view>{}(bytes);
  }
  return fingerprint;
}

GLuint createAtlasTexture() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  constexpr std::array<GLint, 4> coverageAsAlpha{GL_ONE, GL_ONE, GL_ONE, GL_RED};
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, coverageAsAlpha.data());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, Glyphs::atlasSide, Glyphs::atlasSide, 0, GL_RED,
               GL_UNSIGNED_BYTE, nullptr);
  return texture;
}

}  // namespace

Result<std::shared_ptr<Display>> Display::open(Point size) {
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
  return std::make_shared<Display>(window);
}

Display::Display(GLFWwindow* window)
    : window_(window),
      keyboard_(X11Keyboard::open(window, input_)),
      screenDensity_(densityOf(glfwGetPrimaryMonitor())) {
  glfwSetWindowSizeLimits(window_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  gladLoadGL(glfwGetProcAddress);
  texture_ = createAtlasTexture();
  context_.emplace();
  ImGui_ImplOpenGL3_Init("#version 330 core");
  listen();
}

Display::~Display() {
  ImGui_ImplOpenGL3_Shutdown();
  context_.reset();
  keyboard_.reset();
  glfwTerminate();
}

Display& Display::of(GLFWwindow* window) {
  return *std::bit_cast<Display*>(glfwGetWindowUserPointer(window));
}

void Display::listen() {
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

void Display::wait(double seconds) {
  if (seconds <= 0) return;
  keyboard_ ? keyboard_->wait(seconds) : glfwWaitEventsTimeout(seconds);
}

void Display::wake() {
  glfwPostEmptyEvent();
  X11Keyboard::wake();
}

InputQueue& Display::pollInput() {
  glfwPollEvents();
  while (keyboard_ && keyboard_->takePress()) {
  }
  return input_;
}

bool Display::askedToClose() {
  const bool asked = glfwWindowShouldClose(window_) != 0;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return asked;
}

Point Display::pixels() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  return {convert<float>(std::max(width, 1)), convert<float>(std::max(height, 1))};
}

float Display::density() const {
  float density = 1;
  glfwGetWindowContentScale(window_, &density, nullptr);
  return density != 1 ? density : screenDensity_;
}

void Display::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Display::setCaret(std::optional<Point> caret) {
  if (keyboard_) keyboard_->setCaret(caret);
}

void Display::setFullScreen(bool wanted) {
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

std::string Display::clipboard() const {
  const char* text = glfwGetClipboardString(window_);
  return text != nullptr ? text : "";
}

void Display::setClipboard(const std::string& text) {
  glfwSetClipboardString(window_, text.c_str());
}

void Display::showCursor() {
  if (cursor_ == ImGui::GetMouseCursor()) return;
  cursor_ = ImGui::GetMouseCursor();
  const int shape = cursor_ == ImGuiMouseCursor_TextInput  ? GLFW_IBEAM_CURSOR
                    : cursor_ == ImGuiMouseCursor_Hand     ? GLFW_HAND_CURSOR
                    : cursor_ == ImGuiMouseCursor_ResizeEW ? GLFW_HRESIZE_CURSOR
                    : cursor_ == ImGuiMouseCursor_ResizeNS ? GLFW_VRESIZE_CURSOR
                                                           : GLFW_ARROW_CURSOR;
  GLFWcursor*& cursor = cursors_[shape];
  if (cursor == nullptr) cursor = glfwCreateStandardCursor(shape);
  glfwSetCursor(window_, cursor);
}

void Display::beginFrame(float density, float seconds, const Mouse& mouse) {
  ImGui_ImplOpenGL3_NewFrame();
  context_->beginFrame(pixels(), density, seconds, mouse);
}

void Display::endFrame(Glyphs& glyphs, Color backdrop) {
  showCursor();
  if (const auto [first, end] = glyphs.takeChangedRows(); first < end) {
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, Glyphs::atlasSide, end - first, GL_RED,
                    GL_UNSIGNED_BYTE, &glyphs.atlas()[first * Glyphs::atlasSide]);
  }
  ImDrawData& frame = context_->endFrame(texture_);
  // Without a graphics card, painting is nearly all the cost of a frame.
  const std::size_t fingerprint = checksumOfFrame(frame);
  const bool same = std::exchange(painted_, fingerprint) == fingerprint;
  if (!std::exchange(damaged_, false) && same) return;
  const ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed(backdrop));
  glClearColor(color.x, color.y, color.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(&frame);
  glfwSwapBuffers(window_);
}

}  // namespace moonscope::window
