// The formats that hold a whole job in one file.
#pragma once

#include <iosfwd>

#include "app/export/job.h"

namespace moonscope::figure {

Result<> writeGif(std::ostream& out, const Job& job);
Result<> writeStepper(std::ostream& out, const Job& job);
Result<> writeWorksheet(std::ostream& out, const Job& job);

}  // namespace moonscope::figure
