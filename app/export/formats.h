// The formats besides SVG.
#pragma once

#include <iosfwd>

#include "app/export/picture.h"
#include "app/export/storyboard.h"

namespace moonscope::figure {

Result<> writeStepper(std::ostream& out, const Storyboard& storyboard);

// Each platform has its own of these.
Result<> writePng(std::ostream& out, const Picture& picture, int width);
Result<> writeGif(std::ostream& out, const Storyboard& storyboard);
Result<> writeSlides(std::ostream& out, const Storyboard& storyboard);
// To the request's output, with its key in `keyFile`.
Result<> writeWorksheet(const Storyboard& storyboard, const std::filesystem::path& keyFile);

}  // namespace moonscope::figure
