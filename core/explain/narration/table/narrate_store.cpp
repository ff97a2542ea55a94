// Writing a value, and finding a node for a new key.
#include "core/explain/narration/narrator.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

void tellItem(Narrator& narrator, const event::Write& write) {
  narrator.title("narration.item.title");
  narrator.say(write.value.isNil() ? "narration.item.nil" : "narration.item");
  if (!narrator.recent<event::Write>() && narrator.nextIs<event::Write>() &&
      write.place.index > 1) {
    narrator.remark("narration.item.aside");
  }
}

void tellDeletion(Narrator& narrator, const event::Write& write) {
  if (write.previous.isNil()) {
    narrator.title("narration.delete.nothing.title");
    narrator.say("narration.delete.nothing");
    return;
  }
  const TableState& table = narrator.after();
  narrator.title("narration.delete.title");
  narrator.say(write.place.inArray() ? "narration.delete.slot" : "narration.delete.node");
  if (table.liveKeys() == 0) {
    narrator.know({{"bytes", grouped(narrator.bytes(table.shape()))}});
    narrator.remark("narration.delete.emptied");
  }
  narrator.remark("narration.delete.aside");
}

void remarkOnRounding(Narrator& narrator) {
  constexpr std::int64_t exactFloats = std::int64_t{1} << 53;
  const Value key = narrator.key();
  if (!narrator.rules().hasIntegers() && key.is(Kind::Integer) && key.asInteger() >= exactFloats) {
    narrator.remark("narration.write.rounded");
  }
}

bool sameSampledHash(const Narrator& narrator, Value one, Value other) {
  if (!one.is(Kind::String) || !other.is(Kind::String)) return false;
  const std::string_view first = narrator.trace().strings[one.asString()];
  const std::string_view second = narrator.trace().strings[other.asString()];
  const std::size_t stride = stringHashStride(narrator.rules(), first.size());
  if (stride == 1 || first.size() != second.size()) return false;
  for (std::size_t end = first.size(); end >= stride; end -= stride) {
    if (first[end - 1] != second[end - 1]) return false;
  }
  return true;
}

void remarkOnRemainder(Narrator& narrator, const event::Collision& collision) {
  const auto isNatural = [](Value key) { return key.is(Kind::Integer) && key.asInteger() >= 0; };
  if (!narrator.rules().hasIntegers() || collision.evictsGuest() || !isNatural(collision.key) ||
      !isNatural(collision.occupant)) {
    return;
  }
  const std::uint32_t modulus =
      mainPosition(narrator.rules(), {collision.key}, narrator.after().nodes.size()).modulus;
  narrator.know({{"gap", std::abs(collision.key.asInteger() - collision.occupant.asInteger())},
                 {"modulus", modulus}});
  if (modulus > 1) narrator.remark("narration.collision.same_remainder");
}

void tellNoFreeNode(Narrator& narrator) {
  const TableState& table = narrator.after();
  narrator.about(Mechanism::Rehash);
  narrator.title("narration.scan.none.title");
  if (table.nodes.empty()) {
    narrator.say(table.array.empty() ? "narration.scan.no_parts" : "narration.scan.no_hash");
  } else if (const std::uint32_t cleared = table.nodes.size() - table.liveNodes; cleared > 0) {
    narrator.know({{"cleared", narrator.count("words.cleared_nodes", cleared)}});
    narrator.say("narration.scan.only_cleared");
    narrator.remark("narration.scan.only_cleared.aside");
  } else {
    narrator.say("narration.scan.full");
  }
}

void remarkOnNewKey(Narrator& narrator, const event::Insert& insert) {
  if (narrator.after().isResizing()) return;
  if (insert.value.isNil()) {
    narrator.about(Mechanism::Store);
    narrator.remark(narrator.metatableComesNext() ? "narration.insert.before_newindex"
                                                  : "narration.insert.nil");
  } else if (insert.key == Value::integer(narrator.after().array.size() + 1)) {
    narrator.remark("narration.insert.list_key");
  } else if (insert.key.is(Kind::Float)) {
    narrator.remark("narration.insert.float");
  }
}

}  // namespace

void tell(Narrator& narrator, const event::Write& write) {
  narrator.knowEntry(write.value);
  narrator.know({{"previous", narrator.of(write.previous)},
                 {"index", write.place.index},
                 {"size", narrator.after().array.size()}});
  if (narrator.within(OperationKind::SetList)) {
    tellItem(narrator, write);
  } else if (write.value.isNil() && !narrator.recent<event::Release>()) {
    tellDeletion(narrator, write);
  } else if (!write.previous.isNil()) {
    narrator.title("narration.write.replace.title");
    narrator.say(write.place.inArray() ? "narration.write.replace_slot"
                                       : "narration.write.replace_node");
    remarkOnRounding(narrator);
  } else if (write.place.inArray()) {
    narrator.title("narration.write.slot.title");
    narrator.say(narrator.recent<event::Release>() ? "narration.write.after_rehash"
                                                   : "narration.write.slot");
  } else {
    narrator.title("narration.write.revive.title");
    narrator.say("narration.write.revive");
  }
}

void tell(Narrator& narrator, const event::Collision& collision) {
  narrator.about(Mechanism::Collision);
  narrator.know({{"node", collision.node},
                 {"occupant", narrator.of(collision.occupant)},
                 {"home", collision.occupantHome}});
  narrator.title("narration.collision.title");
  narrator.say(collision.evictsGuest() ? "narration.collision.guest" : "narration.collision.owner");
  if (sameSampledHash(narrator, collision.key, collision.occupant)) {
    narrator.remark("narration.collision.same_sample");
  }
  remarkOnRemainder(narrator, collision);
}

void tell(Narrator& narrator, const event::FreeScan& scan) {
  if (!scan.found) return tellNoFreeNode(narrator);
  narrator.about(Mechanism::Collision);
  const NodeIndex from = narrator.before().lastFree;
  const std::uint32_t passed = from && from > scan.found ? from.value - scan.found.value - 1 : 0;
  narrator.know({{"node", scan.found}, {"passed", narrator.nodes(passed)}});
  narrator.title("narration.scan.title");
  if (!scan.lastFree) return narrator.say("narration.scan.from_top");
  narrator.say(passed > 0 ? "narration.scan.passing" : "narration.scan.adjacent");
  narrator.remark("narration.scan.aside");
}

void tell(Narrator& narrator, const event::Link& link) {
  const event::Collision collision = narrator.collision().value_or(event::Collision{});
  narrator.know({{"node", link.node},
                 {"next", link.next},
                 {"wanted", collision.node},
                 {"occupant", narrator.of(collision.occupant)}});
  narrator.about(collision.evictsGuest() ? Mechanism::Relocation : Mechanism::Collision);
  narrator.title("narration.link.title");
  if (collision.evictsGuest()) {
    narrator.say("narration.link.predecessor");
  } else {
    narrator.say(link.node == collision.node ? "narration.link.behind" : "narration.link.tail");
  }
}

void tell(Narrator& narrator, const event::Relocate& relocate) {
  narrator.about(Mechanism::Relocation);
  narrator.know({{"newcomer", narrator.of(narrator.collision().value_or(event::Collision{}).key)},
                 {"from", relocate.from},
                 {"to", relocate.to},
                 {"home", narrator.after()[relocate.to].home}});
  narrator.title("narration.relocate.title");
  narrator.say("narration.relocate");
  narrator.remark("narration.relocate.aside");
}

void tell(Narrator& narrator, const event::Insert& insert) {
  const NodeState& was = narrator.before()[insert.node];
  narrator.know({{"node", insert.node},
                 {"home", insert.home},
                 {"value", narrator.of(insert.value)},
                 {"former", narrator.of(was.key)},
                 {"next", was.next}});
  narrator.title("narration.insert.title");
  remarkOnNewKey(narrator, insert);
  if (insert.node != insert.home) {
    narrator.say("narration.insert.chained");
  } else if (narrator.recent<event::Relocate>()) {
    narrator.say("narration.insert.vacated");
  } else if (was.isFree()) {
    narrator.say("narration.insert.free");
  } else {
    narrator.say(was.dead ? "narration.insert.over_dead" : "narration.insert.over_cleared");
    if (was.next) narrator.remark("narration.insert.keeps_link");
  }
}

}  // namespace moonscope
