#pragma once

#include <compare>
#include <cstdint>

namespace moonscope {

// Step n is the n-th event, and the state that it leaves. Step 0 is before the first.
struct Step {
  constexpr Step next() const { return {number + 1}; }
  constexpr Step previous() const { return {number - 1}; }
  constexpr bool operator==(const Step&) const = default;
  constexpr std::strong_ordering operator<=>(const Step& other) const {
    return number <=> other.number;
  }

  std::uint32_t number = 0;
};

// Both ends are included.
struct StepRange {
  Step first;
  Step last;
};

}  // namespace moonscope
