// A full userdata as it lies in the interpreter's memory.
#pragma once

#include "core/record/worker/raw/value.h"

namespace moonscope::worker {

// Up to 5.2 this is a table or nothing, and in 5.1 it is called the environment.
inline std::uint32_t userValueCount(Address userdata) {
  constexpr std::size_t count = at::ifAny(at::in.userdata, "nuvalue");
  return count == at::none ? 1 : load<std::uint16_t>(userdata + count);
}

inline Raw userValue(Address userdata, std::uint32_t index) {
  constexpr std::size_t tag = at::ifAny(at::in.userdata, "ttuv_");
  const Address place = userdata + linked.offsets.userValues + index * at::valueBytes;
  if (at::in.userdata.has("env")) return load(place) == 0 ? Raw{} : Raw::table(load(place));
  return tag == at::none ? Raw::at(place) : Raw::tagged(place, userdata + tag);
}

}  // namespace moonscope::worker
