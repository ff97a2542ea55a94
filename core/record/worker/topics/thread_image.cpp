#include "core/record/worker/topics/thread_image.h"

#include <algorithm>

#include "core/model/standard_functions.h"
#include "core/record/worker/topics/look.h"

namespace moonscope::worker {
namespace {

constexpr std::size_t shownFrames = 6;
constexpr std::uint32_t shownCells = 24;

// `end` is where the next frame's function is, or the top of the stack.
FrameImage imageOfFrame(lua_State* thread, RawFrame frame, Address end, const FrameNames& names,
                        std::vector<lua_State*>& coroutines) {
  const RawThread raw{thread};
  const Raw function = Raw::at(raw.functionCell(frame));
  FrameImage image;
  image.function = session.identities.valueOf(function);
  Address cell = raw.functionCell(frame) + at::valueBytes;
  std::vector<const RawLocal*> locals;
  if (function.isLuaFunction()) {
    const RawPrototype prototype{frame.prototype()};
    cell = frame.registers();
    if (frame.address() == raw.frame().address())
      end = cell + prototype.registerCount() * at::valueBytes;
    image.name = names.nameOf(thread, frame);
    image.line = session.program.positionOf(raw, frame).point->line;
    locals = prototype.localsAt(raw.pcOf(frame));
  } else if (const auto name = standardNameOf(image.function)) {
    image.name = textValue(*name);
  }
  image.base = raw.slotOf(cell);
  image.size = convert<std::uint32_t>((std::max(end, cell) - cell) / at::valueBytes);
  for (std::uint32_t index = 0; index < std::min(image.size, shownCells); ++index) {
    const Raw held = Raw::at(cell + index * at::valueBytes);
    if (held.type() == LUA_TTHREAD) coroutines.push_back(pointerTo<lua_State>(held.bits));
    image.cells.push_back(
        {index < locals.size() ? nameValue(locals[index]->name) : Value{},
         held.type() <= LUA_TTHREAD ? session.identities.valueOf(held) : Value{}});
  }
  return image;
}

}  // namespace

ThreadStatus statusOf(lua_State* thread, lua_State* running) {
  if (thread == running) return ThreadStatus::Running;
  if (lua_status(thread) != 0) {
    return lua_status(thread) == LUA_YIELD ? ThreadStatus::Suspended : ThreadStatus::Dead;
  }
  const RawThread raw{thread};
  if (raw.callerOf(raw.frame())) return ThreadStatus::Normal;
  // One that has not begun holds only its function.
  return lua_gettop(thread) > 0 ? ThreadStatus::Suspended : ThreadStatus::Dead;
}

ThreadImage imageOfThread(lua_State* thread, lua_State* running, const FrameNames& names,
                          std::vector<lua_State*>& coroutines) {
  const RawThread raw{thread};
  ThreadImage image{session.identities.valueOf({addressOf(thread), LUA_TTHREAD}),
                    statusOf(thread, running),
                    0,
                    {}};
  Address end = raw.top();
  // The outermost frame belongs to no function.
  for (RawFrame frame = raw.frame(); raw.callerOf(frame) && image.depth < mostFramesCounted;
       frame = *raw.callerOf(frame)) {
    if (++image.depth <= shownFrames)
      image.frames.push_back(imageOfFrame(thread, frame, end, names, coroutines));
    end = raw.functionCell(frame);
  }
  std::reverse(image.frames.begin(), image.frames.end());
  return image;
}

}  // namespace moonscope::worker
