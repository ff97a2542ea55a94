// Work that the caller does not wait for.
#pragma once

#include <future>
#include <memory>

namespace moonscope {

// Destroying the result waits for the work.
std::future<void> startInBackground(std::packaged_task<void()> work);

// At least 1. The desktop's alone.
unsigned processorCount();

void releaseInBackground(std::shared_ptr<const void> owner);

}  // namespace moonscope
