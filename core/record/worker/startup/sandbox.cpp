#include "core/record/worker/startup/sandbox.h"

#include <utility>

#include "core/record/process/channel.h"
#include "core/record/process/file_access.h"

namespace moonscope::worker {
namespace {

bool always(lua_State* /*thread*/) { return true; }
bool namesFile(lua_State* thread) { return lua_isstring(thread, 1) != 0; }
bool namesForeignFile(lua_State* thread) {
  return namesFile(thread) && !mayLoadByName(lua_tostring(thread, 1));
}
// C code trusts the metatables, upvalues and environments that it has set.
bool concernsC(lua_State* thread) {
  return lua_iscfunction(thread, 1) != 0 || lua_isuserdata(thread, 1) != 0;
}

struct Guard {
  const char* library;
  const char* name;
  Blocked what;
  bool (*applies)(lua_State*);
};

constexpr auto guards = std::to_array<Guard>({
    {"io", "open", Blocked::File, always},
    {"io", "lines", Blocked::File, namesFile},
    {"io", "input", Blocked::File, namesFile},
    {"io", "output", Blocked::File, namesFile},
    {"io", "tmpfile", Blocked::File, always},
    {"io", "popen", Blocked::Program, always},
    {"os", "execute", Blocked::Program, always},
    {"os", "remove", Blocked::File, always},
    {"os", "rename", Blocked::File, always},
    {"os", "tmpname", Blocked::File, always},
    {"package", "loadlib", Blocked::NativeCode, always},
    {"_G", "dofile", Blocked::Module, namesForeignFile},
    {"_G", "loadfile", Blocked::Module, namesForeignFile},
    {"debug", "getregistry", Blocked::Internals, always},
    {"debug", "setlocal", Blocked::Internals, always},
    {"debug", "setuservalue", Blocked::Internals, always},
    {"debug", "setmetatable", Blocked::Internals, concernsC},
    {"debug", "setupvalue", Blocked::Internals, concernsC},
    {"debug", "getfenv", Blocked::Internals, concernsC},
    {"debug", "setfenv", Blocked::Internals, concernsC},
});

std::array<lua_CFunction, guards.size()> originals{};

const std::string& refuse(lua_State* thread, const Guard& guard) {
  if (guard.what == Blocked::Module) return channel.refuse(guard.what, lua_tostring(thread, 1));
  return channel.refuse(guard.what, std::string{guard.library} + '.' + guard.name);
}

template <std::size_t Which>
int guarded(lua_State* thread) {
  const Guard& guard = guards[Which];
  if (guard.applies(thread)) return luaL_error(thread, "%s", refuse(thread, guard).c_str());
  return originals[Which](thread);
}

// Each release has only some of the functions.
void install(lua_State* thread, std::size_t which, lua_CFunction replacement) {
  const Guard& guard = guards.at(which);
  lua_getglobal(thread, guard.library);
  lua_getfield(thread, -1, guard.name);
  originals.at(which) = lua_tocfunction(thread, -1);
  if (originals.at(which) != nullptr) {
    lua_pushcfunction(thread, replacement);
#if LUA_VERSION_NUM == 501
    // The io functions keep the default files in their environment.
    lua_getfenv(thread, -2);
    lua_setfenv(thread, -2);
#endif
    lua_setfield(thread, -3, guard.name);
  }
  lua_pop(thread, 2);
}

template <std::size_t... Which>
void installAll(lua_State* thread, std::index_sequence<Which...> /*all*/) {
  (install(thread, Which, guarded<Which>), ...);
}

}  // namespace

void guardLibraries(lua_State* thread) {
  installAll(thread, std::make_index_sequence<guards.size()>{});
}

}  // namespace moonscope::worker
