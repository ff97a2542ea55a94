// The worker's memory in all: Lua's heap, and whatever the recorder allocates beside it.
#pragma once

#include <cstdint>

namespace moonscope::worker::budget {

void open(std::uint64_t limitMib);

// Past the limit the run ends here.
void spend(std::uint64_t bytes);
void refund(std::uint64_t bytes);

}  // namespace moonscope::worker::budget
