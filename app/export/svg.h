// Shapes as SVG elements. Text stays text: it can be searched, selected and edited.
#pragma once

#include <iosfwd>

#include "app/export/picture.h"
#include "app/scene/theme.h"

namespace moonscope::figure {

// Valid UTF-8 as the content of an XML or HTML element or attribute.
std::string markupText(std::string_view text);
// The same for HTML, with <code> around what is marked as code.
std::string proseMarkup(std::string_view sentence);
std::string cssColor(scene::Color color);
std::string colorVariables(const scene::Theme& theme);

// The elements expect an <svg> with svgRootAttributes.
std::string svgElement(const scene::Shape& shape);
extern const std::string_view svgRootAttributes;

void writeSvg(std::ostream& out, const Picture& picture, std::string_view title);

}  // namespace moonscope::figure
