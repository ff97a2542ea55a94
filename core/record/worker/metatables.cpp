#include "core/record/worker/metatables.h"

#include <algorithm>

#include "core/record/process/channel.h"

namespace moonscope::worker {

std::string_view Metatables::nameAt(std::uint32_t number) const {
  return bytesOf(global_.eventName(number));
}

Metamethod Metatables::numbered(std::uint32_t number) const {
  static constexpr auto names = namesOf(Metamethod{});
  return convert<Metamethod>(std::find(names.begin(), names.end(), nameAt(number)) - names.begin());
}

// A release's instructions ask only for the metamethods that it has a name for.
Raw Metatables::handlerOf(Raw object, Metamethod metamethod) {
  Address& name = names_.at(ordinal(metamethod));
  for (std::uint32_t number = 0; name == 0; ++number) {
    if (nameAt(number) == nameOf(metamethod)) name = global_.eventName(number);
  }
  const Address metatable = global_.metatableOf(object);
  return metatable == 0 ? Raw{} : RawTable{metatable}.field(name);
}

Raw Metatables::consult(Raw object, Metamethod metamethod) {
  const Raw handler = handlerOf(object, metamethod);
  channel.add(event::Consult{metamethod, identities_.valueOf(object),
                             identities_.tableAt(global_.metatableOf(object)),
                             identities_.valueOf(handler)});
  return handler;
}

void Metatables::follow(Metamethod metamethod, Raw handler) {
  channel.add(event::Follow{metamethod, identities_.valueOf(handler)});
}

void Metatables::begin(Raw owner, Raw first, Value second, bool chained) {
  const bool isOwnTable = owner.isTable() && tagOf(owner.bits).duringScript;
  channel.begin({OperationKind::Metamethod,
                 identities_.tableAt(isOwnTable ? owner.bits : global_.metatableOf(owner)),
                 check_.site(), identities_.valueOf(first), second, chained});
}

void Metatables::ask(Metamethod metamethod, Raw object, Value key, bool chained) {
  begin(object, object, key, chained);
  if (const Raw handler = consult(object, metamethod); !handler.isNil())
    follow(metamethod, handler);
}

void Metatables::call(Raw object) {
  // Lua gives up on a longer chain, if only for want of stack.
  for (std::uint32_t links = 0; links < linked.traits.longestMetaChain; ++links) {
    begin(object, object, {}, links > 0);
    object = consult(object, Metamethod::Call);
    if (object.isNil() || (!object.isFunction() && !linked.traits.chainsCallHandlers)) return;
    follow(Metamethod::Call, object);
    if (object.isFunction() || !hasOwn(object)) return;
  }
}

void Metatables::checkClosable(Raw object) {
  begin(object, object, {});
  consult(object, Metamethod::Close);
}

bool Metatables::tryEither(Metamethod metamethod, Raw first, Raw second) {
  Raw handler = consult(first, metamethod);
  if (handler.isNil()) handler = consult(second, metamethod);
  if (!handler.isNil()) follow(metamethod, handler);
  return !handler.isNil();
}

bool Metatables::tryBoth(Metamethod metamethod, Raw first, Raw second) {
  const Raw handler = consult(first, metamethod);
  if (handler.isNil()) return false;
  const bool isKnown =
      metamethod == Metamethod::Equal && global_.metatableOf(first) == global_.metatableOf(second);
  if (!isKnown && identities_.valueOf(consult(second, metamethod)) != identities_.valueOf(handler))
    return false;
  follow(metamethod, handler);
  return true;
}

void Metatables::apply(Metamethod metamethod, Raw left, Raw right) {
  const bool needsBoth = metamethod == Metamethod::Equal
                             ? linked.traits.equatesByOneHandler
                             : metamethod >= Metamethod::Less && linked.traits.ordersByOneHandler;
  const auto attempt = [&](Metamethod wanted, Raw first, Raw second) {
    return needsBoth ? tryBoth(wanted, first, second) : tryEither(wanted, first, second);
  };
  const bool isLefts = hasOwn(left) || (left.isString() && !hasOwn(right));
  begin(isLefts ? left : right, left, identities_.valueOf(right));
  if (attempt(metamethod, left, right)) return;
  if (metamethod == Metamethod::LessEqual && linked.traits.derivesLessEqual)
    attempt(Metamethod::Less, right, left);
}

}  // namespace moonscope::worker
