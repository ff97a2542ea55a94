#include "core/record/worker/api/repeatable.h"

#include <dlfcn.h>

#include <ctime>

#include "core/record/worker/raw/stock.h"
#include "core/record/worker/session.h"

namespace moonscope::worker {
namespace {

// Only table.sort is given a stopped clock. Any other caller comes after an instruction, and
// sort asks right after it has moved an element.
bool isSorting() { return session.program.workingFunction() == "table.sort"; }

}  // namespace

void makeRepeatable(lua_State* thread) {
  // Earlier releases use C's generator, which always starts alike.
  if (!linked.traits.seedsMathRandom) return;
  lua_getglobal(thread, "math");
  lua_getfield(thread, -1, "randomseed");
  lua_pushinteger(thread, session.settings.seed);
  lua_call(thread, 1, 0);
  lua_pop(thread, 1);
}

extern "C" {

std::clock_t clock() noexcept {
  static const auto real = std::bit_cast<decltype(&clock)>(dlsym(RTLD_NEXT, "clock"));
  return isSorting() ? 0 : real();
}

std::time_t time(std::time_t* copy) noexcept {
  static const auto real = std::bit_cast<decltype(&time)>(dlsym(RTLD_NEXT, "time"));
  return isSorting() ? session.settings.seed : real(copy);
}

#if LUA_VERSION_NUM >= 505
unsigned luaL_makeseed(lua_State* thread) {
  return isSorting() ? session.settings.seed : STOCK(luaL_makeseed)(thread);
}
#endif

}  // extern "C"
}  // namespace moonscope::worker
