// A hash that is the same on every machine, so it can be stored.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/numeric.h"

namespace moonscope {

constexpr std::uint64_t fnv1a(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ convert<std::uint8_t>(byte)) * 0x100000001B3;
  return hash;
}

}  // namespace moonscope
