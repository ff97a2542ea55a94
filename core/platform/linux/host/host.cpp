#include "core/platform/host.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "core/base/numeric.h"
#include "core/platform/linux/host/library.h"
#include "core/platform/linux/worker_line.h"

namespace moonscope::host {
namespace {

Handlers handlers{};

template <auto Handler>
FILE* capturedStream() {
  cookie_io_functions_t functions{};
  functions.write = [](void* /*cookie*/, const char* bytes, std::size_t count) {
    (handlers.*Handler)({bytes, count});
    return convert<ssize_t>(count);
  };
  FILE* stream = fopencookie(nullptr, "w", functions);
  // Unbuffered, so that output gets the step at which it was written.
  std::setvbuf(stream, nullptr, _IONBF, 0);
  return stream;
}

FILE* timedInput() {
  cookie_io_functions_t functions{};
  functions.read = [](void* /*cookie*/, char* bytes, std::size_t most) {
    handlers.beforeInput();
    const auto began = std::chrono::steady_clock::now();
    const ssize_t count = read(STDIN_FILENO, bytes, most);
    handlers.afterInput(std::chrono::steady_clock::now() - began);
    return count;
  };
  functions.seek = [](void* /*cookie*/, off64_t* position, int origin) {
    *position = lseek(STDIN_FILENO, *position, origin);
    return *position < 0 ? -1 : 0;
  };
  return fopencookie(nullptr, "r", functions);
}

void onSignal(int number) {
  if (number == worker_line::flushSignal) return handlers.flush();
  if (number != worker_line::stopSignal) {
    handlers.prepareToCrash();
  } else if (!handlers.prepareToStop()) {
    return;
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void handleSignals() {
  // Its own stack, because the crash may be an overflow of the usual one.
  static std::array<char, 1U << 16U> handlerStack;
  const stack_t alternate{handlerStack.data(), 0, handlerStack.size()};
  sigaltstack(&alternate, nullptr);
  struct sigaction action {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigfillset(&action.sa_mask);
  for (const int number :
       {worker_line::flushSignal, worker_line::stopSignal, SIGSEGV, SIGBUS, SIGABRT, SIGFPE}) {
    sigaction(number, &action, nullptr);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace

bool attach(int argumentCount, char** arguments) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit noCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  fcntl(worker_line::toWorker, F_SETFD, FD_CLOEXEC);
  fcntl(worker_line::fromWorker, F_SETFD, FD_CLOEXEC);
  return argumentCount == 2 && arguments[1] == std::to_string(getppid());
}

void handOver(const Handlers& given) {
  handlers = given;
  stdin = timedInput();
  stdout = capturedStream<&Handlers::writeOutput>();
  stderr = capturedStream<&Handlers::writeError>();
  on_exit([](int status, void* /*context*/) { handlers.onExit(status); }, nullptr);
  handleSignals();
}

std::string receive(std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = read(worker_line::toWorker, &bytes[done], size - done);
    if (count <= 0) _exit(1);
    done += count;
  }
  return bytes;
}

void send(std::array<std::string_view, 3> parts) {
  for (;;) {
    std::array<iovec, 3> pieces{};
    for (std::size_t at = 0; at < parts.size(); ++at) {
      pieces.at(at) = {std::bit_cast<void*>(parts.at(at).data()), parts.at(at).size()};
    }
    const ssize_t written = writev(worker_line::fromWorker, pieces.data(), pieces.size());
    if (written < 0) _exit(1);
    std::size_t rest = written;
    for (std::string_view& part : parts) {
      const std::size_t done = std::min(rest, part.size());
      part.remove_prefix(done);
      rest -= done;
    }
    if (std::all_of(parts.begin(), parts.end(), [](auto part) { return part.empty(); })) return;
  }
}

void end() { _exit(0); }

extern "C" {

std::clock_t clock() noexcept {
  static const auto real = fromLibrary<decltype(clock)>("clock");
  return stoppedTime != nullptr && stoppedTime() ? 0 : real();
}

std::time_t time(std::time_t* copy) noexcept {
  static const auto real = fromLibrary<decltype(time)>("time");
  return stoppedTime != nullptr && stoppedTime() ? *stoppedTime() : real(copy);
}

}  // extern "C"

}  // namespace moonscope::host
