// Turns the bytes that a worker sends into a trace.
#pragma once

#include <span>

#include "core/record/protocol.h"
#include "core/trace/trace_builder.h"

namespace moonscope {

class FrameReader {
 public:
  FrameReader(TraceBuilder& builder, const RunWatcher& watcher)
      : builder_(builder), watcher_(watcher) {}

  // Where the next bytes go, and then how many came.
  std::span<char> room();
  void received(std::size_t count);

  const std::optional<Outcome>& outcome() const { return outcome_; }
  const std::vector<std::string>& refusals() const { return refusals_; }
  const std::string& unfitness() const { return unfitness_; }

 private:
  void readNote(protocol::Fields& fields);

  TraceBuilder& builder_;
  const RunWatcher& watcher_;
  std::string buffer_;
  std::size_t filled_ = 0;
  std::optional<Outcome> outcome_;
  std::vector<std::string> refusals_;
  std::string unfitness_;
};

}  // namespace moonscope
