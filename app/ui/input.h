// Keys, text and the mouse, in the order that they happened, however slow the frames are.
#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "app/ui/geometry.h"

namespace moonscope::window {

// GLFW's codes, with letters, digits and punctuation as the keyboard's layout has them.
struct KeyPress {
  int key = 0;
  int modifiers = 0;

  bool operator==(const KeyPress&) const = default;
};

struct Typed {
  std::string text;
};

struct Dropped {
  std::filesystem::path path;
};

struct MouseMove {
  Point to;
};

struct MouseButton {
  int button = 0;
  bool down = false;
  bool shift = false;
};

struct MouseWheel {
  float notches = 0;
};

using Input = std::variant<KeyPress, Typed, Dropped, MouseMove, MouseButton, MouseWheel>;
using InputQueue = std::deque<Input>;

// What one frame sees of the mouse.
struct Mouse {
  static constexpr int buttons = 3;

  Point position{-1e5F, -1e5F};
  std::array<bool, buttons> down{};
  float wheel = 0;
  bool shift = false;
  bool resting = false;  // keys have been used since, so it points at nothing
};

}  // namespace moonscope::window
