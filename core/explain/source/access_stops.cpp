// Finding, reading and writing a key, traversal, metatables and the collector.
#include <array>

#include "core/explain/narration/table/access_names.h"
#include "core/explain/source/stop_finder.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

class AccessStops {
 public:
  explicit AccessStops(StopFinder& at) : at_(at) {
    const Value key = at.operation().key;
    at.know(Quantity::GivenKey, key);
    at.know(Quantity::Value, at.operation().value);
    const auto integer = key.is(Kind::Float) ? exactInteger(key.asFloat()) : std::nullopt;
    const bool converts = integer && !at.within(OperationKind::Next);
    at.know(Quantity::Key,
            converts && names_.findInteger == walker() ? Value::integer(*integer) : key);
  }

  void operator()(const auto& /*event*/) const {}

  void operator()(const event::ConvertKey& /*event*/) const {
    at_.offer(Stop::Convert, entrance());
  }
  void operator()(const event::RejectKey& reject) const {
    constexpr std::array byFault{Stop::RejectNil, Stop::RejectNan, Stop::RejectUnknown};
    at_.offer(byFault.at(ordinal(reject.fault)));
  }
  void operator()(const event::MainPosition& position) const {
    if (!at_.recent<event::Release>()) walk(Stop::ChainStart, position.node);
  }
  void operator()(const event::Probe& probe) const { walk(Stop::ChainPass, probe.node); }
  void operator()(const event::Read& read) const { find(read.place); }

  void operator()(const event::Miss& /*event*/) const {
    if (at_.operation().key.isNil()) {
      at_.offer(Stop::NilKey, entrance());
      return;
    }
    if (at_.within(OperationKind::Set) && !at_.metatableComesNext()) {
      at_.offer(Stop::IgnoreNil, nilIgnorerOf(at_));
    }
    if (const auto probe = at_.recent<event::Probe>()) {
      at_.know(Quantity::Node, probe->node);
    } else if (const auto position = at_.recent<event::MainPosition>()) {
      at_.know(Quantity::Node, position->node);
    } else if (at_.after().nodes.empty()) {
      at_.know(Quantity::Node, Reading{std::string_view{"dummynode"}});
    }
    at_.offer(Stop::ChainEnd, walker());
  }

  void operator()(const event::Write& write) const {
    reach(write.place);
    at_.know(Quantity::Value, write.value);
    if (at_.within(OperationKind::SetList)) {
      at_.offer(Stop::StoreItem);
    } else if (at_.recent<event::Release>()) {
      at_.know(Quantity::Key, Value::integer(write.place.index));
      at_.offer(Stop::StoreAfterRehash);
    } else {
      const CName writer = writerOf(at_, write);
      if (write.value.isNil() && write.previous.isNil() && writer == names_.writeField) {
        at_.offer(Stop::IgnoreNil, writer);
      }
      at_.offer(write.place.inArray() ? Stop::WriteSlot : Stop::WriteNode, writer);
      at_.offer(Stop::Write, writer);
      // Where the writer cannot be known, the line that found the place has run all the same.
      find(write.place);
    }
  }

  void operator()(const event::MoveHint& move) const {
    if (at_.within(OperationKind::Length)) return;
    at_.knowKey(Quantity::Index, move.hint.value);
    at_.offer(Stop::RaiseLimit);
  }

  void operator()(const event::Resume& resume) const {
    reach(Place::at(resume.node));
    at_.offer(Stop::Resume);
  }
  void operator()(const event::Visit& visit) const {
    reach(visit.place);
    at_.know(Quantity::Key, visit.key);
    at_.offer(visit.place.inArray() ? Stop::VisitSlot : Stop::VisitNode);
  }
  void operator()(const event::Exhausted& /*event*/) const { at_.offer(Stop::Exhausted); }

  // Where Lua keeps a flag for a missing metamethod, it may not look at all.
  void operator()(const event::Consult& consult) const {
    const bool hasFlag =
        !at_.within(OperationKind::Metamethod) || consult.metamethod == Metamethod::Equal;
    at_.know(Quantity::Handler, consult.handler);
    if (!hasFlag) at_.offer(Stop::AskMetatable);
    if (!consult.handler.isNil()) at_.offer(Stop::FindHandler);
  }
  void operator()(const event::Follow& follow) const {
    if (at_.within(OperationKind::Metamethod))
      return (*this)(event::Consult{follow.metamethod, {}, {}, follow.handler});
    const CName indexer = follow.metamethod == Metamethod::Index ? names_.index : names_.newIndex;
    const bool called = follow.handler.is(Kind::LuaFunction) ||
                        follow.handler.is(Kind::CFunction) ||
                        follow.metamethod == Metamethod::Length;
    at_.know(Quantity::Handler, follow.handler);
    at_.offer(called ? Stop::CallHandler : Stop::IndexHandler,
              isIndexing(follow.metamethod) ? indexer : names_.lenMethod);
  }
  void operator()(const event::SetMetatable& set) const {
    at_.know(Quantity::Handler, set.metatable ? Reading{Value::table(set.metatable)}
                                              : Reading{std::string_view{"NULL"}});
    at_.offer(Stop::SetMetatable);
  }

  void operator()(const event::ClearWeak& clear) const {
    reach(clear.place);
    if (clear.place.inArray()) {
      at_.offer(Stop::ClearSlot);
    } else {
      at_.offer(Stop::ClearNode, clearerOf(at_, clear.place));
    }
  }
  void operator()(const event::KillKey& kill) const {
    at_.know(Quantity::Node, kill.node);
    at_.offer(Stop::KillKey, killerOf(at_, kill.node));
  }
  void operator()(const event::Free& /*event*/) const { at_.offer(Stop::Free); }

 private:
  // Sorts the keys by type.
  CName entrance() const { return at_.within(OperationKind::Set) ? names_.setAny : "luaH_get"; }

  CName walker() const {
    if (at_.within(OperationKind::Next)) return names_.findPrevious;
    const CName name = chainWalkerOf(at_);
    return name == names_.setField ? names_.getField : name;
  }

  void walk(Stop stop, NodeIndex node) const {
    at_.know(Quantity::Node, node);
    at_.offer(stop, walker());
  }

  void reach(Place place) const {
    at_.know(Quantity::Cell, place);
    at_.know(Quantity::Offset,
             Reading{std::int64_t{place.inArray() ? place.index - 1 : place.index}, place});
    if (place.inArray()) {
      at_.knowKey(Quantity::Index, place.index);
      at_.knowKey(Quantity::IndexBefore, place.index - 1);
    } else {
      at_.know(Quantity::Node, place);
    }
  }

  void find(Place place) const {
    reach(place);
    if (place.inArray()) {
      at_.offer(at_.recent<event::MoveHint>() ? Stop::SlotPastLimit : Stop::Slot,
                slotFinderOf(at_));
    } else {
      at_.offer(Stop::ChainHit, walker());
    }
  }

  StopFinder& at_;
  const CNames& names_ = at_.names();
};

}  // namespace

void findAccessStop(StopFinder& at) { std::visit(AccessStops{at}, at.moment().event); }

}  // namespace moonscope
