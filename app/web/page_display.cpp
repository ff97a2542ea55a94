#include "app/web/page_display.h"

#include <emscripten/html5.h>

#include <array>

#include "core/base/index.h"
#include "core/platform/web/page.h"

namespace moonscope::window {

bool PageDisplay::openContext() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  attributes.enableExtensionsByDefault = false;
  const auto context = emscripten_webgl_create_context("#canvas", &attributes);
  return context != 0 &&
         emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

Point PageDisplay::pixels() const {
  const val canvas = page()["canvas"];
  return {canvas["width"].as<float>(), canvas["height"].as<float>()};
}

float PageDisplay::density() const { return val::global("devicePixelRatio").as<float>(); }

void PageDisplay::setFullScreen(bool wanted) {
  if (std::exchange(fullScreen_, wanted) != wanted) page().call<void>("setFullScreen", wanted);
}

void PageDisplay::grant(const Wishes& wishes) {
  constexpr std::array cursors{"default", "text", "pointer", "ew-resize", "ns-resize"};
  takesText_ = wishes.caret.has_value();
  val asked = val::object();
  asked.set("title", wishes.title);
  asked.set("cursor", val{cursors.at(ordinal(wishes.cursor))});
  if (wishes.caret) asked.set("caret", val::array(std::vector{wishes.caret->x, wishes.caret->y}));
  if (wishes.pixelsPerNotch) asked.set("pixelsPerNotch", *wishes.pixelsPerNotch);
  page().call<void>("grant", asked);
}

}  // namespace moonscope::window
