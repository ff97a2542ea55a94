#include "core/explain/lessons/anchors.h"

#include <algorithm>

#include "core/text/literal.h"
#include "core/text/written.h"

namespace moonscope {
namespace {

std::string_view changeName(const Event& event) {
  return std::visit(
      [](const auto& each) -> std::string_view {
        if constexpr (requires { each.change; }) return nameOf(each.change);
        return {};
      },
      event);
}

bool isOfKind(const Event& event, const Anchor& anchor) {
  const std::string_view change = changeName(event);
  return (anchor.event.empty() || eventName(event) == anchor.event) &&
         (anchor.change.empty() || change.empty() || change == anchor.change);
}

template <class Field>
Json asExpected(const Trace& trace, const Field& field) {
  if constexpr (std::is_same_v<Field, Value>) {
    return literal(trace, field);
  } else if constexpr (std::is_same_v<Field, Place>) {
    return fmt::format("{} {}", field.inArray() ? "slot" : "node", field.index);
  } else if constexpr (std::is_enum_v<Field>) {
    return namesOf(field).at(ordinal(field));
  } else if constexpr (std::is_arithmetic_v<Field>) {
    return field;
  } else if constexpr (requires { Field::none; }) {
    return field ? Json(field.value) : Json("none");
  } else {
    return nullptr;
  }
}

}  // namespace

std::string_view eventName(const Event& event) {
  return std::visit([](const auto& each) { return each.name; }, event);
}

std::vector<Step> stepsLike(const Anchor& anchor, Topic topic, const EventReader& events) {
  const Trace& trace = events.trace();
  std::vector<Step> steps;
  if (anchor.line == 0) return steps;
  for (auto step = events.nextShown({topic}, {}); step && step->number <= stepsSearchedForStops;
       step = events.nextShown({topic}, *step)) {
    const Record record = events.at(*step);
    const Site& site = trace.site(record.operation.site);
    if (site.source == SourceId{0} && site.line == anchor.line && isOfKind(record.event, anchor) &&
        (anchor.table.empty() || stemOfName(trace, record.operation.table) == anchor.table)) {
      steps.push_back(*step);
    }
  }
  return steps;
}

std::optional<Step> stepOf(const Anchor& anchor, Topic topic, const EventReader& events) {
  const std::vector<Step> steps = stepsLike(anchor, topic, events);
  const std::size_t count = std::abs(convert<std::int64_t>(anchor.occurrence));
  if (count == 0 || count > steps.size()) return std::nullopt;
  return steps[anchor.occurrence > 0 ? count - 1 : steps.size() - count];
}

std::optional<Anchor> anchorAt(Step step, Topic topic, const EventReader& events) {
  if (step == Step{}) return std::nullopt;
  const Record record = events.at(step);
  Anchor anchor{events.trace().site(record.operation.site).line,
                std::string{eventName(record.event)}, "", std::string{changeName(record.event)}};
  const std::vector<Step> steps = stepsLike(anchor, topic, events);
  const auto found = std::ranges::find(steps, step);
  if (found == steps.end()) return std::nullopt;
  anchor.occurrence = convert<int>(found - steps.begin()) + 1;
  return anchor;
}

std::vector<EventField> fieldsAt(Step step, const EventReader& events) {
  std::vector<EventField> fields;
  const auto take = [&](const char* name, const auto& field) {
    const Json value = asExpected(events.trace(), field);
    if (!value.is_null()) fields.push_back({name, value.dump()});
  };
  std::visit([&](const auto& event) { event.fields(event, take); }, events.at(step).event);
  return fields;
}

}  // namespace moonscope
