#include "core/record/worker/topics/topics.h"

#include "core/record/worker/stock.h"
#include "core/record/worker/topics/look.h"

namespace moonscope::worker::topics {
namespace {

auto& recorders = *new std::vector<std::unique_ptr<TopicRecorder>>;

struct Previous {
  Address frame = 0;
  std::optional<InstructionAt> instruction;
  SiteId site;
};

}  // namespace

void start(Topics wanted) {
  // Closures first: they tell a reused closure by its being known, and the others identify it.
  if (wanted.has(Topic::Closures)) recorders.push_back(closuresRecorder());
  if (wanted.has(Topic::Strings)) recorders.push_back(stringsRecorder());
  if (wanted.has(Topic::Values)) recorders.push_back(bytesRecorder());
  if (wanted.has(Topic::Stack)) recorders.push_back(stackRecorder());
  if (wanted.has(Topic::Gc)) recorders.push_back(heapRecorder());
  active = !recorders.empty();
}

void onHook(lua_State* thread, int event) {
  static Previous previous;
  // 5.1 adds a return event for each frame that a tail call replaced.
  const bool isCall = event == LUA_HOOKCALL || (event > LUA_HOOKCOUNT && since(LuaVersion::Lua52));
  if (!session.recording || (!isCall && event != LUA_HOOKCOUNT && event != LUA_HOOKRET)) return;
  const Channel::Busy busy(channel);
  session.observer.catchUp(thread);

  const RawThread raw{thread};
  Look look{thread, isCall ? Occasion::Call : Occasion::Return, {}, {}, {}};
  if (event == LUA_HOOKCOUNT) {
    look.occasion = Occasion::Instruction;
    look.upcoming = instructionAt(raw, raw.frame());
    if (previous.frame == raw.frame().address()) look.executed = previous.instruction;
  }
  const SiteId here = raw.frame().function().isLuaFunction()
                          ? session.program.siteOf(session.program.positionOf(raw, raw.frame()))
                          : session.program.siteOfCall(raw);
  look.site = look.executed ? previous.site : here;
  for (const auto& recorder : recorders) recorder->look(look);
  previous = {raw.frame().address(), look.upcoming, here};
}

void onAllocation(Address block, std::size_t typeHint) {
  const Channel::Busy busy(channel);
  for (const auto& recorder : recorders) recorder->allocated(block, typeHint);
}

void onFree(Address block) {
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
