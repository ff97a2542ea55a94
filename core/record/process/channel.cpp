#include "core/record/process/channel.h"

#include "core/platform/host.h"

namespace moonscope::worker {
namespace {

template <Stream Which>
void noteOutput(std::string_view bytes) {
  channel.beforeOutput();
  channel.note(protocol::Note::Output, channel.step(), Which, bytes);
}

}  // namespace

Channel& channel = *new Channel;

std::string Channel::receive() {
  return host::receive(protocol::Fields{host::receive(sizeof(std::size_t))}.take<std::size_t>());
}

void Channel::open(const Limits& limits, void (*onExit)(int status)) {
  // One operation can overshoot the limit, and steps are counted in 32 bits.
  eventLimit_ = std::min(limits.events, 3'000'000'000U);
  notes_.reserve(3 * notesPerFrame);
  host::handOver({
      .flush =
          [] {
            if (channel.busy_ == 0) channel.sendNotes();
          },
      .prepareToStop = [] { return channel.sendUnlessBusy(); },
      .prepareToCrash = [] { channel.sendUnlessBusy(); },
      .writeOutput = noteOutput<Stream::Out>,
      .writeError = noteOutput<Stream::Error>,
      // Waiting for input is not the script's time, so the program is told of it.
      .beforeInput = [] { channel.noteAtOnce(protocol::Note::Waiting); },
      .afterInput = [](auto waited) { channel.noteAtOnce(protocol::Note::Waited, waited); },
      .onExit = onExit,
  });
}

const std::string& Channel::refuse(Blocked what, std::string_view subject) {
  static std::string message;
  message = std::string{what == Blocked::BinaryChunk ? "a binary chunk" : subject} +
            " is blocked by the sandbox";
  note(protocol::Note::Refusal, what, subject);
  return message;
}

void Channel::end(Ending ending, std::string_view message, SourceId source, std::uint32_t line) {
  busy_ = 1;
  // The program stops reading at the End note, so the events go first.
  send();
  noteAtOnce(protocol::Note::End, ending, message, source, line);
  host::end();
}

void Channel::overflow(Overflow full) {
  busy_ = 1;
  notes_.resize(wholeNoteBytes_);
  send();
  noteAtOnce(protocol::Note::Overflow, full);
  host::end();
}

// Sending neither allocates nor locks.
bool Channel::sendUnlessBusy() {
  if (busy_ != 0) return false;
  send();
  return true;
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
  host::send({std::string_view{header.data(), header.size()}, notes_, events});
  notes_.clear();
  wholeNoteBytes_ = 0;
}

}  // namespace moonscope::worker
