#include "app/window/layouts.h"

#include <GLFW/glfw3.h>

#include "core/base/numeric.h"

#include <string_view>

namespace moonscope::window {

std::optional<KeyPress> keyPressOf(const Keystroke& stroke) {
  const auto isAscii = [](char32_t symbol) { return symbol > ' ' && symbol <= '~'; };
  const auto [place, modifiers, symbol, symbolOfA] = stroke;
  const bool everywhereAlike = place == GLFW_KEY_SPACE || place >= GLFW_KEY_ESCAPE;
  const bool inLetterPlace = place >= GLFW_KEY_A && place <= GLFW_KEY_Z;
  if (everywhereAlike || (!isAscii(symbolOfA) && (inLetterPlace || !isAscii(symbol)))) {
    return KeyPress{place == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : place, modifiers};
  }
  // On a French keyboard the digits need Shift, and what their keys type without it means nothing.
  const bool meansSomething =
      std::u32string_view{U"+-=[],/?0123456789"}.find(symbol) != std::u32string_view::npos;
  if (place >= GLFW_KEY_0 && place <= GLFW_KEY_9 && !meansSomething)
    return KeyPress{place, modifiers};
  if (!isAscii(symbol)) return std::nullopt;
  // GLFW's codes are ASCII, with capital letters, and + and ? as a US keyboard types them.
  const int key = convert<int>(symbol >= 'a' && symbol <= 'z' ? symbol - 'a' + 'A' : symbol);
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return KeyPress{key, modifiers};
  if (key == '?') return KeyPress{GLFW_KEY_SLASH, modifiers | GLFW_MOD_SHIFT};
  // Shift has done its work in choosing the symbol.
  return KeyPress{key == '+' ? GLFW_KEY_EQUAL : key, modifiers & ~GLFW_MOD_SHIFT};
}

}  // namespace moonscope::window
