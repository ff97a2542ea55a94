// The worker's end of the pipe.
#pragma once

#include <atomic>
#include <csignal>

#include "core/record/protocol.h"
#include "core/trace/store/chunk.h"

namespace moonscope::worker {

class Channel {
 public:
  // While one exists the buffers may be half written, so signal handlers leave them alone.
  // It must be gone before anything that can raise a Lua error.
  class Busy {
   public:
    explicit Busy(Channel& channel) : channel_(channel), was_(channel.busy_) {
      channel_.busy_ = 1;
      std::atomic_signal_fence(std::memory_order_seq_cst);
    }
    ~Busy() {
      std::atomic_signal_fence(std::memory_order_seq_cst);
      channel_.busy_ = was_;
    }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;

   private:
    Channel& channel_;
    std::sig_atomic_t was_;
  };

  // The program's next message. The process ends if there is none.
  static std::string receive();

  // Also takes over the standard streams and the signals that end a run.
  void open(const Limits& limits, void (*onExit)(int status));

  void (*beforeOutput)() = [] {};

  bool isBusy() const { return busy_ != 0; }
  Step step() const { return {sent_ + writer_.events()}; }

  // The event limit is tested only here, so that a trace ends on a whole operation.
  void begin(const Operation& operation) {
    if (step().number >= eventLimit_) [[unlikely]]
      end(Ending::EventLimit);
    if (writer_.full()) [[unlikely]]
      send();
    writer_.begin(operation);
  }

  template <class E>
  void add(const E& event) {
    if (writer_.full()) [[unlikely]]
      send();
    writer_.add(event);
  }

  template <class... Fields>
  void note(protocol::Note kind, const Fields&... fields) {
    const Busy busy(*this);
    // The program ends the run at text that it has no room for, so the steps before it go first.
    const std::size_t size = (std::size_t{0} + ... + protocol::textSize(fields));
    if (size + (kind == protocol::Note::Output ? notes_.size() : 0) >= notesPerFrame) [[unlikely]]
      send();
    protocol::append(notes_, kind);
    (protocol::append(notes_, fields), ...);
    wholeNoteBytes_ = notes_.size();
    if (notes_.size() >= 2 * notesPerFrame) [[unlikely]] {
      sendNotes();
      writer_.endEarly();
    }
  }

  void noteAtOnce(protocol::Note kind, const auto&... fields) {
    note(kind, fields...);
    sendNotes();
  }

  // Says what was blocked, and returns the error for the script.
  const std::string& refuse(Blocked what, std::string_view subject = {});

  void sendNotes();
  [[noreturn]] void end(Ending ending, std::string_view message = {}, SourceId source = {},
                        std::uint32_t line = 0);
  // Allocates nothing, and can be called in the middle of a note.
  [[noreturn]] void overflow(Overflow full);

 private:
  static constexpr std::size_t notesPerFrame = 1U << 16U;

  bool sendUnlessBusy();
  void send();
  void sendFrame(std::string_view events);

  ChunkWriter writer_;
  std::uint32_t sent_ = 0;
  std::uint32_t eventLimit_ = 0;
  volatile std::sig_atomic_t busy_ = 0;
  std::string notes_;
  std::size_t wholeNoteBytes_ = 0;
};

// A worker records one run, and Lua's hooks carry no context. Never destroyed, because a script
// can end the process from anywhere.
extern Channel& channel;

}  // namespace moonscope::worker
