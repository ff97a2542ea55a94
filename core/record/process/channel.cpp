#include "core/record/process/channel.h"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace moonscope::worker {
namespace {

constexpr std::size_t mostRefusals = 20;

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

void Channel::open(const Limits& limits) {
  // One operation can overshoot the limit, and steps are counted in 32 bits.
  eventLimit_ = std::min(limits.events, 3'000'000'000U);
  noteBytesLimit_ = std::min<std::uint64_t>(limits.memoryMib, 1U << 30U) << 20U;
  fcntl(protocol::framesDescriptor, F_SETFD, FD_CLOEXEC);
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
  if (refusals_.size() < mostRefusals &&
      std::find(refusals_.begin(), refusals_.end(), message) == refusals_.end()) {
    refusals_.push_back(message);
    note(protocol::Note::Refusal, message);
  }
  return message;
}

void Channel::end(Ending ending, std::string_view message, SourceId source, std::uint32_t line) {
  busy_ = 1;
  noteBytesLimit_ = UINT64_MAX;
  // The program stops reading at the End note, so the events go first.
  send();
  note(protocol::Note::End, ending, message, source, line);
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
  if (!notes_.empty()) sendFrame({});
}

// The program keeps the strings and the output, so they count against the memory limit.
void Channel::sendFullNotes() {
  sendNotes();
  if (keptBytes_ > noteBytesLimit_) end(Ending::MemoryLimit);
}

void Channel::sendFrame(std::string_view events) {
  const auto header = std::bit_cast<std::array<char, sizeof(protocol::FrameHeader)>>(
      protocol::FrameHeader{notes_.size(), events.size()});
  writeAll({std::string_view{header.data(), header.size()}, notes_, events});
  notes_.clear();
}

}  // namespace moonscope::worker
