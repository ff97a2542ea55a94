#include "core/platform/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <bit>

namespace moonscope::host {
namespace {

[[maybe_unused]] const int thresholdFixed = mallopt(M_MMAP_THRESHOLD, returnedFrom);

bool mapAt(std::uintptr_t start, std::size_t bytes) {
  void* wanted = std::bit_cast<void*>(start);
  void* mapped = mmap(wanted, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  return mapped == wanted;
}

}  // namespace

std::optional<std::uintptr_t> openArena() {
  // Far from the executable, the libraries and the sanitizers' ranges. Some ARM kernels have
  // addresses of only 39 bits.
  for (const unsigned bit : {45U, 36U}) {
    if (mapAt(std::uintptr_t{1} << bit, arenaStep)) return std::uintptr_t{1} << bit;
  }
  return std::nullopt;
}

bool growArena(std::uintptr_t end, std::size_t bytes) {
  if (!mapAt(end, bytes)) return false;
  madvise(std::bit_cast<void*>(end), bytes, MADV_HUGEPAGE);
  return true;
}

void releasePages(std::uintptr_t start, std::size_t bytes) {
  const std::size_t page = sysconf(_SC_PAGESIZE);
  const std::uintptr_t first = (start + page - 1) / page * page;
  const std::uintptr_t end = (start + bytes) / page * page;
  if (first < end) madvise(std::bit_cast<void*>(first), end - first, MADV_DONTNEED);
}

std::size_t bytesTakenBy(void* block) {
  constexpr std::size_t header = 16;
  return malloc_usable_size(block) + header;
}

}  // namespace moonscope::host
