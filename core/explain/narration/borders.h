// A border is 0 or a key with a value, such that the next key has none. # may give any of them.
#pragma once

#include <optional>
#include <vector>

#include "core/trace/state/table_state.h"

namespace moonscope {

// Ascending. Nothing for a table of more than `mostPlaces` slots and nodes.
std::optional<std::vector<std::int64_t>> bordersOf(const TableState& table,
                                                   std::uint32_t mostPlaces);

}  // namespace moonscope
