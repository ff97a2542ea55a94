#include "core/record/worker/numbering.h"

#include <utility>

#include "core/record/worker/raw/global.h"

namespace moonscope::worker {
namespace {

std::uint8_t typeInHeader(Address block) { return load<std::uint8_t>(block + at::objectTag); }

// Upvalues join the list when they close, so they can be in front of a newer object.
Address newestInList(Address object) {
  while (typeInHeader(object) > LUA_TTHREAD) object = load(object);
  return object;
}

}  // namespace

void Numbering::awaitType(Address block) {
  if (mainThread_ == 0) return;
  // The block may still hold the header of an earlier object.
  store(block + at::objectTag, std::uint8_t{LUA_TNIL});
  latest_ = block;
}

// Any data can look like a header. An object is also the newest in its list, which for userdata
// follows the main thread, unless the collector has just unlinked it.
void Numbering::numberLatest(Address freeing) {
  const Address block = std::exchange(latest_, 0);
  const std::uint8_t type = typeInHeader(block);
  if (!isNumbered(type)) return;
  const RawGlobal global{RawThread{pointerTo<lua_State>(mainThread_)}.global()};
  const Address newest =
      type == LUA_TUSERDATA ? load(mainThread_) : newestInList(global.newestObject());
  if (block == newest || (block == freeing && global.isDead(block))) numberOf(block, type);
}

}  // namespace moonscope::worker
