#include "core/trace/event_reader.h"

#include <algorithm>

#include "core/trace/store/chunk.h"

namespace moonscope {
namespace {

std::uint32_t offsetIn(const ChunkSummary& chunk, Step step) {
  return step.number - chunk.before.number - 1;
}

// Most steps asked for are in the same chunk as the one before.
std::size_t chunkNear(const EventStore& store, std::size_t recent, Step step) {
  const ChunkSummary& chunk = store.summary(recent);
  return offsetIn(chunk, step) < chunk.events ? recent : store.chunkOf(step);
}

std::optional<Step> nearestIn(const std::vector<Step>& steps, Step from, Direction direction) {
  if (direction == Direction::Forward) {
    const auto after = std::ranges::upper_bound(steps, from);
    return after == steps.end() ? std::nullopt : std::optional{*after};
  }
  const auto at = std::ranges::lower_bound(steps, from);
  return at == steps.begin() ? std::nullopt : std::optional{*std::prev(at)};
}

}  // namespace

Record EventReader::at(Step step) const {
  recentChunk_ = chunkNear(trace_->events, recentChunk_, step);
  const Unpacked& chunk = unpacked(recentChunk_);
  const std::uint32_t offset = offsetIn(trace_->events.summary(recentChunk_), step);
  return {chunk.operations[chunk.operationOf.at(offset)], chunk.events[offset]};
}

Step EventReader::endOfOperation(Step step) const {
  const EventStore& store = trace_->events;
  const Step first = at(step).operation.first;
  std::size_t chunk = store.chunkOf(step);
  while (chunk + 1 < store.chunkCount() && store.summary(chunk + 1).openedAt == first) ++chunk;
  Step end = std::max(step, store.summary(chunk).before);
  while (end < store.lastStep() && at(end.next()).operation.first == first) end = end.next();
  return end;
}

std::optional<Step> EventReader::nearestOnTable(const StepFilter& filter, Step from,
                                                Direction direction) const {
  const EventStore& store = trace_->events;
  const bool forward = direction == Direction::Forward;
  const bool scriptsOnly =
      filter.only ? !trace_->table(filter.only).library : filter.library == LibraryTables::Hidden;
  const Step last = store.lastStep();
  for (Step step = from; forward ? step < last : step > Step{1};) {
    step = forward ? step.next() : step.previous();
    recentChunk_ = chunkNear(store, recentChunk_, step);
    const ChunkSummary& chunk = store.summary(recentChunk_);
    if (scriptsOnly && chunk.scriptEvents == 0) {
      step = forward ? Step{chunk.before.number + chunk.events} : chunk.before.next();
    } else if (shows(filter, step)) {
      return step;
    }
  }
  return std::nullopt;
}

std::optional<Step> EventReader::latestStep(Topic topic, Step step) const {
  return nearestIn(trace_->topicSteps.at(ordinal(topic)), step.next(), Direction::Backward);
}

bool EventReader::shows(const StepFilter& filter, Step step) const {
  return filter.topic == Topic::Tables ? filter.admits(*trace_, at(step).operation.table)
                                       : nextShown(filter, step.previous()) == step;
}

std::optional<Step> EventReader::nearestShown(const StepFilter& filter, Step from,
                                              Direction direction) const {
  const Topic topic = filter.topic;
  if (topic == Topic::Tables) return nearestOnTable(filter, from, direction);
  return nearestIn(trace_->topicSteps.at(ordinal(topic)), from, direction);
}

std::uint32_t EventReader::countShown(const StepFilter& filter, Step step) const {
  step = std::min(step, trace_->lastStep());
  const auto among = [step](const std::vector<Step>& steps) {
    return convert<std::uint32_t>(std::ranges::upper_bound(steps, step) - steps.begin());
  };
  if (filter.topic != Topic::Tables) return among(trace_->topicSteps.at(ordinal(filter.topic)));
  if (filter.library == LibraryTables::Shown || step == Step{})
    return step.number - among(trace_->stepsOnNoTable);
  const ChunkSummary& chunk = trace_->events.summary(trace_->events.chunkOf(step));
  std::uint32_t count = chunk.scriptEventsBefore;
  if (offsetIn(chunk, step) + 1 == chunk.events) return count + chunk.scriptEvents;
  const std::vector<OperationSpan>& operations = unpacked(trace_->events.chunkOf(step)).operations;
  for (auto each = operations.begin(); each != operations.end() && each->first <= step; ++each) {
    const auto next = std::next(each);
    const Step last = next != operations.end() ? std::min(next->first.previous(), step) : step;
    const Step first = std::max(each->first, chunk.before.next());
    if (!trace_->table(each->table).library) count += last.number + 1 - first.number;
  }
  return count;
}

Step EventReader::nthShown(const StepFilter& filter, std::uint32_t count) const {
  std::uint32_t low = 0;
  for (std::uint32_t high = trace_->lastStep().number; low < high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    if (countShown(filter, {middle}) < count) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return {low};
}

const EventReader::Unpacked& EventReader::unpacked(std::size_t chunk) const {
  auto chosen = std::ranges::find(cache_, std::optional{chunk}, &Unpacked::chunk);
  if (chosen == cache_.end()) {
    chosen = std::ranges::min_element(cache_, {}, &Unpacked::lastUse);
    unpack(chunk, *chosen);
  }
  chosen->lastUse = ++uses_;
  return *chosen;
}

void EventReader::unpack(std::size_t chunk, Unpacked& into) const {
  const ChunkSummary& summary = trace_->events.summary(chunk);
  into.chunk = chunk;
  into.operations.clear();
  into.events.clear();
  into.operationOf.clear();
  std::uint32_t number = summary.operationsBefore;
  into.operations.push_back({summary.open, summary.openedAt, number});
  readChunk(
      trace_->events.bytes(chunk, scratch_),
      [&](const Operation& operation) {
        const Step upcoming{summary.before.number + convert<std::uint32_t>(into.events.size()) + 1};
        into.operations.push_back({operation, upcoming, ++number});
      },
      [&](auto& event) {
        into.events.emplace_back(std::move(event));
        into.operationOf.push_back(convert<std::uint32_t>(into.operations.size() - 1));
      });
}

}  // namespace moonscope
