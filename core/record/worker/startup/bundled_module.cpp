#include "core/record/worker/startup/bundled_module.h"

#include "core/record/worker/api/call.h"

extern "C" {
int luaopen_cdemo(lua_State* thread);
// NOLINTBEGIN(modernize-avoid-c-arrays,readability-identifier-naming): defined in C
extern const luaL_Reg cdemo_functions[];
extern const luaL_Reg cdemo_methods[];
extern const luaL_Reg cdemo_metamethods[];
// NOLINTEND(modernize-avoid-c-arrays,readability-identifier-naming)
}

namespace moonscope::worker {
namespace {

lua_CFunction stockSearcher = nullptr;

int searchBundled(lua_State* thread) {
  if (std::string_view{luaL_checkstring(thread, 1)} != "cdemo") return stockSearcher(thread);
  lua_pushcfunction(thread, luaopen_cdemo);
  return 1;
}

void nameModuleFunctions(const std::string& prefix, const luaL_Reg* list) {
  for (; list->name != nullptr; ++list)
    session.program.nameFunction(std::bit_cast<Address>(list->func), prefix + list->name);
}

}  // namespace

void offerBundledModule(lua_State* thread) {
  // This one looks for "a.b" in the library "a", so it has nothing to say about a plain name.
  constexpr int lastSearcher = 4;
  lua_getglobal(thread, "package");
  lua_getfield(thread, -1, LUA_VERSION_NUM == 501 ? "loaders" : "searchers");
  lua_rawgeti(thread, -1, lastSearcher);
  stockSearcher = lua_tocfunction(thread, -1);
  store(stackValue(thread, -1).bits + at::closureCode, &searchBundled);
  lua_pop(thread, 3);

  session.program.nameFunction(std::bit_cast<Address>(&luaopen_cdemo), "luaopen_cdemo");
  nameModuleFunctions("cdemo.", cdemo_functions);
  nameModuleFunctions("vector:", cdemo_methods);
  nameModuleFunctions("vector.", cdemo_metamethods);
}

}  // namespace moonscope::worker
