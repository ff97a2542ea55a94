// The length operator.
#include <limits>

#include "core/explain/source/stop_finder.h"

namespace moonscope {
namespace {

constexpr std::int64_t largestLuaInteger = std::numeric_limits<std::int64_t>::max();

class LengthStops {
 public:
  explicit LengthStops(StopFinder& at) : at_(at) {
    const Event& first = at.events().at(at.operation().first).event;
    const auto* probe = std::get_if<event::LengthProbe>(&first);
    downwards_ = probe != nullptr && !probe->present;
    if (probe != nullptr) at.knowKey(Quantity::Start, probe->index);
    at.knowKey(Quantity::ArraySize, size_);
  }

  void operator()(const auto& /*event*/) const {}

  void operator()(const event::LengthProbe& probe) const {
    at_.knowKey(Quantity::Index, probe.index);
    at_.knowKey(Quantity::Low, probe.low);
    at_.knowKey(Quantity::High, probe.high);
    const Stop doubling = probe.present ? Stop::DoublePresent : Stop::DoubleAbsent;
    switch (probe.reason) {
      case ProbeReason::Hint:
      case ProbeReason::ArrayEnd:
        at_.offer(at_.depth() == 0 ? Stop::FirstLook : Stop::LookAtEnd);
        break;
      case ProbeReason::Neighbour:
        at_.know(Quantity::NeighboursTried, at_.depth() - 1);
        at_.offer(downwards_ ? Stop::LookBelow : Stop::LookAbove);
        break;
      case ProbeReason::PastArray:
        at_.offer(Stop::LookPastArray);
        at_.offer(doubling);
        break;
      case ProbeReason::Doubling:
        at_.offer(probe.index == largestLuaInteger ? Stop::LookAtLargest : doubling);
        at_.offer(doubling);
        break;
      case ProbeReason::Bisection:
        at_.offer(probe.present ? Stop::BisectPresent : Stop::BisectAbsent,
                  probe.index <= size_ ? at_.names().bisectArray : at_.names().searchHash);
        break;
      case ProbeReason::Counting:
        at_.offer(Stop::CountUp);
        break;
    }
  }

  void operator()(const event::MoveHint& move) const {
    at_.knowKey(Quantity::Border, move.hint.value);
    if (move.hint.value == size_) at_.offer(Stop::HintAtEnd);
    if (!downwards_) at_.offer(Stop::HintAbove);
    at_.offer(endedAtNeighbour() ? Stop::HintJustBelow : Stop::HintBelow);
    at_.offer(Stop::Hint);
  }

  void operator()(const event::Border& border) const {
    const event::LengthProbe last = lastProbe();
    at_.knowKey(Quantity::Border, border.length);
    if (last.reason == ProbeReason::Counting) {
      at_.knowKey(Quantity::Index, last.index);
      at_.offer(Stop::BorderCounted);
    } else if (border.length > size_) {
      if (border.length == largestLuaInteger) at_.offer(Stop::BorderLargest);
      at_.offer(Stop::BorderInNodes);
    } else if (border.length == size_) {
      // A release without a line for the first look past the array has begun its search of nodes.
      if (last.reason == ProbeReason::PastArray) at_.offer(Stop::BorderAfterLook);
      at_.offer(Stop::BorderAtEnd);
    } else if (downwards_) {
      at_.offer(endedAtNeighbour() ? Stop::BorderJustBelow : Stop::BorderBelow);
    } else {
      at_.offer(last.reason == ProbeReason::Neighbour ? Stop::BorderAtStart : Stop::BorderAbove);
    }
    at_.offer(Stop::BorderInArray);
  }

 private:
  // A moved hint can lie between it and the result.
  event::LengthProbe lastProbe() const {
    return at_.recent<event::LengthProbe>(2).value_or(event::LengthProbe{});
  }
  bool endedAtNeighbour() const {
    const event::LengthProbe last = lastProbe();
    return last.reason == ProbeReason::Neighbour && last.present;
  }

  StopFinder& at_;
  std::int64_t size_ = at_.after().array.size();
  bool downwards_ = false;  // the first look found nothing
};

}  // namespace

void findLengthStop(StopFinder& at) {
  if (at.within(OperationKind::Length)) std::visit(LengthStops{at}, at.moment().event);
}

}  // namespace moonscope
