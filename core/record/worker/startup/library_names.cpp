#include "core/record/worker/startup/library_names.h"

#include <algorithm>
#include <map>

#include "core/model/standard_functions.h"
#include "core/record/worker/api/call.h"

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

Raw fieldOf(Raw table, std::string_view name) {
  if (!table.isTable()) return {};
  const RawTable raw{table.bits};
  for (NodeIndex index{0}; index.value < raw.nodeCount(); ++index.value) {
    const RawNode node = raw.node(index);
    if (node.key.isString() && bytesOf(node.key.bits) == name) return node.value;
  }
  return {};
}

void nameStandardFunction(Raw function, std::string_view name) {
  const auto position = std::find(standardFunctions.begin(), standardFunctions.end(), name) -
                        standardFunctions.begin();
  session.identities.nameStandardFunction(function, convert<std::uint32_t>(position));
}

// "print", "string.format" or "file:write"; nil if this release has none.
Raw standardFunctionCalled(Raw globals, std::string_view name) {
  const std::size_t mark = name.find_first_of(".:");
  if (mark == std::string_view::npos) return fieldOf(globals, name);
  if (name[mark] == '.')
    return fieldOf(fieldOf(globals, name.substr(0, mark)), name.substr(mark + 1));
  const Raw file = fieldOf(fieldOf(globals, "io"), "stdout");
  return fieldOf(fieldOf(Raw::table(session.global.metatableOf(file)), "__index"),
                 name.substr(mark + 1));
}

void nameStandardFunctions(lua_State* thread, Raw globals) {
  for (const std::string_view name : standardFunctions) {
    const Raw function = standardFunctionCalled(globals, name);
    if (!function.isFunction()) continue;
    nameStandardFunction(function, name);
    nameLibraryValue(function, std::string{name});
  }
  // From 5.4 strings do arithmetic through their metatable. These are the names in lstrlib.c.
  const Raw strings = Raw::table(session.global.metatableOf({0, LUA_TSTRING}));
  for (const auto& [field, handler] : fieldsOf(strings)) {
    if (handler.isFunction()) nameStandardFunction(handler, "arith" + field.substr(1));
  }
  // In 5.1 pairs keeps a copy of next.
  lua_getglobal(thread, "pairs");
  if (lua_getupvalue(thread, -1, 1) != nullptr) {
    nameStandardFunction(stackValue(thread, -1), "pairs_iterator");
    lua_pop(thread, 1);
  }
  lua_pop(thread, 1);
}

// These make C functions that are in no table.
void nameProducts(lua_State* thread) {
  constexpr std::string_view samples =
      "return ipairs({}), string.gmatch('', ''), coroutine.wrap(function() end)";
  constexpr std::array names{"ipairs", "string.gmatch iterator", "coroutine.wrap function"};
  luaL_loadbuffer(thread, samples.data(), samples.size(), "=");
  lua_call(thread, 0, names.size());
  int index = -convert<int>(names.size());
  nameStandardFunction(stackValue(thread, index), "ipairs_iterator");
  for (const char* name : names) nameLibraryValue(stackValue(thread, index++), name);
  lua_pop(thread, convert<int>(names.size()));
}

}  // namespace

void nameMessageHandler(lua_State* thread) {
  nameStandardFunction(stackValue(thread, -1), "message handler");
  nameLibraryValue(stackValue(thread, -1), "message handler");
}

void nameLibraries(lua_State* thread) {
  lua_getglobal(thread, "_G");
  const Raw globals = stackValue(thread, -1);
  lua_pop(thread, 1);
  session.variables.setGlobals(globals.bits);
  nameStandardFunctions(thread, globals);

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
