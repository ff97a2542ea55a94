// Variables and entries that come to refer to objects, and cease to.
#include <fmt/format.h>

#include "core/explain/narration/topics/graph_narrator.h"
#include "core/explain/objects/why.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

enum class LifeLine : std::uint8_t { Make, Copy, Drop, Collect };

void inLife(const GraphStep& step, LifeLine line) {
  step.narrator.spot = {"outline.object", {}, ordinal(line)};
}

// "t", "t.x", or a global's bare name.
std::string placeOf(const GraphStep& step, Value subject, const ObjectLink& link) {
  const Trace& trace = step.graph.trace();
  if (link.role != LinkRole::Entry || !subject.is(Kind::Table)) return step.textOf(link.name);
  const TableId table = subject.asTable();
  const bool isGlobal =
      table == step.graph.globals() && subscript(trace, link.name).starts_with('.');
  return isGlobal ? step.textOf(link.name) : indexing(trace, table, link.name);
}

std::string placeOf(const GraphStep& step) {
  return placeOf(step, step.event.subject, step.event.link);
}

std::optional<Hop> otherHolderOfTarget(const GraphStep& step) {
  const event::Objects& event = step.event;
  return step.graph.reach().findHopTo(event.link.target, [&](const Hop& hop) {
    const LinkRole role = hop.reference.role;
    return role != LinkRole::Temporary && role != LinkRole::Open && role != LinkRole::Frame &&
           hop.reference.strength != Strength::Weak && hop.holder != event.link.target &&
           (hop.holder != event.subject || !(event.link == hop.reference));
  });
}

// Through the globals, everything would be in a cycle.
bool closesCycle(const GraphStep& step) {
  const ObjectGraph& graph = step.graph;
  if (step.event.change != ObjectChange::Stored || graph.isLibrary(step.event.subject))
    return false;
  ByObject<bool> seen;
  for (std::vector<Value> open{step.event.link.target}; !open.empty();) {
    const Value object = open.back();
    open.pop_back();
    if (object == step.event.subject) return true;
    if (!graph.has(object) || graph.isLibrary(object) || std::exchange(seen.edit(object), true))
      continue;
    graph.forEachReference(object, [&](const Reference& reference) {
      if (reference.strength != Strength::Weak) open.push_back(reference.target);
      return true;
    });
  }
  return false;
}

// What its metatable means to the collector.
void tellOfPowers(const GraphStep& step, Value object) {
  constexpr auto weakModeSentences = std::to_array<std::string_view>(
      {"", "objects.metatable.weak_keys", "objects.metatable.weak_values",
       "objects.metatable.weak_both"});
  const Fact name{"object", step.named(object)};
  if (const Weakness weakness = step.graph.weaknessOf(object); weakness != Weakness::None)
    step.narrator.say(weakModeSentences.at(ordinal(weakness)), {name});
  if (step.graph.finalizerOf(object) == Finalizer::Set && step.graph.isColored(object))
    step.narrator.say("objects.metatable.finalizer", {name});
}

bool isMadeInStep(const GraphStep& step, Value object) {
  if (!object.is(Kind::Table))
    return std::ranges::count(step.event.described, object, &ObjectFacts::object) > 0;
  const TopicNarrator& narrator = step.narrator;
  const std::optional<Step> before =
      narrator.events().previousShown({Topic::Objects}, narrator.step());
  return narrator.trace().table(object.asTable()).created > before.value_or(Step{});
}

void tellOfReference(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const ObjectGraph& graph = step.graph;
  const Value target = step.event.link.target;
  const Weakness weakness = graph.weaknessOf(step.event.subject);
  const bool searched = graph.isQuickToSearch();
  const std::optional<Hop> other = searched ? otherHolderOfTarget(step) : std::nullopt;
  const bool isNew = !other && isMadeInStep(step, target);
  // A table is often named after this very place.
  narrator.title(graph.shortNameOf(target) == placeOf(step) || isNew
                     ? fmt::format("objects.refers.{}", target.is(Kind::Table)      ? "table"
                                                        : target.is(Kind::Thread)   ? "thread"
                                                        : target.is(Kind::Userdata) ? "userdata"
                                                                                    : "function")
                     : "objects.refers.title");
  inLife(step, isNew ? LifeLine::Make : LifeLine::Copy);
  if (hasWeakValues(weakness)) return narrator.say("objects.refers.weakly");
  if (!other) {
    narrator.say(isNew ? "objects.refers" : "objects.refers.older");
    if (searched && closesCycle(step)) narrator.say("objects.cycle");
    return tellOfPowers(step, target);
  }
  narrator.say("objects.alias", {{"clause", clauseOf(graph, *other, narrator.text())}});
  if (closesCycle(step)) narrator.say("objects.cycle");
  narrator.remark("objects.alias.aside");
}

void tellOfPlainValue(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const event::Objects& event = step.event;
  narrator.title("objects.becomes.title");
  inLife(step, step.graph.has(event.previous) ? LifeLine::Drop : LifeLine::Copy);
  if (step.graph.isColored(event.previous))
    return narrator.say("objects.dropped",
                        {{"place", placeOf(step)}, {"object", step.named(event.previous)}});
  if (event.change == ObjectChange::Stored && step.graph.isColored(event.subject))
    return narrator.say("objects.changed", {{"object", step.named(event.subject)}});
  const Kind kind = event.link.target.kind();
  narrator.say(kind == Kind::String          ? "objects.string"
               : kind == Kind::Nil           ? "objects.nil"
               : kind == Kind::LightUserdata ? "objects.light"
                                             : "objects.plain");
}

void tellOfMetatable(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const Value object = step.event.subject;
  narrator.know(
      {{"object", step.named(object)}, {"metatable", step.named(step.event.link.target)}});
  narrator.title("objects.metatable.title");
  narrator.say(step.event.link.target.isNil() ? "objects.metatable.none" : "objects.metatable");
  tellOfPowers(step, object);
  inLife(step, LifeLine::Copy);
}

// States the whole step as one assignment.
void tellOfSideChanges(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const Trace& trace = step.graph.trace();
  const std::string own = placeOf(step);
  std::vector<std::string> places;
  std::vector<std::string> values;
  std::vector<std::string> changes;
  std::vector<Value> lost;
  for (const auto& [subject, link, previous] : step.event.also) {
    const std::string place = placeOf(step, subject, link);
    if (place == own || place.empty() || place.starts_with('(')) continue;
    places.push_back(place);
    values.push_back(literalIn(trace, place, link.target));
    changes.push_back(narrator.code(place + " = " + values.back()));
    if (step.graph.isColored(previous) && previous != step.event.previous &&
        std::ranges::count(lost, previous) == 0 && step.graph.isQuickToSearch() &&
        step.graph.reach().fateOf(previous) != Fate::Reachable) {
      lost.push_back(previous);
    }
  }
  if (!changes.empty()) narrator.say("objects.also", {{"changes", narrator.list(changes)}});
  if (!lost.empty()) narrator.say("objects.also_lost", {{"objects", step.listOf(lost)}});
  places.push_back(own);
  values.push_back(literalIn(trace, own, step.event.link.target));
  narrator.state(fmt::format("{} = {}", fmt::join(places, ", "), fmt::join(values, ", ")));
}

void tellOfChange(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const ObjectLink& link = step.event.link;
  if (link.role == LinkRole::Metatable) return tellOfMetatable(step);
  const std::string place = placeOf(step);
  narrator.know({{"place", place}, {"value", step.named(link.target)}});
  step.graph.has(link.target) ? tellOfReference(step) : tellOfPlainValue(step);
  const Weakness weakness = step.graph.weaknessOf(step.event.subject);
  if (link.role == LinkRole::Entry && step.graph.has(link.name) && !link.target.isNil()) {
    const bool weakKey = hasWeakKeys(weakness);
    narrator.say(weakKey ? "objects.weak_key" : "objects.object_key",
                 {{"object", step.named(link.name)}});
  }
  tellOfFormerTarget(step);
  tellOfSideChanges(step);
}

void tellOfCall(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const ObjectLink& parameter = step.event.link;
  narrator.know({{"place", step.textOf(parameter.name)}, {"value", step.named(parameter.target)}});
  narrator.title("objects.called.title");
  narrator.say("objects.called");
  if (step.graph.isColored(parameter.target)) narrator.say("objects.parameter");
  inLife(step, LifeLine::Copy);
}

void tellOfGarbage(const GraphStep& step) {
  if (!step.graph.isQuickToSearch()) return;
  std::vector<Value> garbage;
  step.graph.forEachObject([&](Value object) {
    if (step.graph.isColored(object) && step.graph.reach().fateOf(object) != Fate::Reachable)
      garbage.push_back(object);
  });
  if (!garbage.empty()) step.narrator.say("objects.garbage", {{"objects", step.listOf(garbage)}});
}

void tellOfScript(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  narrator.about(Mechanism::Store, "objects.label");
  narrator.know({{"subject", step.named(step.event.subject)}});
  inLife(step, LifeLine::Drop);
  switch (step.event.change) {
    case ObjectChange::Began:
      narrator.title("objects.began.title");
      narrator.say("objects.began");
      return inLife(step, LifeLine::Make);
    case ObjectChange::Called:
      return tellOfCall(step);
    case ObjectChange::Returned:
      narrator.title("objects.returned.title");
      narrator.say("objects.returned");
      return tellOfGarbage(step);
    case ObjectChange::Switched:
      narrator.title(step.event.subject == step.graph.mainThread() ? "objects.main.title"
                                                                   : "objects.switched.title");
      narrator.say("objects.switched");
      return inLife(step, LifeLine::Copy);
    case ObjectChange::LeftScope:
      narrator.know({{"place", step.textOf(step.event.link.name)}});
      narrator.title("objects.left.title");
      narrator.say("objects.left");
      return tellOfFormerTarget(step);
    case ObjectChange::Ended:
      narrator.title("objects.ended.title");
      narrator.say("objects.ended");
      return tellOfGarbage(step);
    default:
      return tellOfChange(step);
  }
}

}  // namespace

std::string GraphStep::listOf(std::span<const Value> objects) const {
  constexpr std::size_t mostNamed = 4;
  const std::size_t shown = objects.size() > mostNamed + 1 ? mostNamed : objects.size();
  std::vector<std::string> names;
  for (const Value object : objects.first(shown)) names.push_back(named(object));
  if (shown < objects.size())
    names.push_back(narrator.count("objects.more", objects.size() - shown));
  return narrator.list(names);
}

void tellOfFormerTarget(const GraphStep& step) {
  const Value former = step.event.previous;
  if (!step.graph.isColored(former) || !step.graph.isQuickToSearch()) return;
  const Reach& reach = step.graph.reach();
  const Fact object{"object", step.named(former)};
  if (reach.fateOf(former) != Fate::Reachable) {
    step.narrator.say("objects.lost", {object});
    const auto isOpen = [&](const Hop& hop) { return reach.fateOf(hop.holder) == Fate::Reachable; };
    if (reach.findHopTo(former, isOpen)) step.narrator.say("objects.only_weak");
  } else if (const std::optional<Hop> hop = reach.lastHopTo(former)) {
    step.narrator.say("objects.lives_on",
                      {object, {"clause", clauseOf(step.graph, *hop, step.narrator.text())}});
  }
}

void tell(TopicNarrator& narrator, const event::Objects& objects) {
  const ObjectGraph graph{narrator.trace(), narrator.world()};
  const GraphStep step{narrator, objects, graph};
  if (isCollectors(objects.change)) return tellOfCollector(step);
  isAboutClosures(objects.change) ? tellOfClosures(step) : tellOfScript(step);
}

}  // namespace moonscope
