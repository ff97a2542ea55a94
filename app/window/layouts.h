// Which key a press counts as, on any keyboard layout.
#pragma once

#include "app/ui/input.h"

namespace moonscope::window {

struct Keystroke {
  int place = 0;  // GLFW's code, which names the key in that place on a US keyboard
  int modifiers = 0;
  char32_t symbol = 0;     // what it types; only ASCII is told apart
  char32_t symbolOfA = 0;  // what the key in the place of A types, which shows the alphabet
};

// Nothing for a key such as ü, which only types.
std::optional<KeyPress> keyPressOf(const Keystroke& stroke);

}  // namespace moonscope::window
