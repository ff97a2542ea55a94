// Counting the keys, choosing sizes and moving the entries.
#include <numeric>

#include "core/explain/narration/narrator.h"

namespace moonscope {
namespace {

bool needsOverHalf(const Narrator& narrator) {
  return narrator.rules().arrayFill == ArrayFill::OverHalf;
}

std::uint32_t indicesIn(const event::Census& census) {
  return std::accumulate(census.bins.begin(), census.bins.end(), 0U);
}

std::string_view verdictOn(const Narrator& narrator, const event::TestSize& test) {
  if (needsOverHalf(narrator)) {
    return test.fits ? "narration.test.over_half" : "narration.test.not_over_half";
  }
  if (test.fits) return "narration.test.third";
  return test.keys >= narrator.rules().keysNeededFor(test.size) ? "narration.test.no_gain"
                                                                : "narration.test.under_third";
}

std::string_view arrayDecision(const Narrator& narrator, const event::Decide& decision) {
  if (decision.arrayKeys > 0) {
    return needsOverHalf(narrator) ? "narration.decide.over_half" : "narration.decide.third";
  }
  if (decision.arraySize > 0) return "narration.decide.kept";
  if (!narrator.recent<event::TestSize>()) return "narration.decide.no_integers";
  return needsOverHalf(narrator) ? "narration.decide.none_over_half"
                                 : "narration.decide.none_third";
}

std::string_view hashDecision(const TableState& table, const event::Decide& decision) {
  if (decision.hashKeys == 0) return "narration.decide.no_hash";
  if (decision.spare > 0) {
    return table.nodes.empty() ? "narration.decide.spare_no_nodes" : "narration.decide.spare";
  }
  return decision.hashKeys == decision.nodeCount ? "narration.decide.exact"
                                                 : "narration.decide.rounded";
}

std::string_view resizeTitle(const TableShape& was, const TableShape& now) {
  const bool grows = now.arraySize > was.arraySize || now.nodeCount > was.nodeCount;
  const bool shrinks = now.arraySize < was.arraySize || now.nodeCount < was.nodeCount;
  if (grows) return shrinks ? "narration.resize.shifts.title" : "narration.resize.grows.title";
  return shrinks ? "narration.resize.shrinks.title" : "narration.resize.same.title";
}

std::string_view resizeSentence(const TableShape& was, const TableShape& now) {
  if (was.arraySize == now.arraySize) {
    return was.nodeCount == now.nodeCount ? "narration.resize.same" : "narration.resize.hash";
  }
  return was.nodeCount == now.nodeCount ? "narration.resize.array" : "narration.resize.both";
}

}  // namespace

void tell(Narrator& narrator, const event::Census& census) {
  const std::uint32_t integers = indicesIn(census);
  narrator.about(Mechanism::Rehash);
  narrator.know({{"total", narrator.keys(census.total)}});
  narrator.title("narration.census.title");
  if (!census.arrayCounted && !narrator.after().array.empty()) {
    narrator.say("narration.census.hash_only");
    narrator.remark("narration.census.hash_only.aside");
    return;
  }
  narrator.say("narration.census");
  narrator.sayCounted(integers > 0 ? "narration.census.bins" : "narration.census.no_integers",
                      integers);
}

void tell(Narrator& narrator, const event::TestSize& test) {
  narrator.about(Mechanism::Rehash);
  narrator.know({{"size", grouped(test.size)},
                 {"slots", narrator.slots(test.size)},
                 {"keys", narrator.keys(test.keys)}});
  narrator.title(test.fits ? "narration.test.yes.title" : "narration.test.no.title");
  narrator.say(verdictOn(narrator, test));
  if (!narrator.nextIs<event::Decide>()) return;
  const std::uint64_t larger = 2ULL * test.size;
  constexpr std::uint32_t mostSizesTested = 32;
  const event::Census census =
      narrator.recent<event::Census>(mostSizesTested).value_or(event::Census{});
  narrator.know({{"larger", larger},
                 {"indices", indicesIn(census)},
                 {"needed", narrator.rules().keysNeededFor(larger)}});
  narrator.remark("narration.test.last");
}

void tell(Narrator& narrator, const event::Decide& decision) {
  const TableState& table = narrator.after();
  narrator.about(Mechanism::Rehash);
  narrator.know({{"sizes", narrator.sizes(decision.arraySize, decision.nodeCount)},
                 {"size", grouped(decision.arraySize)},
                 {"held", grouped(decision.arrayKeys)},
                 {"keys", narrator.keys(decision.hashKeys)},
                 {"spare", decision.spare},
                 {"nodes", narrator.nodes(decision.nodeCount)}});
  narrator.title("narration.decide.title");
  narrator.say(arrayDecision(narrator, decision));
  narrator.say(hashDecision(table, decision));
  if (decision.nodeCount > 0 && decision.hashKeys == decision.nodeCount &&
      table.liveNodes < table.nodes.size()) {
    narrator.remark("narration.decide.full_again");
  }
}

void tell(Narrator& narrator, const event::Resize& resize) {
  const TableShape was = narrator.before().shape();
  const TableShape& now = resize.shape;
  narrator.know({{"old_size", grouped(was.arraySize)},
                 {"old_count", grouped(was.nodeCount)},
                 {"slots", narrator.slots(now.arraySize)},
                 {"nodes", narrator.nodes(now.nodeCount)}});
  narrator.title(resizeTitle(was, now));
  if (resize.cause == ResizeCause::Constructor) {
    narrator.say("narration.resize.constructor");
  } else {
    narrator.say(resizeSentence(was, now));
  }
  if (narrator.before().liveNodes > 0) narrator.say("narration.resize.reinserts");
  if (now.arraySize < was.arraySize || now.nodeCount < was.nodeCount) {
    narrator.remark("narration.resize.shrinks.aside");
  }
}

void tell(Narrator& narrator, const event::Move& move) {
  narrator.know({{"from", move.from.index},
                 {"to", move.to.index},
                 {"hash", move.hash},
                 {"modulus", move.modulus},
                 {"size", narrator.after().array.size()}});
  if (move.to.inArray()) {
    narrator.title("narration.move.to_array.title");
    narrator.say("narration.move.to_array");
  } else {
    narrator.title(move.landed ? "narration.move.title" : "narration.move.blocked.title");
    narrator.say(move.from.inArray() ? "narration.move.from_array" : "narration.move.from_node");
    if (!move.landed) narrator.say("narration.move.blocked");
  }
  if (narrator.recent<event::Resize>() && !move.from.inArray() &&
      narrator.after().old.nodes.size() > 1) {
    narrator.remark(narrator.rules().reinsertsBackwards ? "narration.move.backwards"
                                                        : "narration.move.forwards");
  }
}

void tell(Narrator& narrator, const event::Release& release) {
  const Parts& old = narrator.before().old;
  const TableState& table = narrator.after();
  narrator.about(Mechanism::Rehash);
  narrator.know(
      {{"moved", narrator.count("words.entries", release.moved)},
       {"sizes", narrator.sizes(table.array.size(), table.nodes.size())},
       {"old_bytes", grouped(tableBytes(narrator.version(), old.array.size(), old.nodes.size()))},
       {"bytes", grouped(narrator.bytes(table.shape()))},
       {"number", table.rehashes}});
  narrator.title(narrator.within(OperationKind::SetList) ? "narration.release.resize.title"
                                                         : "narration.release.title");
  narrator.say(release.moved > 0 ? "narration.release.moved" : "narration.release.nothing_moved");
  narrator.say("narration.release.now");
  const bool doubled = (!old.array.empty() && table.array.size() == 2 * old.array.size()) ||
                       (!old.nodes.empty() && table.nodes.size() == 2 * old.nodes.size());
  if (doubled && narrator.within(OperationKind::Set)) narrator.remark("narration.release.doubling");
}

}  // namespace moonscope
