// The search for a metamethod, and its taking over.
#include "core/explain/narration/narrator.h"

namespace moonscope {
namespace {

bool needsOneHandler(const Narrator& narrator, Metamethod metamethod) {
  if (metamethod == Metamethod::Equal) return narrator.traits().equatesByOneHandler;
  return metamethod >= Metamethod::Less && narrator.traits().ordersByOneHandler;
}

void knowOperands(Narrator& narrator, Metamethod metamethod, Value handler) {
  narrator.about(Mechanism::Metatable);
  narrator.know({{"method", std::string{nameOf(metamethod)}},
                 {"handler", narrator.of(handler)},
                 {"left", narrator.of(narrator.operation().key)},
                 {"right", narrator.of(narrator.operation().value)}});
}

std::string_view reasonToConsult(const Narrator& narrator, const event::Consult& consult) {
  if (narrator.within(OperationKind::Length)) return "metamethods.why.length";
  if (!narrator.within(OperationKind::Metamethod)) return "metamethods.why.absent";
  if (const auto earlier = narrator.recent<event::Consult>()) {
    if (earlier->metamethod != consult.metamethod) return "metamethods.why.derived";
    return earlier->handler.isNil() ? "metamethods.why.other" : "metamethods.why.both";
  }
  if (consult.metamethod == Metamethod::Equal) return "metamethods.why.equal";
  if (consult.metamethod == Metamethod::Close)
    return narrator.nextIs<event::Follow>() ? "metamethods.why.closing"
                                            : "metamethods.why.declared";
  return isBinary(consult.metamethod) ? "metamethods.why.operator" : "metamethods.why.object";
}

// Of a search that ends with nothing to call.
std::string_view endOfSearch(const Narrator& narrator, const event::Consult& consult) {
  if (narrator.within(OperationKind::Get)) return "metamethods.end.nil";
  if (consult.metamethod == Metamethod::Equal) return "metamethods.end.unequal";
  const bool closesLater = consult.metamethod == Metamethod::Close && !consult.handler.isNil();
  return closesLater ? "metamethods.end.later" : "metamethods.end.error";
}

void tellFinding(Narrator& narrator, const event::Consult& consult) {
  if (!consult.metatable) {
    narrator.title("metamethods.bare.title");
    return narrator.say("metamethods.bare");
  }
  const bool found = !consult.handler.isNil();
  narrator.know({{"metatable", narrator.of(Value::table(consult.metatable))}});
  narrator.title(found ? "metamethods.found.title" : "metamethods.missing.title");
  narrator.say(found ? "metamethods.found" : "metamethods.missing");
  if (!found || narrator.nextIs<event::Follow>()) return;
  const auto earlier = narrator.recent<event::Consult>();
  if (earlier && earlier->metamethod == consult.metamethod) {
    narrator.say("metamethods.end.differ", {{"first", narrator.of(earlier->handler)}});
  } else if (consult.metamethod == Metamethod::Call) {
    narrator.say("metamethods.end.not_function");
  }
}

void tellCall(Narrator& narrator, const event::Follow& follow) {
  const bool isDerived = follow.metamethod == Metamethod::Less &&
                         metamethodOf(narrator.events(), narrator.operation()) != Metamethod::Less;
  if (isDerived) return narrator.say("metamethods.follow.derived");
  narrator.say(follow.metamethod >= Metamethod::Equal ? "metamethods.follow.test"
                                                      : "metamethods.follow.binary");
  if (narrator.depth() > 1 && !needsOneHandler(narrator, follow.metamethod))
    narrator.remark("metamethods.follow.order");
}

}  // namespace

void tell(Narrator& narrator, const event::Consult& consult) {
  knowOperands(narrator, consult.metamethod, consult.handler);
  narrator.know({{"object", narrator.of(consult.object)},
                 {"statement", statementOf(narrator.events(), narrator.operation())}});
  narrator.say(reasonToConsult(narrator, consult));
  tellFinding(narrator, consult);
  if (!narrator.nextIs<event::Consult>() && !narrator.nextIs<event::Follow>())
    narrator.say(endOfSearch(narrator, consult));

  if (consult.metamethod == Metamethod::Index) narrator.remark("metamethods.aside.not_key");
  if (consult.handler.isNil() && needsOneHandler(narrator, consult.metamethod))
    narrator.remark("metamethods.aside.both");
  if (consult.metamethod >= Metamethod::Less && narrator.depth() == 0)
    narrator.remark("metamethods.aside.greater");
  if (consult.handler.isNil() && consult.object.is(Kind::Table) &&
      consult.object.asTable() != consult.metatable)
    narrator.remark("metamethods.aside.own_field");
}

void tell(Narrator& narrator, const event::Follow& follow) {
  knowOperands(narrator, follow.metamethod, follow.handler);
  narrator.title("metamethods.follow.title");
  const bool called = follow.handler.isFunction();
  if (!called && !isIndexing(follow.metamethod))
    return narrator.say("metamethods.follow.no_function");
  if (!called && !follow.handler.is(Kind::Table))
    return narrator.say("metamethods.follow.no_table");
  switch (follow.metamethod) {
    case Metamethod::Index: {
      narrator.say(called ? "metamethods.follow.index_call" : "metamethods.follow.index");
      const auto consult = narrator.recent<event::Consult>();
      if (consult && follow.handler == Value::table(consult->metatable))
        narrator.remark("metamethods.follow.own_index");
      return;
    }
    case Metamethod::NewIndex:
      narrator.say(called ? "metamethods.follow.newindex_call" : "metamethods.follow.newindex");
      if (narrator.within(OperationKind::Set)) narrator.remark("metamethods.follow.newindex.aside");
      return;
    case Metamethod::Call:
      return narrator.say("metamethods.follow.call");
    case Metamethod::Close:
      return narrator.say("metamethods.follow.close");
    default:
      if (isBinary(follow.metamethod)) return tellCall(narrator, follow);
      return narrator.say("metamethods.follow.unary");
  }
}

}  // namespace moonscope
