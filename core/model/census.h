// The arithmetic of a rehash: count the keys, then choose the sizes.
#pragma once

#include <vector>

#include "core/model/table.h"

namespace moonscope::model {

event::Census takeCensus(const Rules& rules, const Table& table, Value newKey);

// The array sizes that Lua tries, in order. It stops where all the integer keys would be too few.
std::vector<event::TestSize> testSizes(const Rules& rules, const event::Census& census);

event::Decide decideSizes(const Rules& rules, const Table& table, const event::Census& census,
                          const std::vector<event::TestSize>& tests);

// The parts that Lua allocates when asked for this much room.
TableShape shapeFor(const Rules& rules, std::uint32_t arraySize, std::uint32_t hashKeys);

}  // namespace moonscope::model
