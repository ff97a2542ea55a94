// next, and what goes wrong when the table changes between two calls.
#include "core/explain/narration/narrator.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

constexpr std::uint32_t longestLoopBody = 4096;
constexpr std::uint32_t longestChainSearched = 64;

// What was done to the table since next returned the key that it is now given.
struct Interlude {
  Step returned;
  Place cursor;
  std::optional<SiteId> rehash;
  std::vector<event::Relocate> relocations;
  std::vector<event::Insert> insertions;
};

std::optional<Interlude> interludeOf(const Narrator& narrator) {
  const OperationSpan& operation = narrator.operation();
  Interlude interlude;
  for (std::uint32_t back = 1; back < std::min(operation.first.number, longestLoopBody); ++back) {
    const Record record = narrator.events().at({operation.first.number - back});
    if (record.operation.table != operation.table) continue;
    if (const auto* visit = std::get_if<event::Visit>(&record.event)) {
      if (visit->key != operation.key) continue;
      interlude.returned = {operation.first.number - back};
      interlude.cursor = visit->place;
      return interlude;
    }
    if (std::holds_alternative<event::Census>(record.event)) {
      interlude.rehash = record.operation.site;
    } else if (const auto* relocate = std::get_if<event::Relocate>(&record.event)) {
      interlude.relocations.push_back(*relocate);
    } else if (const auto* insert = std::get_if<event::Insert>(&record.event)) {
      interlude.insertions.push_back(*insert);
    }
  }
  return std::nullopt;
}

void remarkOnDisturbance(Narrator& narrator) {
  const auto interlude = narrator.operation().key.isNil() ? std::nullopt : interludeOf(narrator);
  if (!interlude) return;
  if (interlude->rehash) {
    narrator.know({{"line", narrator.line(*interlude->rehash)}});
    return narrator.remark("narration.next.rehashed");
  }
  if (interlude->cursor.inArray()) return;
  const NodeIndex cursor = interlude->cursor.node();
  // Free nodes are handed out downwards, so a guest only ever moves to a lower one.
  for (const event::Relocate& move : interlude->relocations) {
    if (move.from < cursor || move.to > cursor) continue;
    narrator.know({{"moved", narrator.of(move.key)}, {"from", move.from}, {"to", move.to}});
    return narrator.remark(move.from == cursor ? "narration.next.cursor_back"
                                               : "narration.next.will_skip");
  }
  for (const event::Insert& insert : interlude->insertions) {
    if (insert.value.isNil()) continue;
    narrator.know({{"added", narrator.of(insert.key)}, {"to", insert.node}});
    return narrator.remark(insert.node > cursor ? "narration.next.added_ahead"
                                                : "narration.next.added_behind");
  }
}

NodeIndex deadTwinPassed(const Narrator& narrator) {
  if (!narrator.key().is(Kind::String)) return {};
  const Step step = narrator.moment().step;
  for (std::uint32_t back = 1; back <= std::min(narrator.depth(), longestChainSearched); ++back) {
    const auto* probe =
        std::get_if<event::Probe>(&narrator.events().at({step.number - back}).event);
    if (probe == nullptr || !narrator.after().has(Place::at(probe->node))) break;
    const NodeState& node = narrator.after()[probe->node];
    if (node.dead && node.key == narrator.key()) return probe->node;
  }
  return {};
}

// The store that took the traversal's key out of the table.
struct Loss {
  Operation store;
  std::optional<event::Insert> usurper;  // without one, a resize dropped the key
};

// Follows the key from place to place: it may survive some changes, and be deleted in between.
std::optional<Loss> lossSince(const Narrator& narrator, const Interlude& interlude) {
  const OperationSpan& operation = narrator.operation();
  Place place = interlude.cursor;
  std::optional<Loss> loss;
  const auto arrive = [&](Value key, Place to) {
    if (key != operation.key) return;
    place = to;
    loss.reset();
  };
  for (Step step = interlude.returned.next(); step < operation.first; step = step.next()) {
    const Record record = narrator.events().at(step);
    if (record.operation.table != operation.table) continue;
    std::visit(
        Overloaded{[&](const event::Relocate& move) { arrive(move.key, Place::at(move.to)); },
                   [&](const event::Move& move) { arrive(move.key, move.to); },
                   [&](const event::Insert& insert) {
                     if (!loss && place == Place::at(insert.node))
                       loss = {record.operation, insert};
                     arrive(insert.key, Place::at(insert.node));
                   },
                   [&](const event::Resize& resize) {
                     const bool stays = place.inArray() && place.index <= resize.shape.arraySize;
                     if (!loss && !stays) loss = {record.operation, std::nullopt};
                   },
                   [](const auto& /*other*/) {}},
        record.event);
  }
  return loss;
}

std::string_view whyLost(Narrator& narrator) {
  if (const NodeIndex twin = deadTwinPassed(narrator)) {
    narrator.know({{"node", twin}});
    narrator.remark("narration.lost.dead.aside");
    return "narration.lost.dead";
  }
  const Value key = narrator.key();
  if (key.is(Kind::Float) && narrator.rules().hasIntegers() && exactInteger(key.asFloat())) {
    return "narration.lost.float";
  }
  const std::optional<Interlude> interlude = interludeOf(narrator);
  const std::optional<Loss> loss = interlude ? lossSince(narrator, *interlude) : std::nullopt;
  if (!loss) return "narration.lost.absent";
  narrator.know(
      {{"line", narrator.line(loss->store.site)}, {"added", narrator.of(loss->store.key)}});
  narrator.remark(loss->store.value.isNil() ? "narration.lost.nil_store" : "narration.lost.aside");
  if (!loss->usurper) return "narration.lost.rehashed";
  narrator.know({{"node", loss->usurper->node}, {"usurper", narrator.of(loss->usurper->key)}});
  return "narration.lost.replaced";
}

void remarkOnOrder(Narrator& narrator, const event::Visit& visit) {
  if (visit.place.inArray() || narrator.depth() > 0 || narrator.after().liveNodes < 2) return;
  if (!visit.key.is(Kind::String)) {
    narrator.remark("narration.visit.node_order");
  } else {
    narrator.remark(narrator.rules().seedsStrings ? "narration.visit.seeded_order"
                                                  : "narration.visit.fixed_order");
  }
}

}  // namespace

void tell(Narrator& narrator, const event::RejectKey& reject) {
  narrator.about(Mechanism::Fault);
  if (reject.fault == KeyFault::NotInTable) {
    narrator.title("narration.lost.title");
    narrator.say(whyLost(narrator));
    narrator.say("narration.lost.raises");
  } else {
    narrator.title("narration.reject.title");
    narrator.say(reject.fault == KeyFault::Nil ? "narration.reject.nil" : "narration.reject.nan");
  }
}

void tell(Narrator& narrator, const event::Resume& resume) {
  const NodeState& node = narrator.after()[resume.node];
  narrator.know({{"node", resume.node}});
  narrator.title("narration.resume.title");
  remarkOnDisturbance(narrator);
  if (node.isLive()) {
    narrator.say("narration.resume");
  } else {
    narrator.say(node.dead ? "narration.resume.dead" : "narration.resume.cleared");
    narrator.remark("narration.resume.aside");
  }
}

void tell(Narrator& narrator, const event::Visit& visit) {
  narrator.know({{"place", narrator.place(visit.place)},
                 {"value", narrator.of(visit.value)},
                 {"skipped", narrator.count("words.empty_places", visit.skipped)}});
  narrator.title("narration.visit.title");
  if (narrator.operation().key.isNil()) {
    narrator.say("narration.visit.starts");
  } else if (narrator.depth() == 0) {
    if (!visit.place.inArray()) narrator.say("narration.visit.leaves_array");
    remarkOnDisturbance(narrator);
  }
  narrator.say(visit.skipped > 0 ? "narration.visit.skipping" : "narration.visit");
  remarkOnOrder(narrator, visit);
}

void tell(Narrator& narrator, const event::Exhausted& exhausted) {
  narrator.know({{"skipped", narrator.count("words.empty_places", exhausted.skipped)}});
  narrator.title("narration.exhausted.title");
  if (narrator.operation().key.isNil()) {
    narrator.say("narration.exhausted.empty");
    if (exhausted.skipped > 0) narrator.remark("narration.exhausted.empty.aside");
  } else {
    narrator.say(exhausted.skipped > 0 ? "narration.exhausted.skipping" : "narration.exhausted");
    if (narrator.depth() == 0) remarkOnDisturbance(narrator);
  }
}

}  // namespace moonscope
