// Prose as a scene's one-line labels.
#pragma once

#include "app/scene/shapes.h"

namespace moonscope::figure {

// The label's text in lines no wider than `width`, broken where its language allows.
std::vector<std::string> wrapped(const scene::Label& label, float width,
                                 const scene::TextMetrics& metrics);

// The label, made smaller if it is wider than `width`.
scene::Label fitted(scene::Label label, float width, const scene::TextMetrics& metrics);

// A source's lines as valid UTF-8, split where Lua counts a new line.
std::vector<std::string> linesOf(std::string_view source);

}  // namespace moonscope::figure
