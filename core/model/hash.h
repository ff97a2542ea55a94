// From a key to its main position. In every release that is one remainder: hash % modulus.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/lua/rules.h"
#include "core/model/value.h"

namespace moonscope {

struct Position {
  std::uint64_t hash = 0;
  std::uint32_t modulus = 1;
  NodeIndex node;
};

// Bytes are read from the last one backwards, this far apart, while a whole stride remains.
std::size_t stringHashStride(const Rules& rules, std::size_t length);
std::uint32_t stringHashStart(const Rules& rules, std::size_t length, std::uint32_t seed);
constexpr std::uint32_t stringHashStep(std::uint32_t hash, char byte) {
  return hash ^ ((hash << 5U) + (hash >> 2U) + convert<std::uint8_t>(byte));
}
std::uint32_t hashString(const Rules& rules, std::string_view bytes, std::uint32_t seed);

std::uint32_t hashFloat(const Rules& rules, double number);

// The integer that equals this float, if 64 bits hold one.
std::optional<std::int64_t> exactInteger(double number);

inline Position mainPosition(const Rules& rules, Key key, std::uint32_t nodeCount) {
  const auto byLowBits = [&](std::uint64_t hash) {
    return Position{hash, nodeCount, NodeIndex{convert<std::uint32_t>(hash & (nodeCount - 1))}};
  };
  // An odd modulus, because addresses and floats tend to end in zero bits.
  const auto byOddModulus = [&](std::uint64_t hash) {
    const std::uint32_t modulus = (nodeCount - 1) | 1U;
    return Position{hash, modulus, NodeIndex{convert<std::uint32_t>(hash % modulus)}};
  };
  switch (key.value.kind()) {
    case Kind::String:
      return byLowBits(key.hash);
    case Kind::Boolean:
      return byLowBits(key.value.bits());
    case Kind::Integer:
      if (rules.numberHash == NumberHash::IntegerModulo) return byOddModulus(key.value.bits());
      if (rules.numberHash == NumberHash::IntegerLowBits) return byLowBits(key.value.bits());
      return byOddModulus(hashFloat(rules, convert<double>(key.value.asInteger())));
    case Kind::Float:
      return byOddModulus(hashFloat(rules, key.value.asFloat()));
    default:
      return byOddModulus(key.hash);
  }
}

}  // namespace moonscope
