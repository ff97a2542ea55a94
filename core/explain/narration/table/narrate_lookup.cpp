// From a key to its value: hashing and the walk along a chain.
#include <cmath>

#include "core/explain/narration/narrator.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

void tellNumberHash(Narrator& narrator, Value key) {
  const NumberHash rule = narrator.rules().numberHash;
  if (rule == NumberHash::FloatHalves) {
    const bool zero = key == Value::integer(0) || key == Value::real(-0.0);
    narrator.say(zero ? "narration.hash.fixed" : "narration.hash.halves");
  } else if (rule == NumberHash::FloatHalvesPlusOne) {
    narrator.say("narration.hash.halves_plus_one");
  } else if (key.is(Kind::Float)) {
    narrator.say(std::isfinite(key.asFloat()) ? "narration.hash.float" : "narration.hash.fixed");
  } else if (key.asInteger() < 0) {
    narrator.say("narration.hash.negative");
  } else {
    narrator.say(rule == NumberHash::IntegerLowBits ? "narration.hash.low_bits"
                                                    : "narration.hash.odd_modulus");
  }
}

void tellStringHash(Narrator& narrator, Value key) {
  const std::size_t length = narrator.trace().strings[key.asString()].size();
  const std::size_t stride = stringHashStride(narrator.rules(), length);
  narrator.know({{"length", length},
                 {"stride", stride},
                 {"used", length / stride},
                 {"seed", narrator.trace().info.seed}});
  if (stride > 1) {
    narrator.say("narration.hash.sampled");
    narrator.remark("narration.hash.sampled.aside");
  } else {
    narrator.say(narrator.rules().seedsStrings ? "narration.hash.seeded"
                                               : "narration.hash.unseeded");
  }
}

void remarkOnArrayRange(Narrator& narrator) {
  if (!narrator.key().is(Kind::Integer) || narrator.within(OperationKind::Next)) return;
  if (narrator.key().asInteger() < 1) {
    narrator.remark("narration.hash.below_array");
  } else if (!narrator.after().array.empty()) {
    narrator.know({{"size", narrator.after().array.size()}});
    narrator.remark("narration.hash.beyond_array");
  }
}

std::string_view whyMissing(const Narrator& narrator) {
  if (narrator.recent<event::Probe>()) return "narration.miss.chain";
  if (narrator.recent<event::MainPosition>()) return "narration.miss.free";
  const Value key = narrator.key();
  if (key.isNil() || (key.is(Kind::Float) && std::isnan(key.asFloat()))) {
    return "narration.miss.impossible";
  }
  return "narration.miss.no_hash";
}

}  // namespace

void tell(Narrator& narrator, const event::ConvertKey& /*converted*/) {
  narrator.know({{"given", narrator.of(narrator.operation().key)}});
  narrator.title("narration.convert.title");
  narrator.say("narration.convert");
  narrator.remark("narration.convert.aside");
}

void tell(Narrator& narrator, const event::MainPosition& position) {
  const std::uint32_t nodeCount = narrator.after().nodes.size();
  narrator.know({{"node", position.node},
                 {"hash", position.hash},
                 {"modulus", position.modulus},
                 {"count", nodeCount}});
  narrator.title("narration.hash.title");
  if (narrator.recent<event::Release>()) narrator.say("narration.hash.retry");
  if (narrator.within(OperationKind::Next)) narrator.say("narration.hash.for_next");

  const Value key = position.key;
  if (nodeCount == 1) {
    narrator.say("narration.hash.one_node");
  } else if (key.is(Kind::Integer) || key.is(Kind::Float)) {
    tellNumberHash(narrator, key);
  } else if (key.is(Kind::String)) {
    tellStringHash(narrator, key);
  } else {
    narrator.say(key.is(Kind::Boolean) ? "narration.hash.boolean" : "narration.hash.address");
  }
  remarkOnArrayRange(narrator);
  // With two nodes the odd divisor is 1, which spreads nothing.
  if (position.modulus > 1 && position.modulus < nodeCount)
    narrator.remark("narration.hash.odd_divisor");
}

void tell(Narrator& narrator, const event::Probe& probe) {
  constexpr std::uint32_t longWalk = 4;
  const NodeState& node = narrator.after()[probe.node];
  const std::uint32_t passed = narrator.nodesPassed() + 1;
  narrator.know({{"node", probe.node},
                 {"other", narrator.of(node.key)},
                 {"next", node.next},
                 {"passed", passed}});
  narrator.title("narration.probe.title");
  if (node.dead) {
    narrator.say("narration.probe.dead");
  } else {
    narrator.say(node.isLive() ? "narration.probe.live" : "narration.probe.cleared");
  }
  narrator.say(node.next ? "narration.probe.goes_on" : "narration.probe.ends");
  if (passed >= longWalk) narrator.remark("narration.probe.long");
}

void tell(Narrator& narrator, const event::Read& read) {
  narrator.knowEntry(read.value);
  narrator.know({{"index", read.place.index}, {"size", narrator.after().array.size()}});
  if (read.value.isNil()) {
    narrator.title("narration.read.empty.title");
    narrator.say(read.place.inArray() ? "narration.read.empty_slot" : "narration.read.cleared");
    return;
  }
  narrator.title("narration.read.title");
  if (read.place.inArray()) {
    narrator.say("narration.read.slot");
  } else if (const std::uint32_t passed = narrator.nodesPassed(); passed > 0) {
    narrator.know({{"passed", narrator.nodes(passed)}});
    narrator.say("narration.read.chained");
  } else {
    narrator.say("narration.read.home");
  }
}

void tell(Narrator& narrator, const event::Miss& /*miss*/) {
  narrator.title("narration.miss.title");
  narrator.say(whyMissing(narrator));
  if (narrator.metatableComesNext()) return;
  if (narrator.within(OperationKind::Set)) {
    narrator.say("narration.miss.nothing_to_delete");
    narrator.remark("narration.miss.nothing_to_delete.aside");
  } else {
    narrator.say("narration.miss.gives_nil");
  }
}

}  // namespace moonscope
