// Dear ImGui's frames on the current OpenGL 3.3 or WebGL 2 context.
#pragma once

#include "app/ui/glyphs.h"
#include "app/window/imgui_context.h"

namespace moonscope::window {

class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  void beginFrame(Point pixels, float density, float seconds, const Mouse& mouse);
  // False if it painted nothing, because the frame is the last one again.
  bool endFrame(Glyphs& glyphs, Color backdrop);
  void forgetPainted() { painted_ = 0; }

 private:
  ImguiContext context_;
  std::uint32_t texture_ = 0;
  std::size_t painted_ = 0;  // the fingerprint of what is on screen
};

}  // namespace moonscope::window
