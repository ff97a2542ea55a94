// The window on a desktop, from launch to close.
#pragma once

#include "app/workbench/launch.h"

namespace moonscope::window {

// Fails if there is no display or the file cannot be read.
Result<> run(const Launch& launch);

}  // namespace moonscope::window
