// Shapes as SVG elements. Text stays text: it can be searched, selected and edited.
#pragma once

#include <iosfwd>

#include "app/export/picture.h"

namespace moonscope::figure {

// Valid UTF-8 as the content of an XML or HTML element or attribute.
std::string markupText(std::string_view text);
std::string cssColor(scene::Color color);

// The elements expect an <svg> with svgRootAttributes.
std::string svgElement(const scene::Shape& shape);
extern const std::string_view svgRootAttributes;

void writeSvg(std::ostream& out, const Picture& picture, std::string_view title);

}  // namespace moonscope::figure
