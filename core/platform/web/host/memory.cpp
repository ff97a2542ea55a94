#include "core/platform/memory.h"

#include <malloc.h>

namespace moonscope::host {
namespace {

// Pointers have 64 bits, of which the machine uses the low 32. So this is the start of the memory,
// and every address in the arena is the desktop's.
constexpr std::uintptr_t arenaStart = std::uintptr_t{1} << 45U;

}  // namespace

std::optional<std::uintptr_t> openArena() { return arenaStart; }

bool growArena(std::uintptr_t end, std::size_t bytes) {
  return end + bytes <= arenaStart + ARENA_BYTES;
}

// WebAssembly has no way to give memory back.
void releasePages(std::uintptr_t /*start*/, std::size_t /*bytes*/) {}

std::size_t bytesTakenBy(void* block) { return malloc_usable_size(block) + sizeof(std::size_t); }

}  // namespace moonscope::host
