// Names for the codes in a KeyPress. A letter, digit or punctuation mark is its own ASCII code.
#pragma once

#include "app/ui/input.h"

namespace moonscope::window {

namespace keys {

inline constexpr int escape = 256, enter = 257, tab = 258, backspace = 259, forwardDelete = 261;
inline constexpr int right = 262, left = 263, down = 264, up = 265;
inline constexpr int pageUp = 266, pageDown = 267, home = 268, end = 269;
inline constexpr int f1 = 290, f2 = 291, f3 = 292, f4 = 293, f5 = 294, f8 = 297, f9 = 298,
                     f10 = 299, f11 = 300;
inline constexpr int keypadFirst = 320, keypadMinus = 333, keypadPlus = 334, keypadLast = 336;

// On a Mac, control is the Command key and alt the Control key: Option types characters.
inline constexpr int shift = 1, control = 2, alt = 4;

}  // namespace keys

constexpr bool hasShift(KeyPress press) { return (press.modifiers & keys::shift) != 0; }
constexpr bool hasControl(KeyPress press) { return (press.modifiers & keys::control) != 0; }
constexpr bool hasAlt(KeyPress press) { return (press.modifiers & keys::alt) != 0; }

}  // namespace moonscope::window
