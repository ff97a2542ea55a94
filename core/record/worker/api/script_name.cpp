#include "core/record/worker/api/script_name.h"

#include "core/record/worker/api/call.h"

namespace moonscope::worker {
namespace {

// Enough for a file name of 255 bytes, twice, with the companions.
constexpr std::size_t roomForNames = 760;
constexpr const char* chunkNameFiller = "(chunk name)";

Address chunkNameString = 0;
bool standsIn = false;

// The two are one interned string and one other object, however long the text is.
void pushWithCompanion(lua_State* thread, const std::string& text, const char* filler) {
  const std::uint32_t interned = session.global.strings().stringCount();
  lua_pushlstring(thread, text.data(), text.size());
  if (session.global.strings().stringCount() == interned) {
    lua_pushstring(thread, filler);
  } else {
    lua_newuserdata(thread, 0);
  }
}

void giveSource(Address prototype) {
  store(prototype + at::proto.source, chunkNameString);
  const RawPrototype parent{prototype};
  for (const Address child : parent.children()) giveSource(child);
}

}  // namespace

void pushScriptName(lua_State* thread, const std::string& name) {
  lua_gc(thread, LUA_GCSTOP, 0);
  const int top = lua_gettop(thread);
  session.heap.beginAside();
  pushWithCompanion(thread, name, "(script name)");
  pushWithCompanion(thread, '@' + name, chunkNameFiller);
  chunkNameString = stackValue(thread, -2).bits;
  lua_newuserdata(thread, roomForNames - std::min(roomForNames, session.heap.bytesAside()));
  session.heap.endAside();
  // In the registry itself they are all marked in one step, of a cycle that starts afresh.
  lua_pushvalue(thread, top + 1);
  while (lua_gettop(thread) > top + 1) luaL_ref(thread, LUA_REGISTRYINDEX);
  lua_gc(thread, LUA_GCRESTART, 0);
  lua_gc(thread, LUA_GCCOLLECT, 0);
}

const char* nameForCompiler(const char* chunkName) {
  static bool asked = false;
  standsIn =
      session.heap.inScript() && !std::exchange(asked, true) && isLongString(chunkNameString);
  return standsIn ? chunkNameFiller : chunkName;
}

void restoreScriptName(Address prototype) {
  if (standsIn) giveSource(prototype);
}

}  // namespace moonscope::worker
