#include "core/record/worker/topics/frame_names.h"

#include <set>
#include <string>
#include <unordered_set>

#include "core/model/standard_functions.h"
#include "core/record/worker/topics/look.h"

namespace moonscope::worker::frame_names {
namespace {

// The frames that are at a call of something other than a function.
auto& callingObjects = *new std::set<std::pair<lua_State*, Address>>;
// The functions that xpcall has had for errors.
auto& handlers = *new std::unordered_set<std::uint64_t>;

// Lua finds a name by reading the caller's code from its start.
struct KnownCall {
  Address instruction = 0;
  Address callee = 0;  // its prototype, or its C code
  std::uint64_t generation = 0;
  Value name;
};
std::array<KnownCall, 1024> knownCalls;
std::uint64_t generation = 0;  // after a prototype is freed, its addresses can mean other things

Value askLuaForName(lua_State* thread, RawFrame frame) {
  lua_Debug record{};
  RawThread{thread}.selectFrame(record, frame);
  lua_getinfo(thread, "n", &record);
  if (record.name == nullptr) return {};
  std::string name = record.name;
  if (name == "?" || name == "integer index") return {};
  if (std::string_view{record.namewhat} != "metamethod") return textValue(name);
  // From 5.4 Lua leaves the underscores out.
  if (!name.starts_with("__")) name.insert(0, "__");
  // Where there is no __le, <= may call __lt.
  return name == "__le" ? Value{} : textValue(name);
}

}  // namespace

Value nameOf(lua_State* thread, RawFrame frame) {
  const RawThread raw{thread};
  const RawFrame caller = *raw.callerOf(frame);
  if (!caller.function().isLuaFunction()) return {};
  const Raw function = Raw::at(raw.functionCell(frame));
  if (!handlers.empty() && function.isLuaFunction() &&
      handlers.contains(session.identities.valueOf(function).bits())) {
    return {};
  }
  const Address instruction = raw.instructionOf(caller);
  const Address callee = function.isLuaFunction() ? frame.prototype() : function.entryPoint();
  KnownCall& known = knownCalls.at(instruction / sizeof(std::uint32_t) % knownCalls.size());
  if (known.instruction != instruction || known.callee != callee || known.generation != generation)
    known = {instruction, callee, generation, askLuaForName(thread, frame)};
  const bool calledAsObject = !known.name.isNil() && !callingObjects.empty() &&
                              callingObjects.contains({thread, frameKeyOf(thread, caller)});
  return calledAsObject ? textValue("__call") : known.name;
}

void beforeInstruction(lua_State* thread, RawFrame frame) {
  if (!callingObjects.empty()) callingObjects.erase({thread, frameKeyOf(thread, frame)});
  const auto word = load<std::uint32_t>(RawThread{thread}.instructionOf(frame));
  if (linked.instructions.opcodeIn(word) != opcode("CALL")) return;
  const Address callee = frame.registers() + linked.instructions.encoding.a.in(word)*at::valueBytes;
  if (!Raw::at(callee).isFunction()) callingObjects.insert({thread, frameKeyOf(thread, frame)});
}

void onCall(lua_State* thread, RawFrame frame) {
  const RawThread raw{thread};
  const Address second = raw.functionCell(frame) + 2 * at::valueBytes;
  if (frame.function().isLuaFunction() || second >= raw.top() || !Raw::at(second).isLuaFunction())
    return;
  if (standardNameOf(session.identities.valueOf(frame.function())) == "xpcall")
    handlers.insert(session.identities.valueOf(Raw::at(second)).bits());
}

void onPrototypeFreed() { ++generation; }

}  // namespace moonscope::worker::frame_names
