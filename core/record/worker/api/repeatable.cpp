#include "core/record/worker/api/repeatable.h"

#include "core/platform/host.h"
#include "core/record/worker/raw/stock.h"
#include "core/record/worker/session.h"

namespace moonscope::worker {
namespace {

// Only table.sort is given a stopped clock. Any other caller comes after an instruction, and
// sort asks right after it has moved an element.
bool isSorting() { return session.program.workingFunction() == "table.sort"; }

}  // namespace

void makeRepeatable(lua_State* thread) {
  host::stoppedTime = [] {
    return isSorting() ? std::optional<std::time_t>{session.settings.seed} : std::nullopt;
  };
  // Earlier releases use C's generator, which always starts alike.
  if (!linked.traits.seedsMathRandom) return;
  lua_getglobal(thread, "math");
  lua_getfield(thread, -1, "randomseed");
  lua_pushinteger(thread, session.settings.seed);
  lua_call(thread, 1, 0);
  lua_pop(thread, 1);
}

extern "C" {

#if LUA_VERSION_NUM >= 505
unsigned luaL_makeseed(lua_State* thread) {
  return isSorting() ? session.settings.seed : STOCK(luaL_makeseed)(thread);
}
#endif

}  // extern "C"
}  // namespace moonscope::worker
