// Light functions and light userdata are never allocated, so they are numbered when first pushed.
#include "core/record/process/channel.h"
#include "core/record/worker/api/steps.h"
#include "core/record/worker/raw/stock.h"
#include "core/record/worker/session.h"

namespace moonscope::worker {

extern "C" {

void lua_pushcclosure(lua_State* thread, lua_CFunction function, int upvalues) {
  if (linked.traits.hasLightFunctions && upvalues == 0) {
    const Channel::Busy busy(channel);
    session.identities.valueOf({std::bit_cast<Address>(function), raw_tag::lightFunction});
  }
  const auto real = [=] { STOCK(lua_pushcclosure)(thread, function, upvalues); };
  asStep(api("lua_pushcclosure"), thread, real);
}

void lua_pushlightuserdata(lua_State* thread, void* pointer) {
  asStep(api("lua_pushlightuserdata"), thread, [=] {
    STOCK(lua_pushlightuserdata)(thread, pointer);
  });
  const Channel::Busy busy(channel);
  session.identities.valueOf({addressOf(pointer), LUA_TLIGHTUSERDATA});
}

}  // extern "C"
}  // namespace moonscope::worker
