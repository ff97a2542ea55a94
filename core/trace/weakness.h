// Which of a table's references the collector ignores, by its metatable's __mode.
#pragma once

#include <cstdint>

#include "core/model/string_pool.h"
#include "core/trace/state/table_state.h"

namespace moonscope {

enum class Weakness : std::uint8_t { None, Keys, Values, Both };
constexpr bool hasWeakKeys(Weakness mode) {
  return mode == Weakness::Keys || mode == Weakness::Both;
}
constexpr bool hasWeakValues(Weakness mode) {
  return mode == Weakness::Values || mode == Weakness::Both;
}

// None also for a metatable that the trace does not hold.
Weakness weaknessUnder(const TableState* metatable, const StringPool& strings);

}  // namespace moonscope
