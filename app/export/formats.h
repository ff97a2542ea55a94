// The formats that hold a whole storyboard in one file.
#pragma once

#include <iosfwd>

#include "app/export/storyboard.h"

namespace moonscope::figure {

Result<> writeGif(std::ostream& out, const Storyboard& storyboard);
Result<> writeStepper(std::ostream& out, const Storyboard& storyboard);
Result<> writeWorksheet(std::ostream& out, const Storyboard& storyboard);

}  // namespace moonscope::figure
