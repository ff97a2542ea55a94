// Tells one text of a file from another, on any machine.
#pragma once

#include <fmt/format.h>

#include "core/base/fnv1a.h"

namespace moonscope {

inline std::string fingerprintOf(std::string_view bytes) {
  return fmt::format("{}:{:016x}", bytes.size(), fnv1a(bytes));
}

}  // namespace moonscope
