#include "app/window/renderer.h"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <bit>
#include <utility>

#include "app/ui/painter.h"
#include "core/base/numeric.h"
#include "core/platform/paths.h"

namespace moonscope::window {
namespace {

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

// As white with that alpha: WebGL cannot read one channel as another.
void uploadChangedRows(Glyphs& glyphs) {
  const auto [first, end] = glyphs.takeChangedRows();
  if (first >= end) return;
  const auto rows =
      glyphs.atlas().subspan(first * Glyphs::atlasSide, (end - first) * Glyphs::atlasSide);
  std::vector<std::uint8_t> texels(4 * rows.size(), UINT8_MAX);
  for (std::size_t at = 0; at < rows.size(); ++at) texels[4 * at + 3] = rows[at];
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, Glyphs::atlasSide, end - first, GL_RGBA,
                  GL_UNSIGNED_BYTE, texels.data());
}

}  // namespace

Renderer::Renderer() {
  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, Glyphs::atlasSide, Glyphs::atlasSide, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, nullptr);
  ImGui_ImplOpenGL3_Init(venue() == Venue::Desktop ? "#version 330 core" : "#version 300 es");
}

Renderer::~Renderer() { ImGui_ImplOpenGL3_Shutdown(); }

void Renderer::beginFrame(Point pixels, float density, float seconds, const Mouse& mouse) {
  ImGui_ImplOpenGL3_NewFrame();
  context_.beginFrame(pixels, density, seconds, mouse);
}

bool Renderer::endFrame(Glyphs& glyphs, Color backdrop) {
  glBindTexture(GL_TEXTURE_2D, texture_);
  uploadChangedRows(glyphs);
  ImDrawData& frame = context_.endFrame(texture_);
  // Without a graphics card, painting is nearly all the cost of a frame.
  const std::size_t fingerprint = checksumOfFrame(frame);
  if (std::exchange(painted_, fingerprint) == fingerprint) return false;
  const ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed(backdrop));
  glClearColor(color.x, color.y, color.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(&frame);
  return true;
}

}  // namespace moonscope::window
