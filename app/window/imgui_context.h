// Dear ImGui's context, and all that differs between its releases 1.86 and 1.92.
#pragma once

#include <cstdint>

#include "app/ui/input.h"

struct ImDrawData;

namespace moonscope::window {

// It needs no display, so that tests and benchmarks can draw frames too.
class ImguiContext {
 public:
  ImguiContext();
  ~ImguiContext();
  ImguiContext(const ImguiContext&) = delete;
  ImguiContext& operator=(const ImguiContext&) = delete;

  // `density` is pixels to a point; the mouse and `pixels` are in pixels.
  void beginFrame(Point pixels, float density, float seconds, const Mouse& mouse);
  // All is drawn with `texture`, which holds the atlas of Glyphs.
  ImDrawData& endFrame(std::uint32_t texture);
};

}  // namespace moonscope::window
