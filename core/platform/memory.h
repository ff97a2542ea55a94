// The memory under a worker's Lua heap and its own allocations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace moonscope::host {

// The arena grows by multiples of this, and using one byte can bring in so many.
inline constexpr std::size_t arenaStep = std::size_t{2} << 20U;

// The start of one step of zeroed memory with free addresses above it. Their low 32 bits, which
// Lua hashes, are the same on every machine.
std::optional<std::uintptr_t> openArena();
bool growArena(std::uintptr_t end, std::size_t bytes);
// Gives back the whole pages in this range, whose contents are then lost.
void releasePages(std::uintptr_t start, std::size_t bytes);

// From this size a block of malloc's goes back to the system when it is freed.
inline constexpr std::size_t returnedFrom = std::size_t{1} << 20U;
std::size_t bytesTakenBy(void* block);

}  // namespace moonscope::host
