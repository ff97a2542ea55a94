// What a worker has around it: its line to the program, its standard streams and the clock.
#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace moonscope::host {

struct Handlers {
  // These three can come at any moment, so they must neither allocate nor lock.
  void (*flush)();
  bool (*prepareToStop)();  // false if it cannot stop just now
  void (*prepareToCrash)();

  void (*writeOutput)(std::string_view bytes);
  void (*writeError)(std::string_view bytes);
  void (*beforeInput)();
  void (*afterInput)(std::chrono::steady_clock::duration waited);
  void (*onExit)(int status);
};

// False if the program did not start this process. Otherwise it now ends with the program.
bool attach(int argumentCount, char** arguments);
void handOver(const Handlers& handlers);

// The process ends if the program has gone.
std::string receive(std::size_t size);
void send(std::array<std::string_view, 3> parts);
[[noreturn]] void end();

// No signal reaches a worker in a browser, and ending it loses what it holds. So there it sends its
// steps by itself: every so often, and before work that may never return.
void flushIfDue();
void flushBeforeLongWork();
inline void countInstruction() {
#ifdef __EMSCRIPTEN__
  static unsigned count = 0;
  if (++count % 128 == 0) flushIfDue();
#endif
}

// While this gives a time, the C library's clocks stand at it.
inline std::optional<std::time_t> (*stoppedTime)() = nullptr;

}  // namespace moonscope::host
