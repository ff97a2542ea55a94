// Which line of which algorithm an event on a table is.
#include "core/explain/narration/narrator.h"
#include "core/explain/narration/outline.h"
#include "core/explain/narration/table/access_names.h"

namespace moonscope {
namespace {

enum class CreateLine : std::uint8_t { Header, Parts, Items };
enum class GetLine : std::uint8_t { Convert, Slot, Position, Walk, Found, Index, Nil };
enum class SetLine : std::uint8_t {
  Convert,
  Slot,
  Position,
  Walk,
  Found,
  NewIndex,
  Reject,
  Nil,
  Add
};
enum class InsertLine : std::uint8_t {
  Position,
  IfTaken,
  FindFree,
  Rehash,
  IfGuest,
  Relink,
  Evict,
  Otherwise,
  Chain,
  Store
};
enum class RehashLine : std::uint8_t {
  Count,
  Test,
  Decide,
  Allocate,
  Move,
  Collide,
  Release,
  Retry
};
enum class LengthLine : std::uint8_t {
  Metamethod,
  Hint,
  Neighbour,
  End,
  Past,
  Double,
  Bisect,
  Remember,
  Return
};
enum class NextLine : std::uint8_t { Find, Lost, Slots, Nodes, End };
enum class MetatableLine : std::uint8_t { Point };
enum class HandlerLine : std::uint8_t { First, Other, TakeOver };
enum class CollectLine : std::uint8_t { Mark, Kill, Clear, Free, Finalize };
enum class CheckLine : std::uint8_t { Compare, Adopt };

class SpotFinder {
 public:
  explicit SpotFinder(const Situation& situation) : at_(situation) {}

  Spot operator()(const TopicEvent auto& /*event*/) const { return {}; }
  Spot operator()(const event::Create& create) const {
    const bool sized = create.shape.arraySize + create.shape.nodeCount > 0;
    return {"outline.create", sized ? names_.parts : "luaH_new",
            ordinal(sized ? CreateLine::Parts : CreateLine::Header)};
  }
  Spot operator()(const event::ConvertKey& /*event*/) const {
    return access(GetLine::Convert, SetLine::Convert,
                  at_.within(OperationKind::Set) ? names_.setAny : "luaH_get");
  }
  Spot operator()(const event::RejectKey& reject) const {
    return reject.fault == KeyFault::NotInTable ? next(NextLine::Lost)
                                                : set(SetLine::Reject, names_.rejectKey);
  }
  Spot operator()(const event::MainPosition& /*event*/) const {
    if (at_.recent<event::Release>()) return insert(InsertLine::Position, 0);
    return walk(GetLine::Position, SetLine::Position);
  }
  Spot operator()(const event::Probe& /*event*/) const {
    return walk(GetLine::Walk, SetLine::Walk);
  }
  Spot operator()(const event::Read& read) const {
    return read.place.inArray() ? access(GetLine::Slot, SetLine::Slot, slotFinderOf(at_))
                                : walk(GetLine::Found, SetLine::Walk);
  }
  Spot operator()(const event::Miss& /*event*/) const {
    if (at_.metatableComesNext()) return walk(GetLine::Walk, SetLine::Walk);
    return at_.within(OperationKind::Set) ? set(SetLine::Nil, nilIgnorerOf(at_))
                                          : get(GetLine::Nil, chainWalkerOf(at_));
  }
  Spot operator()(const event::Write& write) const {
    if (at_.within(OperationKind::SetList)) {
      return {"outline.create", "OP_SETLIST", ordinal(CreateLine::Items),
              wasMadeBare() ? lineSet(CreateLine::Parts) : 0};
    }
    if (at_.recent<event::Release>()) return rehash(RehashLine::Retry, names_.newKey);
    return set(write.place.inArray() ? SetLine::Slot : SetLine::Found, writerOf(at_, write));
  }
  Spot operator()(const event::Collision& /*event*/) const {
    return insert(InsertLine::IfTaken, 0);
  }
  Spot operator()(const event::FreeScan& scan) const {
    if (scan.found) return insert(InsertLine::FindFree, lineSet(InsertLine::Rehash));
    return insert(InsertLine::Rehash, guestLines | ownerLines);
  }
  Spot operator()(const event::Link& /*event*/) const {
    return insert(evicts() ? InsertLine::Relink : InsertLine::Chain, branchNotTaken());
  }
  Spot operator()(const event::Relocate& /*event*/) const {
    return insert(InsertLine::Evict, branchNotTaken());
  }
  Spot operator()(const event::Insert& /*event*/) const {
    constexpr std::uint32_t ifTaken =
        lineSet(InsertLine::IfTaken, InsertLine::FindFree, InsertLine::Rehash);
    return insert(InsertLine::Store,
                  at_.collision() ? branchNotTaken() : ifTaken | guestLines | ownerLines);
  }

  Spot operator()(const event::Census& /*event*/) const {
    return rehash(RehashLine::Count, "rehash");
  }
  Spot operator()(const event::TestSize& /*event*/) const {
    return rehash(RehashLine::Test, "computesizes");
  }
  Spot operator()(const event::Decide& /*event*/) const {
    return rehash(RehashLine::Decide, "rehash");
  }
  Spot operator()(const event::Resize& /*event*/) const {
    return rehash(RehashLine::Allocate, names_.resize);
  }
  Spot operator()(const event::Move& move) const {
    return rehash(RehashLine::Move, move.from.inArray() ? names_.moveSlot : names_.moveNode);
  }
  Spot operator()(const event::Release& /*event*/) const {
    return rehash(RehashLine::Release, names_.resize);
  }

  Spot operator()(const event::LengthProbe& probe) const {
    const bool inArray = probe.index <= at_.after().array.size();
    CName function = "luaH_getn";
    if (probe.reason == ProbeReason::Bisection && inArray) {
      function = names_.bisectArray;
    } else if (probe.reason >= ProbeReason::Doubling) {
      function = names_.searchHash;
    }
    return length(lineOf(probe, at_.depth()), function);
  }
  Spot operator()(const event::MoveHint& /*event*/) const {
    return at_.within(OperationKind::Length)
               ? length(LengthLine::Remember, "luaH_getn")
               : access(GetLine::Slot, SetLine::Slot, slotFinderOf(at_));
  }
  Spot operator()(const event::Border& /*event*/) const {
    return length(LengthLine::Return, "luaH_getn");
  }

  Spot operator()(const event::Resume& /*event*/) const { return next(NextLine::Find); }
  Spot operator()(const event::Visit& visit) const {
    return next(visit.place.inArray() ? NextLine::Slots : NextLine::Nodes);
  }
  Spot operator()(const event::Exhausted& /*event*/) const { return next(NextLine::End); }

  Spot operator()(const event::Consult& consult) const {
    const auto earlier = at_.recent<event::Consult>();
    const bool isSecond = earlier && earlier->metamethod == consult.metamethod;
    return metamethod(consult.metamethod, isSecond ? HandlerLine::Other : HandlerLine::First);
  }
  Spot operator()(const event::Follow& follow) const {
    return metamethod(follow.metamethod, HandlerLine::TakeOver);
  }
  Spot operator()(const event::SetMetatable& /*event*/) const {
    return {"outline.metatable", "lua_setmetatable", ordinal(MetatableLine::Point)};
  }
  Spot operator()(const event::ClearWeak& clear) const {
    return collect(CollectLine::Clear, clearerOf(at_, clear.place));
  }
  Spot operator()(const event::KillKey& kill) const {
    return collect(CollectLine::Kill, killerOf(at_, kill.node));
  }
  Spot operator()(const event::Free& /*event*/) const {
    return collect(CollectLine::Free, "luaH_free");
  }
  Spot operator()(const event::Snapshot& snapshot) const {
    if (snapshot.cause == SnapshotCause::Finalizer) {
      return collect(CollectLine::Finalize, "GCTM");
    }
    return {"outline.check", {}, ordinal(CheckLine::Adopt)};
  }
  Spot operator()(const event::Mismatch& /*event*/) const {
    return {"outline.check", {}, ordinal(CheckLine::Compare)};
  }

 private:
  static constexpr std::uint32_t guestLines =
      lineSet(InsertLine::IfGuest, InsertLine::Relink, InsertLine::Evict);
  static constexpr std::uint32_t ownerLines = lineSet(InsertLine::Otherwise, InsertLine::Chain);

  static Spot collect(CollectLine line, CName function) {
    return {"outline.collect", function, ordinal(line), ~lineSet(CollectLine::Mark)};
  }

  Spot metamethod(Metamethod wanted, HandlerLine line) const {
    if (at_.within(OperationKind::Get)) return get(GetLine::Index, names_.index);
    if (at_.within(OperationKind::Set)) return set(SetLine::NewIndex, names_.newIndex);
    if (at_.within(OperationKind::Length)) return length(LengthLine::Metamethod, names_.lenMethod);
    const bool askedOne = line == HandlerLine::TakeOver && at_.depth() % 2 == 1;
    return {"outline.metamethod",
            {},
            ordinal(line),
            askedOne ? lineSet(HandlerLine::Other) : 0,
            isBinary(wanted) ? 0 : lineSet(HandlerLine::Other)};
  }

  bool wasMadeBare() const {
    const Step created = at_.events().trace().table(at_.operation().table).created;
    if (created == Step{}) return false;
    const Event event = at_.events().at(created).event;
    const auto* create = std::get_if<event::Create>(&event);
    return create != nullptr && create->shape.arraySize + create->shape.nodeCount == 0;
  }

  bool evicts() const { return at_.collision().value_or(event::Collision{}).evictsGuest(); }
  std::uint32_t branchNotTaken() const {
    return lineSet(InsertLine::Rehash) | (evicts() ? ownerLines : guestLines);
  }

  // Of the lines that reading and writing share, those that this operation has gone through.
  std::uint32_t searchDone() const {
    static_assert(ordinal(GetLine::Walk) == ordinal(SetLine::Walk));
    const Event& first = at_.events().at(at_.operation().first).event;
    const bool converted = std::holds_alternative<event::ConvertKey>(first);
    // The metatable's steps are not part of the search.
    const std::uint32_t consulted = at_.recent<event::Consult>() ? 1 : 0;
    const auto read = at_.recent<event::Read>(1 + consulted);
    const bool hashed = read ? !read->place.inArray()
                             : at_.depth() - consulted > (converted ? 1 : 0) &&
                                   !at_.after().nodes.empty() &&
                                   !at_.recent<event::MoveHint>(1 + consulted);
    return (converted ? lineSet(GetLine::Convert) : 0) |
           (read && !hashed ? lineSet(GetLine::Slot) : 0) |
           (hashed ? lineSet(GetLine::Position, GetLine::Walk) : 0);
  }

  Spot get(GetLine line, CName function) const {
    return {"outline.get", function, ordinal(line), allBefore(line) & ~searchDone(),
            rules_.hasIntegers() ? 0 : lineSet(GetLine::Convert)};
  }
  Spot set(SetLine line, CName function) const {
    return {"outline.set", function, ordinal(line), allBefore(line) & ~searchDone(),
            (rules_.hasIntegers() ? 0 : lineSet(SetLine::Convert)) |
                (rules_.insertsNilValues ? lineSet(SetLine::Nil) : 0)};
  }
  Spot access(GetLine reading, SetLine writing, CName function) const {
    return at_.within(OperationKind::Set) ? set(writing, function) : get(reading, function);
  }
  Spot walk(GetLine reading, SetLine writing) const {
    if (at_.within(OperationKind::Next)) return next(NextLine::Find);
    return access(reading, writing, chainWalkerOf(at_));
  }

  // During a resize its outline stays up, so that the panel does not flicker between two.
  Spot insert(InsertLine line, std::uint32_t skipped) const {
    if (at_.after().isResizing()) return rehash(RehashLine::Collide, names_.insert);
    return {"outline.insert", names_.insert, ordinal(line), skipped};
  }
  Spot rehash(RehashLine line, CName function) const {
    const std::uint32_t sizing =
        lineSet(RehashLine::Count, RehashLine::Test, RehashLine::Decide, RehashLine::Retry);
    if (at_.within(OperationKind::SetList))
      return {"outline.rehash", function, ordinal(line), sizing | reinsertionSkipped()};
    const bool tested =
        line <= RehashLine::Test ||
        std::holds_alternative<event::TestSize>(
            at_.events().at(std::min(at_.after().lastCensus.next(), at_.moment().step)).event);
    return {"outline.rehash", function, ordinal(line),
            (tested ? 0 : lineSet(RehashLine::Test)) | reinsertionSkipped()};
  }
  // Once the entries have moved. Each that finds its node free takes exactly one step.
  std::uint32_t reinsertionSkipped() const {
    const Step step =
        at_.recent<event::Release>() ? at_.moment().step.previous() : at_.moment().step;
    const Event event = at_.events().at(step).event;
    const auto* release = std::get_if<event::Release>(&event);
    if (release == nullptr || release->moved >= step.number - 1) return 0;
    const bool collided = !std::holds_alternative<event::Resize>(
        at_.events().at({step.number - release->moved - 1}).event);
    return (release->moved > 0 ? 0 : lineSet(RehashLine::Move)) |
           (collided ? 0 : lineSet(RehashLine::Collide));
  }
  Spot next(NextLine line) const {
    const std::uint32_t finding = at_.operation().key.isNil() ? lineSet(NextLine::Find) : 0;
    const std::uint32_t slots =
        at_.recent<event::Resume>() || at_.after().array.empty() ? lineSet(NextLine::Slots) : 0;
    return {"outline.next", line <= NextLine::Lost ? "findindex" : "luaH_next", ordinal(line),
            lineSet(NextLine::Lost) | finding | slots};
  }

  // 5.4 always starts at alimit, which is often the array's end.
  LengthLine lineOf(const event::LengthProbe& probe, std::uint32_t depth) const {
    constexpr std::array byReason{LengthLine::End,   LengthLine::Hint,   LengthLine::Neighbour,
                                  LengthLine::Past,  LengthLine::Double, LengthLine::Bisect,
                                  LengthLine::Double};
    const LengthLine line = byReason.at(ordinal(probe.reason));
    const bool atLimit = depth == 0 && rules_.lengthSearch == LengthSearch::FromLimit;
    return atLimit && line == LengthLine::End ? LengthLine::Hint : line;
  }
  Spot length(LengthLine line, CName function) const {
    constexpr std::uint32_t longestSearch = 140;
    std::uint32_t done = 0;
    for (std::uint32_t offset = 0; offset < std::min(at_.depth(), longestSearch); ++offset) {
      const Event& event = at_.events().at({at_.operation().first.number + offset}).event;
      const auto* probe = std::get_if<event::LengthProbe>(&event);
      done |= lineSet(probe != nullptr ? lineOf(*probe, offset) : LengthLine::Remember);
    }
    std::uint32_t hidden = line == LengthLine::Metamethod ? 0 : lineSet(LengthLine::Metamethod);
    if (rules_.lengthSearch == LengthSearch::FromEnd) {
      hidden |= lineSet(LengthLine::Hint, LengthLine::Neighbour, LengthLine::Remember);
    }
    return {"outline.length", function, ordinal(line), allBefore(line) & ~done, hidden};
  }

  const Situation& at_;
  const Release& release_ = releaseOf(at_.events().trace().info.version);
  const Rules& rules_ = release_.rules;
  const CNames& names_ = release_.names;
};

}  // namespace

Spot tableSpotOf(const Situation& situation) {
  return std::visit(SpotFinder{situation}, situation.moment().event);
}

}  // namespace moonscope
