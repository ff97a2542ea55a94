// Opening what the address of the page names.
#pragma once

#include "app/workbench/launch.h"
#include "app/workbench/workbench.h"

namespace moonscope::window {

// A link from elsewhere shows just what it says, so drafts stay in the File menu.
Result<> openLink(Workbench& bench, const PageAddress& address);

}  // namespace moonscope::window
