#include "core/explain/narration/narration.h"

#include "core/explain/narration/topic_narrator.h"
#include "core/model/hash.h"
#include "core/model/standard_functions.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

// In the order of Mechanism.
constexpr auto mechanismLabels = std::to_array<std::string_view>(
    {"narration.label.creation", "narration.label.lookup", "narration.label.store",
     "narration.label.deletion", "narration.label.collision", "narration.label.relocation",
     "narration.label.rehash", "narration.label.length", "narration.label.traversal",
     "narration.label.metatable", "narration.label.collector", "narration.label.fault"});

Mechanism usualMechanism(const Operation& operation) {
  switch (operation.kind) {
    case OperationKind::Create:
    case OperationKind::SetList:
      return Mechanism::Creation;
    case OperationKind::Get:
      return Mechanism::Lookup;
    case OperationKind::Set:
      return operation.value.isNil() ? Mechanism::Deletion : Mechanism::Store;
    case OperationKind::Length:
      return Mechanism::Length;
    case OperationKind::Next:
      return Mechanism::Traversal;
    case OperationKind::SetMetatable:
    case OperationKind::Metamethod:
      return Mechanism::Metatable;
    case OperationKind::Observe:
      break;
  }
  return Mechanism::Collector;
}

Value keyInHand(const Situation& situation, const Rules& rules) {
  const std::optional<Value> own = std::visit(
      [](const auto& event) -> std::optional<Value> {
        if constexpr (requires { event.key; }) return event.key;
        return std::nullopt;
      },
      situation.moment().event);
  if (own) return *own;
  if (const auto collision = situation.collision()) return collision->key;

  const Value given = situation.operation().key;
  if (given.is(Kind::Float) && rules.hasIntegers() && !situation.within(OperationKind::Next)) {
    if (const auto integer = exactInteger(given.asFloat())) return Value::integer(*integer);
  }
  return given;
}

template <TopicEvent E>
Narration narrateEvent(const E& event, const Moment& moment, const EventReader& events,
                       const Text& text, Detail detail) {
  TopicNarrator narrator{moment, events, text};
  tell(narrator, event);
  Narration narration = narrator.take();
  if (detail == Detail::WithOutline) narration.outline = outlineAt(narrator.spot, text);
  return narration;
}

Narration narrateTableEvent(const Moment& moment, const EventReader& events, const Text& text,
                            Detail detail) {
  Narrator narrator{moment, events, text};
  narrator.state(statementOf(events, moment.operation));
  if (narrator.depth() == 0 && !narrator.within(OperationKind::Metamethod)) introduce(narrator);
  std::visit(Overloaded{[](const TopicEvent auto& /*event*/) {},
                        [&](const auto& event) { tell(narrator, event); }},
             moment.event);
  Narration narration = narrator.take();
  if (detail == Detail::WithOutline) {
    narration.outline = outlineAt(tableSpotOf(narrator), text);
  }
  return narration;
}

}  // namespace

Narration Teller::take() {
  narration_.label =
      (*this)(label_.empty() ? mechanismLabels.at(ordinal(narration_.mechanism)) : label_);
  return std::move(narration_);
}

std::string TopicNarrator::nameOf(Value name) const {
  return name.is(Kind::String) ? displayable(trace().strings[name.asString()]) : "";
}

std::string TopicNarrator::nameOr(Value name, Value object) const {
  const std::string given = nameOf(name);
  if (given.empty() || standardNameOf(object)) return code(of(object));
  // A variable's name can serve several closures, and a closure can have several.
  return object.is(Kind::LuaFunction) ? fmt::format("{} ({})", code(given), of(object))
                                      : code(given);
}

Narrator::Narrator(const Moment& moment, const EventReader& events, const Text& text)
    : Situation(moment, events), Teller(events.trace(), text), key_(keyInHand(*this, rules())) {
  know({{"table", tableName(trace(), operation().table)}, {"key", of(key_)}});
  about(after().isResizing() ? Mechanism::Rehash : usualMechanism(operation()));
  if (packsVarargs() && within(OperationKind::Set)) about(Mechanism::Creation);
}

std::string Narrator::entry(Value key) const { return indexing(trace(), operation().table, key); }

void Narrator::knowEntry(Value value) {
  const std::string name = entry(key_);
  know({{"entry", name}, {"value", literalIn(trace(), name, value)}});
}

Narration narrate(const Moment& moment, const EventReader& events, const Text& text,
                  Detail detail) {
  return std::visit(Overloaded{[&](const TopicEvent auto& event) {
                                 return narrateEvent(event, moment, events, text, detail);
                               },
                               [&](const auto& /*event*/) {
                                 return narrateTableEvent(moment, events, text, detail);
                               }},
                    moment.event);
}

}  // namespace moonscope
