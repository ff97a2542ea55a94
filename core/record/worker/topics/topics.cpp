#include "core/record/worker/topics/topics.h"

#include <map>

#include "core/record/worker/raw/stock.h"
#include "core/record/worker/topics/look.h"

namespace moonscope::worker::topics {
namespace {

auto& recorders = *new std::vector<std::unique_ptr<TopicRecorder>>;

// Each Lua frame's latest instruction, by thread and stack slot.
auto& latestInstructions = *new std::map<std::pair<lua_State*, std::uint32_t>, InstructionAt>;

lua_State* latestThread = nullptr;  // that was looked at

// A Lua function writes only warnings, in the middle of an instruction.
void beforeOutput() {
  if (!session.recording || latestThread == nullptr) return;
  const RawThread raw{latestThread};
  if (raw.frame().function().isLuaFunction()) return;
  const Channel::Busy busy(channel);
  session.observer.catchUp();
  Look look{latestThread, Occasion::Output};
  look.site = session.program.siteOfCall(raw);
  for (const auto& recorder : recorders) recorder->look(look);
}

Look lookAt(lua_State* thread, Occasion occasion) {
  static Address previousFrame = 0;  // if the look before was at an instruction
  static Occasion previous = Occasion::Call;
  const bool begins = std::exchange(previous, occasion) == Occasion::Call;
  const RawThread raw{thread};
  const RawFrame frame = raw.frame();
  const bool follows =
      std::exchange(previousFrame, occasion == Occasion::Instruction ? frameKeyOf(thread) : 0) ==
      frameKeyOf(thread);
  Look look{thread, occasion};
  if (!frame.function().isLuaFunction()) {
    look.site = session.program.siteOfCall(raw);
    return look;
  }
  const InstructionAt here = instructionAt(raw, frame);
  look.site = here.site;
  if (occasion != Occasion::Instruction) return look;

  look.upcoming = here;
  InstructionAt& latest = latestInstructions[{thread, raw.slotOf(frame.registers())}];
  if (!begins && latest.prototype == here.prototype) {
    look.latest = latest;
    look.site = latest.site;
    if (follows) look.executed = latest;
  }
  latest = here;
  return look;
}

}  // namespace

void start(Topics wanted) {
  if (wanted.has(Topic::Strings)) recorders.push_back(stringsRecorder());
  if (wanted.has(Topic::Values)) recorders.push_back(bytesRecorder());
  if (wanted.has(Topic::Stack)) recorders.push_back(stackRecorder());
  active = !recorders.empty();
  if (active) channel.beforeOutput = beforeOutput;
}

void onHook(lua_State* thread, int event) {
  // 5.1 adds a return event for each frame that a tail call replaced.
  const bool isCall =
      event == LUA_HOOKCALL || (event > LUA_HOOKCOUNT && linked.traits.hooksTailCalls);
  if (!session.recording || (!isCall && event != LUA_HOOKCOUNT && event != LUA_HOOKRET)) return;
  const Channel::Busy busy(channel);
  session.observer.catchUp();

  const Occasion notInstruction = isCall ? Occasion::Call : Occasion::Return;
  const Look look = lookAt(thread, event == LUA_HOOKCOUNT ? Occasion::Instruction : notInstruction);
  latestThread = thread;
  for (const auto& recorder : recorders) recorder->look(look);
}

void onAllocation(Address block, std::size_t typeHint) {
  if (!session.global) return;  // the state is closing
  const Channel::Busy busy(channel);
  for (const auto& recorder : recorders) recorder->allocated(block, typeHint);
}

void onFree(Address block) {
  if (addressOf(latestThread) == block + at::thread.extraSpace) latestThread = nullptr;
  if (!session.global) return;
  const Channel::Busy busy(channel);
  for (const auto& recorder : recorders) recorder->freed(block);
}

// Finding a string that exists allocates nothing, so for C functions only this shows it.
void notePushed(lua_State* thread, std::size_t length) {
  if (!active || length == 0) return;
  const Address string = load(RawThread{thread}.top() - at::valueBytes);
  for (const auto& recorder : recorders) recorder->pushedString(string);
}

extern "C" {

#if LUA_VERSION_NUM >= 502
const char* lua_pushlstring(lua_State* thread, const char* bytes, std::size_t length) {
  const char* copy = STOCK(lua_pushlstring)(thread, bytes, length);
  notePushed(thread, length);
  return copy;
}
#else
void lua_pushlstring(lua_State* thread, const char* bytes, std::size_t length) {
  STOCK(lua_pushlstring)(thread, bytes, length);
  notePushed(thread, length);
}
#endif

}  // extern "C"
}  // namespace moonscope::worker::topics
