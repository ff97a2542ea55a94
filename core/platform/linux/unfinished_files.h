#pragma once

namespace moonscope {

// Of writeWhole, for a signal handler that is about to end the program.
void removeUnfinishedFiles();

}  // namespace moonscope
