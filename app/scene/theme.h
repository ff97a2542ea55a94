// The colours of the window and of every figure.
#pragma once

#include "app/scene/shapes.h"
#include "core/explain/narration/narration.h"

namespace moonscope::scene {

enum class ThemeName : std::uint8_t { Dark, Light };

struct Theme {
  Color backdrop;  // between panels
  Color panel;
  Color raised;  // cells and buttons
  Color border;
  Color text;
  Color muted;
  Color accent;  // chains, collisions, selection
  Color active;  // the current line and the key in hand
  Color relocation;
  Color rehash;
  Color good;
  Color bad;
  Color string;
  Color number;
  Color keyword;  // and booleans
  bool isLight = false;
};

const Theme& themeNamed(ThemeName name);
Color colorOf(const Theme& theme, Mechanism mechanism);
// Of the first, second, ... pointer of a step, in the picture and beside the C source.
Color pointerColor(const Theme& theme, std::size_t position);

}  // namespace moonscope::scene
