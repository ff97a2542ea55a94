// Random access to a trace's events. It caches what it unpacks, so each thread needs its own.
#pragma once

#include <optional>

#include "core/trace/step_filter.h"

namespace moonscope {

struct OperationSpan : Operation {
  Step first;                // its first event
  std::uint32_t number = 0;  // from 1
};

struct Record {
  const OperationSpan& operation;
  const Event& event;
};

enum class Direction : std::uint8_t { Backward, Forward };

class EventReader {
 public:
  explicit EventReader(SharedTrace trace) : trace_(std::move(trace)) {}

  const Trace& trace() const { return *trace_; }
  const SharedTrace& sharedTrace() const { return trace_; }

  // For steps 1 to lastStep. The references last until three other chunks have been read.
  Record at(Step step) const;

  // The last step of the operation that `step` belongs to.
  Step endOfOperation(Step step) const;

  // The topic's latest step up to `step`. Its event is the topic's picture there.
  std::optional<Step> latestStep(Topic topic, Step step) const;

  bool shows(const StepFilter& filter, Step step) const;
  // The nearest step beyond `from` that the filter shows.
  std::optional<Step> nearestShown(const StepFilter& filter, Step from, Direction direction) const;
  std::optional<Step> nextShown(const StepFilter& filter, Step from) const {
    return nearestShown(filter, from, Direction::Forward);
  }
  std::optional<Step> previousShown(const StepFilter& filter, Step from) const {
    return nearestShown(filter, from, Direction::Backward);
  }

  // How many steps up to this one the filter shows, and its inverse: the counter that people see.
  // A filter for one table counts as its whole view does.
  std::uint32_t countShown(const StepFilter& filter, Step step) const;
  Step nthShown(const StepFilter& filter, std::uint32_t count) const;

 private:
  struct Unpacked {
    std::optional<std::size_t> chunk;
    std::uint64_t lastUse = 0;
    std::vector<OperationSpan> operations;
    std::vector<Event> events;
    std::vector<std::uint32_t> operationOf;
  };

  std::optional<Step> nearestOnTable(const StepFilter& filter, Step from,
                                     Direction direction) const;
  const Unpacked& unpacked(std::size_t chunk) const;
  void unpack(std::size_t chunk, Unpacked& into) const;

  SharedTrace trace_;
  mutable std::array<Unpacked, 4> cache_;
  mutable std::uint64_t uses_ = 0;
  mutable std::size_t recentChunk_ = 0;
  mutable std::string scratch_;
};

}  // namespace moonscope
