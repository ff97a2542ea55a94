// Everything that the recorder allocates is charged to the worker's budget.
#include <cstdlib>
#include <new>

#include "core/platform/memory.h"
#include "core/record/process/budget.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {
namespace {

// Small blocks stay with the process when freed, so they count by the most that there has been.
std::size_t smallBytesIdle = 0;

void* allocateCounted(std::size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) channel.overflow(Overflow::System);
  const std::size_t bytes = host::bytesTakenBy(block);
  const std::size_t reused = bytes < host::returnedFrom ? std::min(bytes, smallBytesIdle) : 0;
  smallBytesIdle -= reused;
  budget::spend(bytes - reused);
  return block;
}

void freeCounted(void* block) {
  if (block == nullptr) return;
  const std::size_t bytes = host::bytesTakenBy(block);
  if (bytes < host::returnedFrom) {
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
