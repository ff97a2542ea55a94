#include "core/record/worker/library_names.h"

#include <map>

#include "core/record/worker/api_call.h"

namespace moonscope::worker {
namespace {

void nameLibraryValue(Raw value, const std::string& name) {
  if (value.isTable()) session.identities.nameLibraryTable(value.bits, name);
  if (value.isFunction()) session.program.nameFunction(value.entryPoint(), name);
}

// In order of name, because the first name given to an object is the one it keeps.
std::map<std::string, Raw> fieldsOf(Raw table) {
  std::map<std::string, Raw> fields;
  if (!table.isTable()) return fields;
  const RawTable raw{table.bits};
  for (NodeIndex index{0}; index.value < raw.nodeCount(); ++index.value) {
    const RawNode node = raw.node(index);
    if (node.key.isString()) fields.emplace(bytesOf(node.key.bits), node.value);
  }
  return fields;
}

// These make C functions that are in no table.
void nameProducts(lua_State* thread) {
  constexpr std::string_view samples =
      "return ipairs({}), string.gmatch('', ''), coroutine.wrap(function() end)";
  constexpr std::array names{"ipairs", "string.gmatch", "coroutine.wrap"};
  luaL_loadbuffer(thread, samples.data(), samples.size(), "=");
  lua_call(thread, 0, names.size());
  int index = -convert<int>(names.size());
  for (const char* name : names) nameLibraryValue(stackValue(thread, index++), name);
  lua_pop(thread, convert<int>(names.size()));
}

}  // namespace

void nameLibraries(lua_State* thread) {
  lua_getglobal(thread, "_G");
  const Raw globals = stackValue(thread, -1);
  lua_pop(thread, 1);
  session.variables.setGlobals(globals.bits);

  const std::map<std::string, Raw> libraries = fieldsOf(globals);
  for (const auto& [name, library] : libraries) nameLibraryValue(library, name);
  for (const auto& [name, library] : libraries) {
    const std::string prefix = name + '.';
    for (const auto& [field, value] : fieldsOf(library)) nameLibraryValue(value, prefix + field);
  }
  const Raw registry = stackValue(thread, LUA_REGISTRYINDEX);
  nameLibraryValue(registry, "registry");
  for (const auto& [name, value] : fieldsOf(registry)) nameLibraryValue(value, "registry." + name);
  nameLibraryValue(Raw::table(session.global.metatableOf({0, LUA_TSTRING})), "string metatable");
  nameProducts(thread);
}

}  // namespace moonscope::worker
