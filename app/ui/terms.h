// Which term of the glossary the mouse is on.
#pragma once

#include "app/ui/geometry.h"
#include "core/text/glossary.h"

namespace moonscope::window {

struct PointedTerm {
  Term term;
  Rect rect;
};

std::optional<PointedTerm> termUnder(Point mouse, const scene::Label& label, const Text& text,
                                     const scene::TextMetrics& metrics);

}  // namespace moonscope::window
