#include "app/window/imgui_context.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <bit>

#include "app/ui/glyphs.h"

namespace moonscope::window {
namespace {

void feedMouse(ImGuiIO& io, const Mouse& mouse, float density) {
  const ImVec2 position{mouse.position.x / density, mouse.position.y / density};
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(position.x, position.y);
  io.AddMouseWheelEvent(0, mouse.wheel);
  for (int button = 0; button < Mouse::buttons; ++button) {
    io.AddMouseButtonEvent(button, mouse.down[button]);
  }
#else
  io.MousePos = position;
  io.MouseWheel = mouse.wheel;
  std::copy(mouse.down.begin(), mouse.down.end(), io.MouseDown);
#endif
}

void useTexture(ImDrawCmd& command, std::uint32_t texture) {
  const auto id = std::bit_cast<ImTextureID>(std::uintptr_t{texture});
#if IMGUI_VERSION_NUM >= 19200
  command.TexRef = ImTextureRef{id};
#else
  command.TextureId = id;
#endif
}

}  // namespace

ImguiContext::ImguiContext() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  // Its own font is never drawn, but a frame cannot begin without one.
#if IMGUI_VERSION_NUM >= 19200
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
  io.Fonts->Build();
#endif
  ImGuiStyle& style = ImGui::GetStyle();
  style.AntiAliasedLinesUseTex = false;
  style.WindowPadding = style.ItemSpacing = {0, 0};
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
}

ImguiContext::~ImguiContext() { ImGui::DestroyContext(); }

void ImguiContext::beginFrame(Point pixels, float density, float seconds, const Mouse& mouse) {
  ImGuiIO& io = ImGui::GetIO();
  // The renderer multiplies these and rounds down.
  io.DisplaySize = {(pixels.x + 0.01F) / density, (pixels.y + 0.01F) / density};
  io.DisplayFramebufferScale = {density, density};
  io.DeltaTime = std::max(seconds, 1e-4F);
  ImGui::GetStyle().CircleTessellationMaxError = 0.2F / density;
  feedMouse(io, mouse, density);
  ImGui::NewFrame();
  io.Fonts->TexUvWhitePixel = {Glyphs::solidTexel.x, Glyphs::solidTexel.y};
  ImGui::GetDrawListSharedData()->TexUvWhitePixel = io.Fonts->TexUvWhitePixel;
}

ImDrawData& ImguiContext::endFrame(std::uint32_t texture) {
  ImGui::Render();
  ImDrawData& data = *ImGui::GetDrawData();
  for (int index = 0; index < data.CmdListsCount; ++index) {
    for (ImDrawCmd& command : data.CmdLists[index]->CmdBuffer) useTexture(command, texture);
  }
  return data;
}

}  // namespace moonscope::window
