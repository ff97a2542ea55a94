// Turns the bytes that a worker sends into a trace, within the memory that the trace may take.
#pragma once

#include <span>

#include "core/record/module_files.h"
#include "core/record/protocol.h"
#include "core/trace/trace_builder.h"

namespace moonscope {

class FrameReader {
 public:
  using Clock = std::chrono::steady_clock;

  FrameReader(TraceBuilder& builder, const Script& script, const RunOptions& options,
              OutputHandler onOutput)
      : builder_(builder), script_(script), options_(options), onOutput_(std::move(onOutput)) {}

  // Where the next bytes go, and then how many came.
  std::span<char> room();
  void received(std::size_t count);
  // What the worker is waiting to be sent, if anything.
  std::optional<std::string> takeReply() { return std::exchange(reply_, std::nullopt); }

  // The time that was the script's: not what it waited for its input, or for its output to be
  // taken.
  Clock::duration scriptTime() const { return waitingSince_.value_or(Clock::now()) - started_; }
  const std::optional<Outcome>& outcome() const { return outcome_; }
  const std::vector<Refusal>& refusals() const { return refusals_; }
  const std::string& unfitness() const { return unfitness_; }

 private:
  bool hasRoomFor(protocol::FrameHeader frame);
  void readNote(protocol::Fields& fields);
  void readOutput(protocol::Fields& fields);
  void handOverFile(protocol::Fields& fields);
  void noteRefusal(Refusal refusal);

  TraceBuilder& builder_;
  const Script& script_;
  const RunOptions& options_;
  OutputHandler onOutput_;
  std::vector<char> buffer_;
  std::size_t filled_ = 0;
  std::size_t awaited_ = 0;  // the size of the frame that has begun
  std::optional<ModuleFiles> modules_;
  std::optional<std::string> reply_;
  Clock::time_point started_ = Clock::now();
  std::optional<Clock::time_point> waitingSince_;
  std::optional<Outcome> outcome_;
  std::vector<Refusal> refusals_;
  std::string unfitness_;
};

}  // namespace moonscope
