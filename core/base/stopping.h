// How long work asks whether it should go on.
#pragma once

#include <stop_token>

namespace moonscope {

// A platform without threads sets this, and draws its window in between.
inline void (*giveWay)() = [] {};

inline bool isStopped(const std::stop_token& stop) {
  giveWay();
  return stop.stop_requested();
}

}  // namespace moonscope
