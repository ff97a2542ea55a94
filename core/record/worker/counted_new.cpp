// Everything that the recorder allocates is charged to the worker's budget.
#include <malloc.h>

#include <cstdlib>
#include <new>

#include "core/record/process/budget.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {
namespace {

// Blocks from this size go back to the system when freed. Smaller ones stay with the process, so
// they count by the most that there has been of them.
constexpr int mappedFrom = 1 << 20;
constexpr std::size_t blockOverhead = 16;
std::size_t smallBytesIdle = 0;

[[maybe_unused]] const int thresholdFixed = mallopt(M_MMAP_THRESHOLD, mappedFrom);

void* allocateCounted(std::size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) channel.overflow(Overflow::System);
  const std::size_t bytes = malloc_usable_size(block) + blockOverhead;
  const std::size_t reused = bytes < mappedFrom ? std::min(bytes, smallBytesIdle) : 0;
  smallBytesIdle -= reused;
  budget::spend(bytes - reused);
  return block;
}

void freeCounted(void* block) {
  if (block == nullptr) return;
  const std::size_t bytes = malloc_usable_size(block) + blockOverhead;
  if (bytes < mappedFrom) {
    smallBytesIdle += bytes;
  } else {
    budget::refund(bytes);
  }
  std::free(block);
}

}  // namespace
}  // namespace moonscope::worker

void* operator new(std::size_t size) { return moonscope::worker::allocateCounted(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return moonscope::worker::allocateCounted(size);
}
void operator delete(void* block) noexcept { moonscope::worker::freeCounted(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept {
  moonscope::worker::freeCounted(block);
}
