// app/web/page/worker.js is the other side of this.
#include "core/platform/host.h"

#include <emscripten/emscripten.h>
#include <unistd.h>
#include <wasi/api.h>

#include <algorithm>
#include <bit>
#include <cstdio>

#include "core/base/numeric.h"
#include "core/platform/web/page.h"

namespace moonscope::host {
namespace {

Handlers handlers{};
double lastFlush = 0;  // in milliseconds

void flush() {
  if (!handlers.prepareToStop()) return;
  page().call<void>("deliver");
  lastFlush = emscripten_get_now();
}

}  // namespace

bool attach(int /*argumentCount*/, char** /*arguments*/) { return true; }

void handOver(const Handlers& given) {
  handlers = given;
  // Unbuffered, so that output gets the step at which it was written.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
}

std::string receive(std::size_t size) {
  return page().call<std::string>("receive", convert<unsigned>(size));
}

void send(std::array<std::string_view, 3> parts) {
  for (const std::string_view part : parts) page().call<void>("send", viewOf(part));
  // Notes that come without events are awaited.
  if (parts.back().empty()) page().call<void>("deliver");
}

void end() {
  page().call<void>("end");  // which throws
  __builtin_trap();
}

void flushIfDue() {
  constexpr double period = 20;
  if (emscripten_get_now() - lastFlush > period) flush();
}

// A script that matches patterns in a loop soon uses up the allowance, which time then restores.
void flushBeforeLongWork() {
  constexpr double mostAtOnce = 500;
  constexpr double millisecondsEach = 2;
  static double paidUntil = -mostAtOnce * millisecondsEach;
  const double now = emscripten_get_now();
  if (paidUntil > now) return;
  paidUntil = std::max(paidUntil, now - mostAtOnce * millisecondsEach) + millisecondsEach;
  flush();
}

extern "C" {

// After a trap, or an overflow of the browser's own stack.
EMSCRIPTEN_KEEPALIVE void salvage() { handlers.prepareToCrash(); }

// The C library's streams end in these two. There is no input.
__wasi_errno_t __wrap___wasi_fd_write(__wasi_fd_t stream, const __wasi_ciovec_t* pieces,
                                      std::size_t count, __wasi_size_t* written) {
  *written = 0;
  for (const auto [bytes, size] : std::span{pieces, count}) {
    const auto write = stream == STDOUT_FILENO ? handlers.writeOutput : handlers.writeError;
    if (size > 0) write({std::bit_cast<const char*>(bytes), size});
    *written += size;
  }
  return __WASI_ERRNO_SUCCESS;
}

__wasi_errno_t __wrap___wasi_fd_read(__wasi_fd_t /*stream*/, const __wasi_iovec_t* /*pieces*/,
                                     std::size_t /*count*/, __wasi_size_t* read) {
  *read = 0;
  return __WASI_ERRNO_SUCCESS;
}

void __wrap_exit(int status) { handlers.onExit(status); }

std::clock_t __real_clock();
std::clock_t __wrap_clock() { return stoppedTime != nullptr && stoppedTime() ? 0 : __real_clock(); }

std::time_t __real_time(std::time_t* copy);
std::time_t __wrap_time(std::time_t* copy) {
  const std::optional<std::time_t> stopped = stoppedTime != nullptr ? stoppedTime() : std::nullopt;
  return stopped ? *stopped : __real_time(copy);
}

}  // extern "C"

}  // namespace moonscope::host
