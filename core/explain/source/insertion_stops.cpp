// Making a table, giving a new key a node, and the rehash and resize that this can lead to.
#include <bit>
#include <numeric>

#include "core/explain/source/stop_finder.h"

namespace moonscope {
namespace {

class InsertionStops {
 public:
  explicit InsertionStops(StopFinder& at) : at_(at) {}

  void operator()(const auto& /*event*/) const {}

  void operator()(const event::Create& create) const {
    at_.know(Quantity::ArraySize, create.shape.arraySize);
    at_.know(Quantity::OldArraySize, 0);
    // The trace has the size as rounded up, which is all that an instruction with a k bit holds.
    const bool askedAsRounded = at_.release().instructions.encoding.k.count > 0 &&
                                at_.events().trace().site(at_.operation().site).function.empty();
    if (askedAsRounded || create.shape.nodeCount == 0)
      at_.know(Quantity::HashKeys, create.shape.nodeCount);
    if (create.shape.arraySize > 0) {
      at_.offer(Stop::CreateArray);
      at_.offer(Stop::AllocateArray);
    } else if (create.shape.nodeCount > 0) {
      at_.offer(Stop::CreateNodes);
      at_.offer(Stop::AllocateNodes);
    }
    at_.offer(Stop::Create);
  }

  void operator()(const event::MainPosition& position) const {
    if (at_.recent<event::Release>()) insert(Stop::Position, position.key, position.node);
  }
  void operator()(const event::Collision& collision) const {
    insert(Stop::Taken, collision.key, collision.node);
  }
  void operator()(const event::FreeScan& scan) const {
    if (scan.lastFree) at_.know(Quantity::LastFree, scan.lastFree);
    if (!scan.found) {
      at_.offer(Stop::NoneFree);
      return;
    }
    at_.know(Quantity::Free, scan.found);
    at_.know(Quantity::Offset, Reading{std::int64_t{scan.found.value}, Place::at(scan.found)});
    at_.offer(scan.lastFree ? Stop::FreeByCursor : Stop::FreeBySearch);
  }
  void operator()(const event::Link& link) const {
    const auto collision = at_.collision();
    if (!collision) return;
    const bool evicts = collision->evictsGuest();
    const bool fromFree = !evicts && link.node != collision->node;
    at_.know(Quantity::Free, fromFree ? link.node : link.next);
    at_.know(Quantity::Other, evicts ? link.node : collision->node);
    const Stop chaining = fromFree ? Stop::LinkFree : Stop::LinkHome;
    insert(evicts ? Stop::Relink : chaining, collision->key, collision->node);
  }
  void operator()(const event::Relocate& relocate) const {
    const auto collision = at_.collision();
    const auto link = at_.recent<event::Link>();
    if (!collision || !link) return;
    at_.know(Quantity::Free, relocate.to);
    at_.know(Quantity::Other, link->node);
    insert(Stop::Relocate, collision->key, relocate.from);
  }
  void operator()(const event::Insert& insertion) const {
    at_.know(Quantity::Value, insertion.value);
    insert(Stop::Insert, insertion.key, insertion.node);
  }

  void operator()(const event::Census& census) const {
    knowCensus();
    at_.offer(census.arrayCounted ? Stop::Census : Stop::CensusOfNodes);
  }
  void operator()(const event::TestSize& test) const {
    const event::Census census = knowCensus();
    const std::uint32_t bin = std::countr_zero(test.size);
    at_.know(Quantity::Bin, bin);
    at_.know(Quantity::Candidate, test.size);
    at_.know(Quantity::KeysSoFar, test.keys);
    // Each bin has one test, so those before this one are the steps before it.
    event::TestSize best = test.fits ? test : event::TestSize{};
    for (std::uint32_t back = 1; back <= std::min(bin, at_.depth()) && !best.fits; ++back) {
      const auto earlier = eventAt<event::TestSize>({at_.moment().step.number - back});
      if (earlier && earlier->fits) best = *earlier;
    }
    at_.know(Quantity::ArraySize, best.size);
    at_.know(Quantity::ArrayKeys, best.keys);
    if (bin >= census.bins.size() || census.bins[bin] == 0) at_.offer(Stop::EmptyBin);
    at_.offer(test.fits ? Stop::SizeFits : Stop::SizeFails);
  }
  void operator()(const event::Decide& decision) const {
    knowCensus();
    at_.know(Quantity::ArraySize, decision.arraySize);
    at_.know(Quantity::ArrayKeys, decision.arrayKeys);
    at_.know(Quantity::HashKeys, decision.hashKeys + decision.spare);
    at_.offer(decision.spare > 0 ? Stop::AddSpare : Stop::Decide);
  }

  void operator()(const event::Resize& resize) const {
    knowSizes(at_.after());
    const bool grows = resize.shape.arraySize > at_.after().former.arraySize;
    at_.offer(grows ? Stop::AllocateArray : Stop::AllocateNodes);
  }
  void operator()(const event::Move& move) const {
    const Place from = move.from;
    knowSizes(at_.after());
    at_.know(Quantity::Key, move.key);
    at_.know(Quantity::OldNode, Reading{from, from, true});
    at_.know(Quantity::OldNodeCount, at_.after().former.nodeCount);
    at_.know(Quantity::Offset,
             Reading{std::int64_t{from.inArray() ? from.index - 1 : from.index}, from, true});
    at_.offer(from.inArray() ? Stop::MoveSlot : Stop::MoveNode);
  }
  void operator()(const event::Release& /*event*/) const {
    knowSizes(at_.before());
    if (at_.before().former.nodeCount > 0) at_.offer(Stop::FreeOldNodes);
    at_.offer(Stop::EndResize);
  }

 private:
  template <class E>
  std::optional<E> eventAt(Step step) const {
    if (step == Step{} || step > at_.moment().step) return std::nullopt;
    const E* found = std::get_if<E>(&at_.events().at(step).event);
    return found != nullptr ? std::optional{*found} : std::nullopt;
  }

  void insert(Stop stop, Value key, NodeIndex node) const {
    at_.know(Quantity::Key, key);
    at_.know(Quantity::Node, node);
    at_.offer(stop);
  }

  event::Census knowCensus() const {
    const TableState& table = at_.after();
    event::Census census = eventAt<event::Census>(table.lastCensus).value_or(event::Census{});
    at_.know(Quantity::Key, census.key);
    at_.know(Quantity::Bins, Reading{census.bins});
    at_.know(Quantity::IntegerKeys, std::accumulate(census.bins.begin(), census.bins.end(), 0U));
    at_.know(Quantity::AllKeys, census.total);
    at_.know(Quantity::AnyEmptyNode,
             table.nodes.empty() || table.liveNodes < table.nodes.size() ? 1 : 0);
    return census;
  }

  void knowSizes(const TableState& resizing) const {
    const auto decision = eventAt<event::Decide>(resizing.resizing.previous());
    at_.know(Quantity::ArraySize, resizing.array.size());
    at_.know(Quantity::OldArraySize, resizing.former.arraySize);
    at_.know(Quantity::HashKeys,
             decision ? decision->hashKeys + decision->spare : resizing.nodes.size());
  }

  StopFinder& at_;
};

}  // namespace

void findInsertionStop(StopFinder& at) { std::visit(InsertionStops{at}, at.moment().event); }

}  // namespace moonscope
