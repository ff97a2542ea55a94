// One look at the interpreter, between two instructions or at a call or return.
#pragma once

#include "core/record/process/channel.h"
#include "core/record/worker/session.h"

namespace moonscope::worker {

// Output is when a C function writes, which must come after what it has done so far.
enum class Occasion : std::uint8_t { Instruction, Call, Return, Output };

// What tells a frame from the others of its thread. 5.1 moves its array of frames.
inline Address frameKeyOf(lua_State* thread, RawFrame frame) {
  return frame.address() - (framesInArray ? load(addressOf(thread) + at::thread.firstFrame) : 0);
}
inline Address frameKeyOf(lua_State* thread) {
  return frameKeyOf(thread, RawThread{thread}.frame());
}

struct InstructionAt {
  Address prototype = 0;
  std::uint32_t pc = 0;
  std::uint32_t word = 0;
  std::uint32_t line = 0;
  SiteId site;
};

inline InstructionAt instructionAt(RawThread thread, RawFrame frame) {
  const std::uint32_t pc = thread.pcOf(frame);
  const CodePosition position = session.program.positionOf(thread, frame);
  return {frame.prototype(), pc, RawPrototype{frame.prototype()}.code()[pc], position.point->line,
          session.program.siteOf(position)};
}

struct Look {
  lua_State* thread = nullptr;
  Occasion occasion = Occasion::Instruction;
  std::optional<InstructionAt> upcoming;  // on the occasion of an instruction
  std::optional<InstructionAt> executed;  // if the look before was at one, in this same frame
  std::optional<InstructionAt> latest;  // the one before in this frame, be it a call that has ended
  SiteId site;

  RawFrame frame() const { return RawThread{thread}.frame(); }
  Raw read(Operand operand) const {
    return readOperand(frame(), RawPrototype{frame().prototype()}.constants(), operand);
  }

  // Each event is an operation of its own, on no table.
  void report(const TopicEvent auto& event) const {
    channel.begin({OperationKind::Observe, {}, site, {}, {}, false});
    channel.add(event);
  }
};

inline Value textValue(std::string_view text) {
  return Value::string(session.identities.intern(text));
}
inline Value nameValue(Address string) {
  return string == 0 ? Value{} : textValue(bytesOf(string));
}

// What records one topic. The allocator's calls come in the middle of Lua's work.
class TopicRecorder {
 public:
  virtual ~TopicRecorder() = default;
  virtual void look(const Look& look) = 0;
  virtual void allocated(Address /*block*/, std::size_t /*typeHint*/) {}
  virtual void freed(Address /*block*/) {}
  virtual void pushedString(Address /*string*/) {}
};

std::unique_ptr<TopicRecorder> bytesRecorder();
std::unique_ptr<TopicRecorder> stringsRecorder();
std::unique_ptr<TopicRecorder> stackRecorder();

}  // namespace moonscope::worker
