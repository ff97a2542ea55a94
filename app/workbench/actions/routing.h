// Sends each key to the overlay, the text field or the command that it is meant for.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

// Takes what the next frame should see: keys at once, and at most one change of a mouse button.
// Whether there was anything.
bool takeInput(Workbench& bench, InputQueue& queue, Mouse& mouse);

}  // namespace moonscope::window
