// What the kernel holds the worker to, whatever the script does to the interpreter.
#pragma once

#include <sys/types.h>

namespace moonscope::worker {

// The worker is killed when this process ends, and leaves no core file when it crashes.
void dieWith(pid_t parent);

// From now on it can compute, read its standard input and talk to the program, and nothing else.
// False if the kernel refuses the filter.
bool confineSystemCalls();

}  // namespace moonscope::worker
