// Matching the sides' operations, and stepping through the result.
#include "core/explain/compare/comparison.h"

#include <algorithm>
#include <deque>

#include "core/base/stopping.h"
#include "core/explain/compare/summary.h"

namespace moonscope {

class Aligner {
 public:
  Aligner(Comparison& comparison, std::stop_token stop)
      : comparison_(comparison),
        stop_(std::move(stop)),
        scripts_(scriptsOf(comparison.sides_)),
        queues_(comparison.size()),
        read_(comparison.size()),
        row_(comparison.size()) {
    for (const SharedTrace& trace : comparison.traces_) fingerprints_.emplace_back(*trace);
  }

  void run() {
    while (comparison_.rowCount() < mostRows && takeRow()) keepRow();
    if (comparison_.rowCount() < mostRows) return;

    const Comparison::Row lastKept = row_;
    while (!comparison_.firstVisible_ && unmatched_ < mostRows && takeRow()) {
    }
    for (std::size_t side = 0; side < row_.size(); ++side) {
      const Step from = lastKept[side].last;
      const Step end = comparison_.trace(side).lastStep();
      row_[side] = {from < end ? from.next() : Step{}, end};
    }
    const auto working = [](const Comparison::Span& span) { return span.first != Step{}; };
    if (std::ranges::any_of(row_, working)) keepRow();
  }

 private:
  // What follows is one last row, in which the sides simply take a step each.
  static constexpr std::size_t mostRows = 200'000;
  static constexpr std::size_t lookahead = 24;

  void keepRow() { comparison_.rows_.insert(comparison_.rows_.end(), row_.begin(), row_.end()); }

  const OperationSummary* peek(std::size_t side, std::size_t ahead) {
    std::deque<OperationSummary>& queue = queues_[side];
    while (queue.size() <= ahead) {
      const auto summary =
          summaryAfter(comparison_.sides_[side], fingerprints_[side], read_[side], scripts_);
      if (!summary) return nullptr;
      read_[side] = summary->last;
      queue.push_back(*summary);
    }
    return &queue[ahead];
  }

  // How many operations all sides together must pass to reach this request.
  std::optional<std::size_t> distanceTo(std::uint64_t request) {
    std::size_t total = 0;
    for (std::size_t side = 0; side < queues_.size(); ++side) {
      std::size_t ahead = 0;
      for (; peek(side, ahead) == nullptr || peek(side, ahead)->request != request; ++ahead) {
        if (ahead == lookahead || peek(side, ahead) == nullptr) return std::nullopt;
      }
      total += ahead;
    }
    return total;
  }

  // The nearest request that every side makes, if they do not all make the same one now.
  std::optional<std::uint64_t> meetingPoint() {
    std::optional<std::uint64_t> best;
    std::size_t least = SIZE_MAX;
    for (std::size_t ahead = 0; ahead < std::min(lookahead, least); ++ahead) {
      const OperationSummary* candidate = peek(0, ahead);
      if (candidate == nullptr) break;
      const std::optional<std::size_t> distance = distanceTo(candidate->request);
      if (distance && *distance < least) {
        least = *distance;
        best = candidate->request;
      }
    }
    return least == 0 ? std::nullopt : best;
  }

  bool takeRow() {
    if (isStopped(stop_)) return false;
    // The collector runs at other times on each side, so its work has rows of its own.
    bool observing = false;
    for (std::size_t side = 0; side < queues_.size(); ++side) {
      const OperationSummary* head = peek(side, 0);
      observing = observing || (head != nullptr && head->kind == OperationKind::Observe);
    }
    const std::optional<std::uint64_t> awaited = observing ? std::nullopt : meetingPoint();
    taken_.clear();
    for (std::size_t side = 0; side < queues_.size(); ++side) {
      const OperationSummary* head = peek(side, 0);
      row_[side].first = {};
      if (head == nullptr || head->request == awaited) continue;
      if (observing && head->kind != OperationKind::Observe) continue;
      row_[side] = {head->first, head->last};
      taken_.push_back(*head);
      queues_[side].pop_front();
    }
    if (!taken_.empty() && !observing) judgeRow();
    return !taken_.empty();
  }

  void judgeRow() {
    const auto agree = [&](std::uint64_t OperationSummary::*part) {
      return allAgree(taken_, part);
    };
    const bool matched = taken_.size() == queues_.size() && agree(&OperationSummary::request);
    unmatched_ += matched ? 0 : 1;
    // Versions store the same items in batches of different sizes.
    const bool onlyBatching =
        !matched && scripts_ == Scripts::Same && taken_[0].kind == OperationKind::SetList;
    const bool sameLayout = agree(&OperationSummary::sizes) && agree(&OperationSummary::places);
    const bool visible = matched && !agree(&OperationSummary::result);
    if (!comparison_.firstDifference_ && !onlyBatching && (!matched || !sameLayout || visible)) {
      comparison_.firstDifference_ = row_;
    }
    if (!comparison_.firstVisible_ && visible) comparison_.firstVisible_ = row_;
  }

  Comparison& comparison_;
  std::stop_token stop_;
  Scripts scripts_;
  std::vector<std::deque<OperationSummary>> queues_;
  std::vector<Fingerprints> fingerprints_;
  Steps read_;
  Comparison::Row row_;
  std::vector<OperationSummary> taken_;
  std::size_t unmatched_ = 0;
};

Comparison::Comparison(std::vector<SharedTrace> traces, std::stop_token stop)
    : traces_(std::move(traces)) {
  for (const SharedTrace& trace : traces_) sides_.emplace_back(trace);
  Aligner{*this, std::move(stop)}.run();
}

Steps Comparison::alignedWith(std::size_t side, Step step) const {
  Steps steps = stepsAt(cursorOf(side, step));
  steps.at(side) = step;
  return steps;
}

std::optional<Steps> Comparison::advance(const Steps& from, Direction direction) const {
  std::optional<Cursor> at;
  for (std::size_t side = 0; side < size(); ++side)
    at = std::max(at, cursorOf(side, from.at(side)));

  if (direction == Direction::Backward) {
    if (!at || *at == Cursor{}) return std::nullopt;
    return stepsAt(at->offset > 0 ? Cursor{at->row, at->offset - 1} : endOf(at->row - 1));
  }
  Cursor next;
  if (at) next = *at < endOf(at->row) ? Cursor{at->row, at->offset + 1} : Cursor{at->row + 1, 0};
  if (next.row == rowCount()) return std::nullopt;
  return stepsAt(next);
}

Comparison::Cursor Comparison::endOf(std::size_t row) const {
  Cursor end{row, 0};
  for (std::size_t side = 0; side < size(); ++side) {
    const Span& own = span(row, side);
    if (own.first != Step{}) end.offset = std::max(end.offset, own.last.number - own.first.number);
  }
  return end;
}

std::optional<Comparison::Cursor> Comparison::cursorOf(std::size_t side, Step step) const {
  if (step == Step{}) return std::nullopt;
  std::size_t row = 0;
  for (std::size_t end = rowCount(); row < end;) {
    const std::size_t middle = (row + end) / 2;
    if (span(middle, side).last < step) {
      row = middle + 1;
    } else {
      end = middle;
    }
  }
  if (row < rowCount() && span(row, side).first <= step) {
    return Cursor{row, step.number - span(row, side).first.number};
  }
  // A step on a library table lies between two rows.
  return row == 0 ? std::nullopt : std::optional{endOf(row - 1)};
}

Steps Comparison::stepsAt(std::optional<Cursor> cursor) const {
  Steps steps(size());
  for (std::size_t side = 0; cursor && side < size(); ++side) {
    const Span& own = span(cursor->row, side);
    steps[side] = own.first == Step{} ? own.last
                                      : std::min(own.last, Step{own.first.number + cursor->offset});
  }
  return steps;
}

}  // namespace moonscope
