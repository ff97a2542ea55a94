#include "app/scene/table/activity.h"

#include <algorithm>

#include "core/text/words.h"

namespace moonscope::scene {
namespace {

constexpr std::uint32_t eventReach = 140;  // a length search doubles and halves 64 times at most
constexpr std::size_t mostHops = 8;
constexpr std::uint32_t traversalReach = 1024;
constexpr std::size_t mostVisitsListed = 32;

void takeInHand(Activity& activity, std::optional<event::MainPosition> position) {
  activity.position = position;
  activity.passed.clear();
  activity.collision.reset();
  activity.freeNode = {};
}

void addEvent(Activity& activity, const Event& event) {
  std::visit(Overloaded{
                 [&](const event::ConvertKey& converted) { activity.key = converted.key; },
                 [&](const event::MainPosition& position) { takeInHand(activity, position); },
                 [&](const event::Probe& probe) { activity.passed.push_back(probe.node); },
                 [&](const event::Collision& collision) { activity.collision = collision; },
                 [&](const event::FreeScan& scan) { activity.freeNode = scan.found; },
                 [&](const event::Census& census) {
                   takeInHand(activity, std::nullopt);
                   activity.census = census;
                 },
                 [&](const event::TestSize& test) { activity.tests.all.push_back(test); },
                 [&](const event::Move& move) {
                   takeInHand(activity, std::nullopt);
                   if (move.to.inArray()) return;
                   activity.position = {move.key, move.hash, move.modulus, move.to.node()};
                 },
                 [&](const event::Release& /*release*/) { takeInHand(activity, std::nullopt); },
                 [&](const event::Visit& /*visit*/) { takeInHand(activity, std::nullopt); },
                 [&](const event::Exhausted& /*end*/) { takeInHand(activity, std::nullopt); },
                 [&](const event::LengthProbe& probe) { activity.probes.all.push_back(probe); },
                 [](const auto& /*other*/) {},
             },
             event);
}

template <class E>
void lookAhead(Series<E>& series, const EventReader& events, Step step, Step first) {
  series.done = series.all.size();
  const Step last = std::min(events.trace().lastStep(), Step{step.number + eventReach});
  while (step < last) {
    step = step.next();
    const Record record = events.at(step);
    if (record.operation.first != first) break;
    if (const E* upcoming = std::get_if<E>(&record.event)) series.all.push_back(*upcoming);
  }
}

// A metatable's steps are the last of their operation.
std::vector<Hop> hopsUpTo(const EventReader& events, Step last) {
  const OperationSpan operation = events.at(last).operation;
  const Value table = Value::table(operation.table);
  const Event& latest = events.at(last).event;
  if (const auto* set = std::get_if<event::SetMetatable>(&latest); set != nullptr && set->metatable)
    return {{table, set->metatable}};
  std::optional<event::Follow> follow;
  if (const auto* followed = std::get_if<event::Follow>(&latest)) follow = *followed;
  std::vector<Hop> hops;
  for (Step step = follow ? last.previous() : last;
       step >= operation.first && hops.size() < mostHops; step = step.previous()) {
    const auto* consult = std::get_if<event::Consult>(&events.at(step).event);
    if (consult == nullptr) break;
    hops.insert(hops.begin(),
                {consult->object, consult->metatable, consult->metamethod, consult->handler});
  }
  if (!follow) return hops;
  if (hops.empty()) return {{table, {}, follow->metamethod, follow->handler, true, false}};
  hops.back().followed = true;
  return hops;
}

void findHops(Activity& activity, const EventReader& events, Step step) {
  std::vector<Hop>& hops = activity.hops = hopsUpTo(events, step);
  OperationSpan operation = activity.operation;
  // A library table is observed between the Follow and the first operation on it.
  for (bool observed = false;
       (operation.chained || observed) && operation.first > Step{1} && hops.size() < mostHops;) {
    const std::vector<Hop> earlier = hopsUpTo(events, operation.first.previous());
    operation = events.at(operation.first.previous()).operation;
    observed = !observed && operation.kind == OperationKind::Observe;
    hops.insert(hops.begin(), earlier.begin(), earlier.end());
  }
  activity.firstOperation = operation.number;
}

bool traverses(const Operation& operation, TableId table) {
  return operation.kind == OperationKind::Next && operation.table == table;
}

struct NextCall {
  OperationSpan operation;
  Value found;  // nil at the end
};

// Loops over one table can nest, so a loop is known by the place that it calls `next` from.
std::optional<NextCall> callBefore(const EventReader& events, const OperationSpan& call,
                                   Step floor) {
  for (Step step = call.first.previous(); step > floor; step = step.previous()) {
    const Record record = events.at(step);
    if (!traverses(record.operation, call.table) || record.operation.site != call.site) continue;
    const auto* visit = std::get_if<event::Visit>(&record.event);
    return NextCall{record.operation, visit != nullptr ? visit->key : Value{}};
  }
  return std::nullopt;
}

Step reachBack(Step from) { return {from.number - std::min(from.number, traversalReach)}; }

// Each call of `next` is given the key that the one before it found. The table cannot tell this,
// as keys may have been added, moved or removed on the way.
Visited visitedBefore(const EventReader& events, OperationSpan call) {
  Visited visited;
  const Step floor = reachBack(call.first);
  std::optional<NextCall> earlier = callBefore(events, call, floor);
  while (!call.key.isNil() && earlier && earlier->found == call.key &&
         visited.keys.size() < mostVisitsListed) {
    visited.keys.insert(visited.keys.begin(), call.key);
    call = earlier->operation;
    earlier = callBefore(events, call, floor);
  }
  // A next(t) on the loop's own line can find the loop's key again, and is not its start.
  const bool foundTwice =
      earlier && !visited.keys.empty() && earlier->found == visited.keys.front();
  visited.fromStart = call.key.isNil() && !foundTwice;
  return visited;
}

// Only the loop's next call shows that it was not left.
Value loopKeyAround(const EventReader& events, const OperationSpan& store) {
  const Step last = std::min(events.trace().lastStep(), Step{store.first.number + eventReach});
  for (Step step = store.first.next(); step <= last; step = step.next()) {
    const OperationSpan call = events.at(step).operation;
    if (call.first != step || !traverses(call, store.table) || call.key.isNil()) continue;
    const std::optional<NextCall> earlier = callBefore(events, call, reachBack(step));
    if (earlier && earlier->operation.first < store.first && earlier->found == call.key)
      return call.key;
  }
  return {};
}

}  // namespace

bool Activity::involves(TableId table) const {
  return table == operation.table || std::ranges::any_of(hops, [&](const Hop& hop) {
           return hop.object == Value::table(table) || hop.metatable == table ||
                  hop.handler == Value::table(table);
         });
}

Activity activityAt(const EventReader& events, Step step) {
  const Record record = events.at(step);
  const auto* snapshot = std::get_if<event::Snapshot>(&record.event);
  Activity activity{record.operation,
                    snapshot != nullptr ? event::Snapshot{snapshot->cause} : record.event,
                    record.operation.key};
  activity.statement = statementOf(events, activity.operation);
  // The key is converted and hashed in the first two events, however long the walk after them.
  const Step first = activity.operation.first;
  for (Step at = first; at <= step; at = at.next()) {
    if (at.number == first.number + 2 && step.number - at.number > eventReach) {
      at = {step.number - eventReach};
    }
    addEvent(activity, events.at(at).event);
  }
  if (activity.isCounting()) lookAhead(activity.tests, events, step, first);
  if (activity.operation.kind == OperationKind::Length)
    lookAhead(activity.probes, events, step, first);
  if (activity.is<event::Visit, event::Exhausted>())
    activity.visited = visitedBefore(events, activity.operation);
  if (activity.operation.kind == OperationKind::Set)
    activity.loopKey = loopKeyAround(events, activity.operation);
  findHops(activity, events, step);
  return activity;
}

}  // namespace moonscope::scene
