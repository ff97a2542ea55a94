// Sentences as shapes, for the window and for figures. Code in them is set in the code's font, on
// a faint plate.
#pragma once

#include "app/scene/shapes.h"

namespace moonscope::scene {

float proseWidth(std::string_view line, const Pen& pen, const TextMetrics& metrics);

// Lines no wider than `width`, broken where the language allows. Code that fits stays whole.
std::vector<std::string> wrapped(std::string_view sentences, float width, const Pen& pen,
                                 const TextMetrics& metrics);
// One line, ending in … if it had to lose its end.
std::string shortened(std::string_view line, float width, const Pen& pen,
                      const TextMetrics& metrics);

// Its labels are aligned left, whatever the pen.
std::vector<Shape> proseShapes(Point at, std::string_view line, const Pen& pen,
                               const TextMetrics& metrics);

}  // namespace moonscope::scene
