#include "core/record/process/channel.h"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace moonscope::worker {
namespace {

template <Stream Which>
FILE* capturedStream() {
  cookie_io_functions_t functions{};
  functions.write = [](void* /*cookie*/, const char* bytes, std::size_t count) {
    channel.beforeOutput();
    channel.note(protocol::Note::Output, channel.step(), Which, std::string_view{bytes, count});
    return convert<ssize_t>(count);
  };
  FILE* stream = fopencookie(nullptr, "w", functions);
  // Unbuffered, so that output gets the step at which it was written.
  std::setvbuf(stream, nullptr, _IONBF, 0);
  return stream;
}

// Waiting for input is not the script's time, so the program is told of it.
FILE* timedInput() {
  cookie_io_functions_t functions{};
  functions.read = [](void* /*cookie*/, char* bytes, std::size_t most) {
    channel.note(protocol::Note::Waiting);
    channel.sendNotes();
    const auto began = std::chrono::steady_clock::now();
    const ssize_t count = read(STDIN_FILENO, bytes, most);
    channel.note(protocol::Note::Waited, std::chrono::steady_clock::now() - began);
    channel.sendNotes();
    return count;
  };
  functions.seek = [](void* /*cookie*/, off64_t* position, int origin) {
    *position = lseek(STDIN_FILENO, *position, origin);
    return *position < 0 ? -1 : 0;
  };
  return fopencookie(nullptr, "r", functions);
}

std::string readExactly(std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = read(protocol::requestDescriptor, &bytes[done], size - done);
    if (count <= 0) _exit(1);
    done += count;
  }
  return bytes;
}

void writeAll(std::array<std::string_view, 3> parts) {
  for (;;) {
    std::array<iovec, 3> pieces{};
    for (std::size_t at = 0; at < parts.size(); ++at) {
      pieces.at(at) = {std::bit_cast<void*>(parts.at(at).data()), parts.at(at).size()};
    }
    const ssize_t written = writev(protocol::framesDescriptor, pieces.data(), pieces.size());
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

}  // namespace

Channel& channel = *new Channel;

std::string Channel::receive() {
  return readExactly(protocol::Fields{readExactly(sizeof(std::size_t))}.take<std::size_t>());
}

void Channel::open(const Limits& limits) {
  // One operation can overshoot the limit, and steps are counted in 32 bits.
  eventLimit_ = std::min(limits.events, 3'000'000'000U);
  notes_.reserve(3 * notesPerFrame);
  fcntl(protocol::requestDescriptor, F_SETFD, FD_CLOEXEC);
  fcntl(protocol::framesDescriptor, F_SETFD, FD_CLOEXEC);
  stdin = timedInput();
  stdout = capturedStream<Stream::Out>();
  stderr = capturedStream<Stream::Error>();

  // Its own stack, because the crash may be an overflow of the usual one.
  static std::array<char, 1U << 16U> handlerStack;
  const stack_t alternate{handlerStack.data(), 0, handlerStack.size()};
  sigaltstack(&alternate, nullptr);
  struct sigaction action {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigfillset(&action.sa_mask);
  for (const int number :
       {protocol::sendNotesSignal, protocol::stopSignal, SIGSEGV, SIGBUS, SIGABRT, SIGFPE}) {
    sigaction(number, &action, nullptr);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

const std::string& Channel::refuse(std::string_view what) {
  static std::string message;
  message = std::string{what} + " is blocked; --trust allows it";
  note(protocol::Note::Refusal, message);
  return message;
}

void Channel::end(Ending ending, std::string_view message, SourceId source, std::uint32_t line) {
  busy_ = 1;
  // The program stops reading at the End note, so the events go first.
  send();
  note(protocol::Note::End, ending, message, source, line);
  sendNotes();
  _exit(0);
}

void Channel::overflow(Overflow full) {
  busy_ = 1;
  notes_.resize(wholeNoteBytes_);
  send();
  note(protocol::Note::Overflow, full);
  sendNotes();
  _exit(0);
}

// Sending neither allocates nor locks, so it is safe here.
void Channel::onSignal(int number) {
  const bool idle = channel.busy_ == 0;
  if (number == protocol::sendNotesSignal) {
    if (idle) channel.sendNotes();
    return;
  }
  if (number == protocol::stopSignal && !idle) return;
  if (idle) channel.send();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void Channel::send() {
  sendFrame(writer_.bytes());
  sent_ += writer_.events();
  writer_.restart();
}

void Channel::sendNotes() {
  const Busy busy(*this);
  if (!notes_.empty()) sendFrame({});
}

void Channel::sendFrame(std::string_view events) {
  const auto header = std::bit_cast<std::array<char, sizeof(protocol::FrameHeader)>>(
      protocol::FrameHeader{notes_.size(), events.size()});
  writeAll({std::string_view{header.data(), header.size()}, notes_, events});
  notes_.clear();
  wholeNoteBytes_ = 0;
}

}  // namespace moonscope::worker
