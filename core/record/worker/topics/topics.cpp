#include "core/record/worker/topics/topics.h"

#include <unordered_map>

#include "core/record/worker/topics/frame_names.h"
#include "core/record/worker/topics/look.h"

namespace moonscope::worker::topics {
namespace {

auto& recorders = *new std::vector<std::unique_ptr<TopicRecorder>>;

// The latest instruction of each of a thread's Lua frames, outermost first.
struct LatestInFrame {
  std::uint32_t base = 0;
  InstructionAt instruction;
};
auto& latestInstructions = *new std::unordered_map<lua_State*, std::vector<LatestInFrame>>;
std::vector<LatestInFrame>* latestOfThread = nullptr;  // of latestThread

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

InstructionAt& latestInFrameAt(std::uint32_t base) {
  std::vector<LatestInFrame>& frames = *latestOfThread;
  while (!frames.empty() && frames.back().base > base) frames.pop_back();
  if (frames.empty() || frames.back().base < base) frames.push_back({base, {}});
  return frames.back().instruction;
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
  InstructionAt& latest = latestInFrameAt(raw.slotOf(frame.registers()));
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

  if (event == LUA_HOOKCOUNT) frame_names::beforeInstruction(thread, RawThread{thread}.frame());
  if (isCall) frame_names::onCall(thread, RawThread{thread}.frame());

  if (std::exchange(latestThread, thread) != thread) latestOfThread = &latestInstructions[thread];
  const Occasion notInstruction = isCall ? Occasion::Call : Occasion::Return;
  const Look look = lookAt(thread, event == LUA_HOOKCOUNT ? Occasion::Instruction : notInstruction);
  for (const auto& recorder : recorders) recorder->look(look);
}

void onAllocation(Address block, std::size_t typeHint) {
  if (!session.global) return;  // the state is closing
  const Channel::Busy busy(channel);
  for (const auto& recorder : recorders) recorder->allocated(block, typeHint);
}

void onFree(Address block) {
  lua_State* const asThread = pointerTo<lua_State>(block + at::thread.extraSpace);
  if (latestThread == asThread) latestThread = nullptr;
  if (latestInstructions.size() > 1) latestInstructions.erase(asThread);
  if (tagOf(block).role == Role::Prototype) frame_names::onPrototypeFreed();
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

}  // namespace moonscope::worker::topics
