// A page opened from a file has no threads. Background work has a stack of its own instead, and
// runs in slices between the browser's events.
#include "core/platform/threads.h"

#include <emscripten/emscripten.h>
#include <emscripten/fiber.h>

#include <algorithm>
#include <array>
#include <list>
#include <utility>

#include "core/base/stopping.h"
#include "core/platform/web/page.h"

namespace moonscope {
namespace {

constexpr double sliceMilliseconds = 10;

struct Context {
  emscripten_fiber_t fiber;
  alignas(16) std::array<char, 1U << 17U> savedLocals;
};

struct Background {
  Context context;
  alignas(16) std::array<char, 1U << 20U> stack;
  std::packaged_task<void()> work;
  double patience = 0;
  bool done = false;
};

Context browser;
std::list<Background> pending;
Background* running = nullptr;
double sliceEnd = 0;

void suspend(double patience) {
  running->patience = patience;
  emscripten_fiber_swap(&running->context.fiber, &browser.fiber);
}

// It must not return.
void carryOut(void* /*context*/) {
  std::exchange(running->work, {})();
  running->done = true;
  suspend(0);
}

}  // namespace

std::future<void> startInBackground(std::packaged_task<void()> work) {
  giveWay = [] {
    if (running != nullptr && emscripten_get_now() > sliceEnd) suspend(0);
  };
  Background& added = pending.emplace_back();
  added.work = std::move(work);
  auto& [fiber, savedLocals] = added.context;
  emscripten_fiber_init(&fiber, carryOut, nullptr, added.stack.data(), added.stack.size(),
                        savedLocals.data(), savedLocals.size());
  page().call<void>("resumeIn", 0);
  return added.work.get_future();
}

void releaseInBackground(std::shared_ptr<const void> owner) { owner.reset(); }

void awaitWorkers(std::chrono::milliseconds patience) {
  suspend(std::chrono::duration<double, std::milli>{patience}.count());
}

// Gives each piece of work one slice. Switching stacks unwinds all the way to JavaScript, so
// nothing of the program may be below this call.
extern "C" EMSCRIPTEN_KEEPALIVE void resume() {
  emscripten_fiber_init_from_current_context(&browser.fiber, browser.savedLocals.data(),
                                             browser.savedLocals.size());
  for (Background& each : pending) {
    running = &each;
    sliceEnd = emscripten_get_now() + sliceMilliseconds;
    emscripten_fiber_swap(&browser.fiber, &each.context.fiber);
  }
  running = nullptr;
  pending.remove_if([](const Background& each) { return each.done; });
  if (pending.empty()) return;
  page().call<void>("resumeIn",
                    std::ranges::min_element(pending, {}, &Background::patience)->patience);
}

}  // namespace moonscope
