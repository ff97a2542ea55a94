// Makes a use of the API a step of the stack. For any other topic it costs one test.
// The real call can longjmp, so nothing with a destructor lives across it.
#pragma once

#include "core/record/worker/topics/look.h"
#include "core/record/worker/topics/stack_recorder.h"

namespace moonscope::worker {

// Pseudo-indices go by their names in C.
Value apiArgument(std::int64_t number, bool isIndex);
inline Value apiArgument(const char* name, bool /*isIndex*/) { return textValue(name); }

void describeApiCall(ApiFunction function, auto... arguments) {
  [[maybe_unused]] std::vector<Value>& values = stack_steps::describeApi(function).arguments;
  (values.push_back(apiArgument(arguments, values.size() < factsOf(function).indices)), ...);
}

void reportApiCall(ApiFunction function, lua_State* thread, auto... arguments) {
  if (!session.recording) return;
  const Channel::Busy busy(channel);
  describeApiCall(function, arguments...);
  stack_steps::reportApi(thread);
}

template <class Real>
[[gnu::noinline]] auto callAsStep(ApiFunction function, lua_State* thread, Real real,
                                  auto... arguments) {
  if (!stack_steps::beforeApi(thread)) return real();
  if constexpr (std::is_void_v<decltype(real())>) {
    real();
    reportApiCall(function, thread, arguments...);
  } else {
    const auto result = real();
    reportApiCall(function, thread, arguments...);
    return result;
  }
}

// `arguments` are those to be shown.
auto asStep(ApiFunction function, lua_State* thread, auto real, auto... arguments) {
  if (!stack_steps::active) [[likely]]
    return real();
  return callAsStep(function, thread, real, arguments...);
}

}  // namespace moonscope::worker
