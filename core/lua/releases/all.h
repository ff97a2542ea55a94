// The records, for code that needs them at compile time. Other code calls releaseOf.
#pragma once

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#include "core/lua/releases/lua51.h"
#include "core/lua/releases/lua52.h"
#include "core/lua/releases/lua53.h"
#include "core/lua/releases/lua54.h"
#include "core/lua/releases/lua55.h"
#pragma GCC diagnostic pop

namespace moonscope::releases {

inline constexpr std::array all{&lua51, &lua52, &lua53, &lua54, &lua55};
static_assert(all.size() == allVersions.size(), "each LuaVersion needs a record, in its order");

consteval const Release& named(std::string_view name) {
  std::size_t index = 0;
  while (all.at(index)->name != name) ++index;
  return *all.at(index);
}

}  // namespace moonscope::releases
