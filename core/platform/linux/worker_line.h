// What the program and its worker agree on, to reach each other.
#pragma once

#include <csignal>

namespace moonscope::worker_line {

inline constexpr int toWorker = 3;
inline constexpr int fromWorker = 4;
inline constexpr int flushSignal = SIGUSR1;
inline constexpr int stopSignal = SIGTERM;

}  // namespace moonscope::worker_line
