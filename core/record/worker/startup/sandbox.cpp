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
  const char* what;
  bool (*applies)(lua_State*);
};

constexpr auto guards = std::to_array<Guard>({
    {"io", "open", "io.open (opening a file)", always},
    {"io", "lines", "io.lines (reading a file)", namesFile},
    {"io", "input", "io.input (reading a file)", namesFile},
    {"io", "output", "io.output (writing a file)", namesFile},
    {"io", "tmpfile", "io.tmpfile (writing a file)", always},
    {"io", "popen", "io.popen (starting a program)", always},
    {"os", "execute", "os.execute (starting a program)", always},
    {"os", "remove", "os.remove (removing a file)", always},
    {"os", "rename", "os.rename (renaming a file)", always},
    {"os", "tmpname", "os.tmpname (creating a file)", always},
    {"package", "loadlib", "package.loadlib (loading a C library)", always},
    {"_G", "dofile", "dofile of anything but a .lua file in the script's folder", namesForeignFile},
    {"_G", "loadfile", "loadfile of anything but a .lua file in the script's folder",
     namesForeignFile},
    {"debug", "getregistry", "debug.getregistry", always},
    {"debug", "setlocal", "debug.setlocal", always},
    {"debug", "setuservalue", "debug.setuservalue", always},
    {"debug", "setmetatable", "debug.setmetatable on userdata or a C function", concernsC},
    {"debug", "setupvalue", "debug.setupvalue on a C function", concernsC},
    {"debug", "getfenv", "debug.getfenv on userdata or a C function", concernsC},
    {"debug", "setfenv", "debug.setfenv on userdata or a C function", concernsC},
});

std::array<lua_CFunction, guards.size()> originals{};

template <std::size_t Which>
int guarded(lua_State* thread) {
  const Guard& guard = guards[Which];
  if (guard.applies(thread)) return luaL_error(thread, "%s", channel.refuse(guard.what).c_str());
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

void enterSandbox(lua_State* thread) {
  installAll(thread, std::make_index_sequence<guards.size()>{});
  restrictFiles();
}

}  // namespace moonscope::worker
