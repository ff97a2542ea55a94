// The API functions that create, collect and close the interpreter's state.
#include <cstdarg>

#include "core/record/worker/api/allocator.h"
#include "core/record/worker/api/call.h"
#include "core/record/worker/objects/objects.h"
#include "core/record/worker/raw/stock.h"

namespace moonscope::worker {
namespace {

// 5.2 to 5.4 choose their seed between their first allocation, which holds it, and their second,
// and have hashed no string by then.
void* reallocateAndSeed(void* context, void* old, std::size_t oldSize, std::size_t size) {
  static int calls = 0;
  static Address state = 0;
  if (++calls == 2 && linked.rules.seedsStrings && LUA_VERSION_NUM < 505) {
    const RawThread thread{pointerTo<lua_State>(state + at::thread.extraSpace)};
    store(thread.global() + at::global.seed, session.settings.seed);
  }
  void* block = reallocate(context, old, oldSize, size);
  if (calls == 1) state = addressOf(block);
  return block;
}

lua_State* adoptState(lua_State* thread) {
  lua_setallocf(thread, reallocate, nullptr);
  session.mainThread = thread;
  session.identities.setMainThread(addressOf(thread));
  return thread;
}

bool collectsFully(int what) {
#ifdef LUA_GCGEN
  if (what == LUA_GCGEN) return true;
#endif
  return what == LUA_GCCOLLECT;
}

#if LUA_VERSION_NUM >= 504
// How many integers follow each option.
int argumentCountOf(int what) {
#if LUA_VERSION_NUM >= 505
  return what == LUA_GCPARAM ? 2 : 0;
#else
  if (what == LUA_GCGEN) return 2;
  if (what == LUA_GCINC) return 3;
  return what == LUA_GCSTEP || what == LUA_GCSETPAUSE || what == LUA_GCSETSTEPMUL ? 1 : 0;
#endif
}
#endif

// What a requested collection does is reported at the line that asked for it.
template <class Real>
int interceptCollector(lua_State* thread, int what, Real real) {
  if (!session.recording) return real();
  const bool works = what == LUA_GCCOLLECT || what == LUA_GCSTEP;
  const auto request =
      what == LUA_GCCOLLECT ? objects::Request::FullCollection : objects::Request::Step;
  if (works) {
    const Channel::Busy busy(channel);
    enterCall(thread);
    objects::beforeRequest(thread, request);
  }
  // A full collection can change the white twice, which would look like none. Its finalizers run
  // before it returns.
  if (collectsFully(what)) session.tables.noteCollection();
  const int result = real();
  if (collectsFully(what)) session.tables.noteCollection();
  if (works) objects::afterRequest(thread, request);
  return result;
}

}  // namespace

void stopRecording() {
  if (!session.recording) return;
  const Channel::Busy busy(channel);
  objects::finish();
  session.observer.catchUp();
  session.tables.checkAll();
  if (const auto position = session.program.innermostPosition(RawThread{session.mainThread}))
    session.exitedAt = Site{position->function->source, position->point->line};
  session.recording = false;
}

extern "C" {

// luaL_newstate calls this, so its panic and warning functions stay the stock ones.
#if LUA_VERSION_NUM >= 505
lua_State* lua_newstate(lua_Alloc /*allocator*/, void* /*context*/, unsigned /*seed*/) {
  return adoptState(STOCK(lua_newstate)(reallocateAndSeed, nullptr, session.settings.seed));
}
#else
lua_State* lua_newstate(lua_Alloc /*allocator*/, void* /*context*/) {
  return adoptState(STOCK(lua_newstate)(reallocateAndSeed, nullptr));
}
#endif

void lua_close(lua_State* thread) {
  stopRecording();
  session.global = {};
  STOCK(lua_close)(thread);
}

#if LUA_VERSION_NUM >= 504
int lua_gc(lua_State* thread, int what, ...) {
  va_list rest;
  va_start(rest, what);
  const bool takesSize = LUA_VERSION_NUM >= 505 && what == LUA_GCSTEP;
  const std::size_t size = takesSize ? va_arg(rest, std::size_t) : 0;
  std::array<int, 3> given{};
  for (int at = 0; at < argumentCountOf(what); ++at) given.at(at) = va_arg(rest, int);
  va_end(rest);
  return interceptCollector(thread, what, [=] {
    return takesSize ? STOCK(lua_gc)(thread, what, size)
                     : STOCK(lua_gc)(thread, what, given[0], given[1], given[2]);
  });
}
#else
int lua_gc(lua_State* thread, int what, int amount) {
  return interceptCollector(thread, what, [=] { return STOCK(lua_gc)(thread, what, amount); });
}
#endif

}  // extern "C"
}  // namespace moonscope::worker
