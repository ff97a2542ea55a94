// A table's birth, its metatable, and what the collector does to it.
#include <algorithm>

#include "core/explain/narration/narrator.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

// Weak tables never lose an entry on account of a string.
bool canVanish(Value value) {
  return value.is(Kind::Table) || value.isFunction() || value.is(Kind::Userdata) ||
         value.is(Kind::Thread);
}

Weakness weaknessAtClearing(const Situation& situation) {
  const Trace& trace = situation.events().trace();
  const SiteId creator = trace.table(situation.operation().table).site;
  const std::vector<WeaknessChange>& changes = trace.siteNotes[creator.value].weaknesses;
  return std::prev(std::ranges::upper_bound(changes, situation.moment().step, std::less{},
                                            &WeaknessChange::step))
      ->weakness;
}

// In the order of SnapshotCause.
constexpr auto snapshotSentences = std::to_array<std::string_view>(
    {"narration.snapshot.preexisting", "narration.snapshot.collector",
     "narration.snapshot.finalizer", "narration.snapshot.debug_hook",
     "narration.snapshot.mismatch"});

// In the order of WeakSide.
constexpr auto weakSentences = std::to_array<std::string_view>(
    {"narration.weak.value", "narration.weak.key", "narration.weak.either"});

// In the order of Discrepancy.
constexpr auto mismatchSentences = std::to_array<std::string_view>(
    {"narration.mismatch.header", "narration.mismatch.content", "narration.mismatch.result"});

}  // namespace

WeakSide weakSideOf(const Situation& situation, Place place) {
  if (!canVanish(situation.before().keyAt(place))) return WeakSide::Value;
  if (!canVanish(situation.before().valueAt(place))) return WeakSide::Key;
  const Weakness weakness = weaknessAtClearing(situation);
  if (weakness == Weakness::Keys) return WeakSide::Key;
  return weakness == Weakness::Values ? WeakSide::Value : WeakSide::Either;
}

void tell(Narrator& narrator, const event::Create& create) {
  constexpr std::uint32_t largestExactHint = 16;
  const TableShape& shape = create.shape;
  narrator.about(Mechanism::Creation);
  narrator.know({{"sizes", narrator.sizes(shape.arraySize, shape.nodeCount)},
                 {"bytes", grouped(narrator.bytes(shape))}});
  if (narrator.packsVarargs()) {
    narrator.title("narration.create.varargs.title");
    return narrator.say("narration.create.varargs");
  }
  if (shape.arraySize == 0 && shape.nodeCount == 0) {
    narrator.state(creationOf(narrator.trace(), narrator.operation().table, "{}"));
    narrator.title("narration.create.empty.title");
    return narrator.say("narration.create.empty");
  }
  narrator.title("narration.create.title");
  if (!narrator.function().empty()) return narrator.say("narration.create.by_function");
  narrator.say("narration.create");
  if (shape.arraySize > largestExactHint && narrator.rules().roundsConstructorCounts) {
    narrator.remark("narration.create.rounded");
  }
  if (shape.nodeCount > 0) narrator.remark("narration.create.keyed");
}

void tell(Narrator& narrator, const event::SetMetatable& set) {
  narrator.about(Mechanism::Metatable);
  if (!set.metatable) {
    narrator.title("narration.metatable.removed.title");
    narrator.say("narration.metatable.removed");
    return;
  }
  narrator.know({{"metatable", narrator.of(Value::table(set.metatable))}});
  narrator.title("narration.metatable.title");
  narrator.say("narration.metatable");
}

void tell(Narrator& narrator, const event::ClearWeak& clear) {
  const TableState& was = narrator.before();
  narrator.about(Mechanism::Collector);
  narrator.know({{"entry", narrator.entry(was.keyAt(clear.place))},
                 {"weak_key", narrator.of(was.keyAt(clear.place))},
                 {"value", narrator.of(was.valueAt(clear.place))},
                 {"place", narrator.place(clear.place)},
                 {"bytes", grouped(narrator.bytes(was.shape()))}});
  narrator.title("narration.weak.title");
  narrator.say(weakSentences.at(ordinal(weakSideOf(narrator, clear.place))));
  narrator.remark("narration.weak.aside");
}

void tell(Narrator& narrator, const event::KillKey& kill) {
  narrator.about(Mechanism::Collector);
  narrator.know({{"node", kill.node}, {"former", narrator.of(narrator.before()[kill.node].key)}});
  narrator.title("narration.kill.title");
  narrator.say("narration.kill");
  narrator.remark("narration.kill.aside");
}

void tell(Narrator& narrator, const event::Free& /*free*/) {
  narrator.about(Mechanism::Collector);
  narrator.know({{"bytes", grouped(narrator.bytes(narrator.before().shape()))},
                 {"line", narrator.line(narrator.trace().table(narrator.operation().table).site)}});
  narrator.title("narration.free.title");
  narrator.say("narration.free");
}

void tell(Narrator& narrator, const event::Snapshot& snapshot) {
  narrator.about(snapshot.cause == SnapshotCause::Preexisting ? Mechanism::Creation
                 : snapshot.cause == SnapshotCause::Mismatch  ? Mechanism::Fault
                                                              : Mechanism::Collector);
  narrator.know({{"sizes", narrator.sizes(snapshot.shape.arraySize, snapshot.shape.nodeCount)}});
  narrator.title("narration.snapshot.title");
  narrator.say(snapshotSentences.at(ordinal(snapshot.cause)));
  narrator.say("narration.snapshot.read");
}

void tell(Narrator& narrator, const event::Mismatch& mismatch) {
  narrator.about(Mechanism::Fault);
  narrator.title("narration.mismatch.title");
  narrator.say(mismatchSentences.at(ordinal(mismatch.discrepancy)));
  narrator.remark("narration.mismatch.aside");
}

}  // namespace moonscope
