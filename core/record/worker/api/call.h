// A table operation that C code makes through Lua's API: modelled before the real call, and
// checked after it. The real call can longjmp, so nothing with a destructor lives across it.
#pragma once

#include "core/record/process/channel.h"
#include "core/record/worker/session.h"

namespace moonscope::worker {

// `index` is as the API takes it, pseudo-indices included.
inline Raw stackValue(lua_State* thread, int index) {
  const RawThread raw{thread};
  if (index < 0 && index > LUA_REGISTRYINDEX) return Raw::at(raw.top() + index * at::valueBytes);
  if (index > 0) {
    const int top = lua_gettop(thread);
    return index <= top ? Raw::at(raw.top() - (top - index + 1) * at::valueBytes) : Raw{};
  }
  // Stacks keep a few spare cells beyond what was asked for.
  lua_pushvalue(thread, index);
  const Raw value = Raw::at(raw.top() - at::valueBytes);
  lua_pop(thread, 1);
  return value;
}

inline Value stackIdentity(lua_State* thread, int index) {
  return session.identities.valueOf(stackValue(thread, index));
}

inline void enterCall(lua_State* thread) {
  session.observer.catchUp();
  session.check.setSite(session.program.siteOfCall(RawThread{thread}));
}

// `model()` runs before `real()`, and `verify(what model gave, what real gave)` after it.
template <class Model, class Real, class Verify>
auto intercept(lua_State* thread, Model model, Real real, Verify verify) {
  if (!session.recording) return real();
  const auto expected = [&] {
    const Channel::Busy busy(channel);
    enterCall(thread);
    return model();
  }();
  const auto finish = [&](const auto& result) {
    const Channel::Busy busy(channel);
    verify(expected, result);
    if (session.recording) session.observer.catchUp();
  };
  if constexpr (std::is_void_v<decltype(real())>) {
    real();
    finish(std::monostate{});
  } else {
    const auto result = real();
    finish(result);
    return result;
  }
}

// `operands()` gives the object and the key. The result is left on top of the stack.
template <class Operands, class Real>
auto interceptGet(lua_State* thread, Access access, Operands operands, Real real) {
  const auto model = [&] {
    const std::pair<Raw, Key> given = operands();
    return session.observer.get(given.first, given.second, access);
  };
  return intercept(thread, model, real, [&](const std::optional<Value>& expected, const auto&) {
    if (expected) session.observer.checkResult(stackIdentity(thread, -1), *expected);
  });
}

// The value is taken from the top of the stack.
template <class Operands, class Real>
void interceptSet(lua_State* thread, Access access, Operands operands, Real real) {
  const auto model = [&] {
    const std::pair<Raw, Key> given = operands();
    session.observer.set(given.first, given.second, stackIdentity(thread, -1), access);
    return std::monostate{};
  };
  intercept(thread, model, real, [](const auto&, const auto&) {});
}

}  // namespace moonscope::worker
