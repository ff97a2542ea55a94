// The worker's end of the pipe.
#pragma once

#include <atomic>

#include "core/record/protocol.h"
#include "core/trace/chunk.h"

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

  // Also takes over stdout, stderr and the signals that end a run.
  void open(const Limits& limits);

  void (*beforeOutput)() = [] {};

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
    const std::size_t before = notes_.size();
    protocol::append(notes_, kind);
    (protocol::append(notes_, fields), ...);
    if (kind != protocol::Note::Binding) keptBytes_ += notes_.size() - before;
    if (notes_.size() >= notesPerFrame) [[unlikely]]
      sendFullNotes();
  }

  // Says what was blocked, once, and returns the message.
  const std::string& refuse(std::string_view what);

  void sendNotes();
  [[noreturn]] void end(Ending ending, std::string_view message = {}, SourceId source = {},
                        std::uint32_t line = 0);

 private:
  static constexpr std::size_t notesPerFrame = 1U << 16U;

  static void onSignal(int number);
  void send();
  void sendFullNotes();
  void sendFrame(std::string_view events);

  ChunkWriter writer_;
  std::uint32_t sent_ = 0;
  std::uint32_t eventLimit_ = 0;
  volatile std::sig_atomic_t busy_ = 0;
  std::string notes_;
  std::uint64_t keptBytes_ = 0;
  std::uint64_t noteBytesLimit_ = 0;
  std::vector<std::string> refusals_;
};

// A worker records one run, and Lua's hooks carry no context. Never destroyed, because a script
// can end the process from anywhere.
extern Channel& channel;

}  // namespace moonscope::worker
