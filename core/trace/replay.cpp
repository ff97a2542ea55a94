#include "core/trace/replay.h"

#include <algorithm>

#include "core/trace/store/chunk.h"

namespace moonscope {

void Replay::seek(Step target) {
  target = std::min(target, trace().lastStep());
  // One entry stays in the journal, for the state before the step.
  const bool inJournal = target <= step_ && step_.number - target.number < journal_.size();
  const bool near = target >= step_ && target.number - step_.number <= Journal::capacity;
  if (!inJournal && !near) jumpTowards(target);
  for (; step_ > target; step_ = step_.previous()) {
    journal_.restore(world_);
    journal_.drop();
  }
  while (step_ < target) advance();
}

Moment Replay::moment() {
  const Record record = events_.at(step_);
  const TableId table = record.operation.table;
  Moment moment{step_, record.operation, record.event, nullptr, world_.share(table)};
  moment.before = moment.after;
  if (std::holds_alternative<event::Objects>(moment.event) ||
      std::holds_alternative<event::ClearWeak>(moment.event)) {
    moment.world = std::make_shared<World>(world_);
  }
  if (!journal_.changedAnything()) return moment;

  World earlier;
  if (moment.after) earlier.put(table, std::make_shared<TableState>(*moment.after));
  journal_.restore(earlier);
  moment.before = earlier.share(table);
  return moment;
}

// Stops a chunk or two short, which leaves those events to fill the journal.
void Replay::jumpTowards(Step target) {
  const EventStore& store = trace().events;
  const std::size_t lastChunk =
      target.number > eventsPerChunk ? store.chunkOf({target.number - eventsPerChunk}) : 0;
  const Checkpoint& checkpoint =
      *std::prev(std::ranges::upper_bound(trace().checkpoints, lastChunk, {}, &Checkpoint::chunk));
  std::size_t chunk = checkpoint.chunk;
  if (step_ > store.summary(chunk).before && step_ < store.summary(lastChunk).before) {
    // Already past the checkpoint, as in fast playback.
    chunk = store.chunkOf(step_) + 1;
    while (step_ < store.summary(chunk).before) advance();
  } else {
    world_ = checkpoint.world;
    step_ = store.summary(chunk).before;
  }
  journal_.clear();
  for (; chunk < lastChunk; ++chunk) applyChunk(chunk);
}

[[gnu::flatten]] void Replay::applyChunk(std::size_t chunk) {
  const ChunkSummary& summary = trace().events.summary(chunk);
  if (!summary.changesTables) {
    step_.number += summary.events;
    return;
  }
  TableId table = summary.open.table;
  readChunk(
      trace().events.bytes(chunk, scratch_),
      [&](const Operation& operation) { table = operation.table; },
      [&](const auto& event) {
        step_ = step_.next();
        world_.apply(table, step_, event);
      });
}

void Replay::advance() {
  step_ = step_.next();
  const Record record = events_.at(step_);
  const TableId table = record.operation.table;
  journal_.save(world_, table, record.event);
  std::visit([&](const auto& event) { world_.apply(table, step_, event); }, record.event);
}

}  // namespace moonscope
