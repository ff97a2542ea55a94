#pragma once

#include <cstddef>

namespace moonscope::worker {

// Lua's allocator: the heap, and everything that follows objects from birth to death.
void* reallocate(void* context, void* old, std::size_t oldSize, std::size_t size);

}  // namespace moonscope::worker
