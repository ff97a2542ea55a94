#include "core/record/worker/topics/frame_names.h"

#include <string>

#include "core/model/standard_functions.h"

namespace moonscope::worker {
namespace {

bool callsObject(const Look& look) {
  if (linked.instructions.opcodeIn(look.upcoming->word) != opcode("CALL")) return false;
  const Instruction call = linked.instructions.decode(look.upcoming->word);
  const auto callee = convert<std::uint32_t>(call[OperandName::A].value_or(0));
  return !look.read({Operand::From::Register, callee}).isFunction();
}

}  // namespace

void FrameNames::look(const Look& look) {
  const RawThread raw{look.thread};
  if (look.upcoming) {
    const std::pair frame{look.thread, frameKeyOf(look.thread)};
    callingObjects_.erase(frame);
    if (callsObject(look)) callingObjects_.insert(frame);
  } else if (look.occasion == Occasion::Call &&
             standardNameOf(session.identities.valueOf(look.frame().function())) == "xpcall") {
    const Address second = raw.functionCell(look.frame()) + 2 * at::valueBytes;
    if (second < raw.top() && Raw::at(second).isLuaFunction())
      handlers_.insert(session.identities.valueOf(Raw::at(second)).bits());
  }
}

Value FrameNames::nameOf(lua_State* thread, RawFrame frame) const {
  const RawThread raw{thread};
  lua_Debug record{};
  raw.selectFrame(record, frame);
  lua_getinfo(thread, "n", &record);
  if (record.name == nullptr) return {};
  if (handlers_.contains(session.identities.valueOf(frame.function()).bits())) return {};
  if (callingObjects_.contains({thread, frameKeyOf(thread, *raw.callerOf(frame))}))
    return textValue("__call");

  std::string name = record.name;
  if (name == "?" || name == "integer index") return {};
  if (std::string_view{record.namewhat} != "metamethod") return textValue(name);
  // From 5.4 Lua leaves the underscores out.
  if (!name.starts_with("__")) name.insert(0, "__");
  // Where there is no __le, <= may call __lt.
  return name == "__le" ? Value{} : textValue(name);
}

}  // namespace moonscope::worker
