// Sizes over time, for the profile's plots.
#include <algorithm>

#include "core/base/stopping.h"
#include "core/explain/profile/profile.h"
#include "core/trace/store/chunk.h"

namespace moonscope {
namespace {

// Keeps running totals by taking a table out of them when work on it starts, and putting it back
// when work moves on or a sample is due.
class HistoryBuilder {
 public:
  HistoryBuilder(const Trace& trace, TableId subject) : trace_(trace), subject_(subject) {}

  void turnTo(TableId table) {
    if (table == current_) return;
    putBack(totals_);
    current_ = table;
    followed_ = subject_ ? table == subject_ : !trace_.table(table).library;
    const Sample own = measure();
    for (const auto figure : figures) totals_.*figure -= own.*figure;
  }

  template <class E>
  void apply(Step step, const E& event) {
    if constexpr (std::is_same_v<E, event::Resize>) keysBeforeResize_ = measure().liveKeys;
    if (followed_) world_.apply(current_, step, event);
  }

  Sample sample(Step step) const {
    Sample sample = totals_;
    sample.step = step;
    putBack(sample);
    return sample;
  }

 private:
  static constexpr std::array figures{&Sample::arraySize, &Sample::nodeCount, &Sample::liveKeys,
                                      &Sample::bytes};

  Sample measure() const {
    const TableState* table = followed_ ? world_.find(current_) : nullptr;
    if (table == nullptr) return {};
    // Entries on their way to the new parts are still the table's.
    const std::uint64_t keys = table->isResizing() ? keysBeforeResize_ : table->liveKeys();
    return {{}, table->array.size(), table->nodes.size(), keys, trace_.bytesOf(table->shape())};
  }

  void putBack(Sample& sample) const {
    const Sample own = measure();
    for (const auto figure : figures) sample.*figure += own.*figure;
  }

  const Trace& trace_;
  TableId subject_;
  World world_;
  TableId current_;
  bool followed_ = false;
  std::uint64_t keysBeforeResize_ = 0;
  Sample totals_;
};

}  // namespace

std::vector<Sample> historyOf(const Trace& trace, TableId table, std::uint32_t most,
                              const std::stop_token& stop) {
  const TableInfo& info = trace.table(table);
  const Step first = table ? info.created : Step{1};
  const Step last = table && info.freed != Step{} ? info.freed : trace.lastStep();
  std::vector<Sample> samples;
  if (first == Step{} || first > last) return samples;

  const std::uint32_t gap = (last.number - first.number) / std::max(most, 1U) + 1;
  HistoryBuilder builder{trace, table};
  Step due = first;
  std::string scratch;
  for (std::size_t chunk = trace.events.chunkOf(first); chunk <= trace.events.chunkOf(last);
       ++chunk) {
    if (isStopped(stop)) break;
    Step step = trace.events.summary(chunk).before;
    builder.turnTo(trace.events.summary(chunk).open.table);
    readChunk(
        trace.events.bytes(chunk, scratch),
        [&](const Operation& operation) { builder.turnTo(operation.table); },
        [&](const auto& event) {
          step = step.next();
          builder.apply(step, event);
          if (step != due) return;
          samples.push_back(builder.sample(step));
          due = std::min(last, Step{due.number + gap});
        });
  }
  return samples;
}

}  // namespace moonscope
