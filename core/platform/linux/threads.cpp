#include "core/platform/threads.h"

#include <malloc.h>

#include <algorithm>
#include <thread>

namespace moonscope {

std::future<void> startInBackground(std::packaged_task<void()> work) {
  return std::async(std::launch::async, std::move(work));
}

unsigned processorCount() { return std::max(std::thread::hardware_concurrency(), 1U); }

void releaseInBackground(std::shared_ptr<const void> owner) {
  std::thread([last = std::move(owner)]() mutable {
    last.reset();
    // The next run may be built by another thread, which cannot use what this one's kept.
    malloc_trim(0);
  }).detach();
}

}  // namespace moonscope
