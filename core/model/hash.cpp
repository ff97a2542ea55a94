#include "core/model/hash.h"

#include <cmath>

namespace moonscope {
namespace {

constexpr std::uint32_t signBit = 1U << 31U;

std::uint32_t sumOfHalves(double number) {
  const auto bits = std::bit_cast<std::uint64_t>(number);
  return convert<std::uint32_t>(bits + (bits >> 32U));
}

// The magnitude of a signed 32-bit number; the one that has none gives 0.
std::uint32_t magnitude(std::uint32_t bits) {
  return (bits < signBit ? bits : 0U - bits) & ~signBit;
}

std::uint32_t mantissaPlusExponent(double number) {
  if (!std::isfinite(number)) return 0;
  int exponent = 0;
  const double mantissa = std::frexp(number, &exponent);
  const auto sum = convert<std::uint32_t>(convert<std::int64_t>(mantissa * signBit) + exponent);
  return sum < signBit ? sum : ~sum;
}

}  // namespace

std::size_t stringHashStride(const Rules& rules, std::size_t length) {
  return rules.samplesStrings ? length / 32 + 1 : 1;
}

std::uint32_t stringHashStart(const Rules& rules, std::size_t length, std::uint32_t seed) {
  return (rules.seedsStrings ? seed : 0) ^ convert<std::uint32_t>(length);
}

std::uint32_t hashString(const Rules& rules, std::string_view bytes, std::uint32_t seed) {
  const std::size_t stride = stringHashStride(rules, bytes.size());
  std::uint32_t hash = stringHashStart(rules, bytes.size(), seed);
  for (std::size_t remaining = bytes.size(); remaining >= stride; remaining -= stride) {
    hash = stringHashStep(hash, bytes[remaining - 1]);
  }
  return hash;
}

std::uint32_t hashFloat(const Rules& rules, double number) {
  switch (rules.numberHash) {
    case NumberHash::FloatHalves:
      return number == 0 ? 0 : sumOfHalves(number);
    case NumberHash::FloatHalvesPlusOne:
      return magnitude(sumOfHalves(number + 1));
    default:
      return mantissaPlusExponent(number);
  }
}

std::optional<std::int64_t> exactInteger(double number) {
  if (!(number >= -0x1p63 && number < 0x1p63)) return std::nullopt;
  const auto truncated = convert<std::int64_t>(number);
  if (convert<double>(truncated) != number) return std::nullopt;
  return truncated;
}

}  // namespace moonscope
