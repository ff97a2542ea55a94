// The collector's steps. Its own work is seen only between the script's, so those sentences say
// what has changed since, and claim nothing about the order.
#include "core/explain/narration/topics/graph_narrator.h"

namespace moonscope {
namespace {

// In the order of GcPhase, which the outline's lines follow too.
constexpr auto phaseTitles =
    std::to_array<std::string_view>({"collector.pause.title", "collector.mark.title",
                                     "collector.sweep.title", "collector.finalize.title"});
constexpr auto phaseSentences = std::to_array<std::string_view>(
    {"collector.pause", "collector.mark", "collector.sweep", "collector.finalize"});
// In the order of GcColor, and of GcMode.
constexpr auto colorSentences = std::to_array<std::string_view>(
    {"collector.white", "collector.gray", "collector.black", "collector.dead"});
constexpr auto modeSentences = std::to_array<std::string_view>(
    {"collector.incremental", "collector.minor", "collector.major"});

void inCycle(const GraphStep& step, CName function) {
  step.narrator.spot = {"outline.cycle", function, ordinal(step.event.collector.phase)};
}

// False if there are none.
bool tellOfAll(const GraphStep& step, std::string_view sentence, std::span<const Value> objects) {
  if (!objects.empty()) step.narrator.say(sentence, {{"objects", step.listOf(objects)}});
  return !objects.empty();
}

std::vector<Value> coloredSo(const GraphStep& step, const auto& picks) {
  std::vector<Value> objects;
  for (const Coloring& coloring : step.event.colors) {
    if (picks(coloring) && step.graph.isColored(coloring.object))
      objects.push_back(coloring.object);
  }
  return objects;
}

std::vector<Value> deadIn(const GraphStep& step) {
  return coloredSo(step, [](const Coloring& each) { return each.color == GcColor::Dead; });
}

bool tellOfColors(const GraphStep& step) {
  constexpr int mostSentences = 2;
  int told = 0;
  const auto tellOf = [&](std::string_view sentence, const auto& picks) {
    if (told < mostSentences && tellOfAll(step, sentence, coloredSo(step, picks))) ++told;
  };
  if (step.event.collector.mode == GcMode::Minor) {
    tellOf("collector.survival", [](const Coloring& each) { return each.age == GcAge::Survival; });
    tellOf("collector.old", [](const Coloring& each) { return each.age == GcAge::Old; });
  }
  for (const GcColor color : {GcColor::Dead, GcColor::Black, GcColor::Gray, GcColor::White}) {
    tellOf(colorSentences.at(ordinal(color)),
           [&](const Coloring& each) { return each.color == color && each.age == GcAge::New; });
  }
  return told > 0;
}

// The clearing of weak entries can lie between.
CollectorState stateBefore(const GraphStep& step) {
  const EventReader& events = step.narrator.events();
  for (auto at = events.previousShown({Topic::Gc}, step.narrator.step()); at;
       at = events.previousShown({Topic::Gc}, *at)) {
    if (const auto* objects = std::get_if<event::Objects>(&events.at(*at).event))
      return objects->collector;
  }
  return step.event.collector;
}

// A trace of format version 1, which has no roots, does not tell the modes apart.
bool tellOfMode(const GraphStep& step) {
  const GcMode mode = step.event.collector.mode;
  if (!step.graph.hasRoots() || stateBefore(step).mode == mode) return false;
  step.narrator.say(modeSentences.at(ordinal(mode)));
  return true;
}

void tellOfStep(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const GcPhase phase = step.event.collector.phase;
  inCycle(step, "gcstate");
  const bool advanced = stateBefore(step).phase != phase;
  if (tellOfMode(step)) {
    narrator.title("collector.mode.title");
  } else if (advanced) {
    narrator.title(phaseTitles.at(ordinal(phase)));
    narrator.say(phaseSentences.at(ordinal(phase)));
  } else {
    // The first format has a picture for each allocation too.
    narrator.title(step.graph.hasRoots() ? "collector.stepped.title" : "collector.pictured.title");
    if (!tellOfColors(step)) narrator.say("collector.stepped");
    return;
  }
  tellOfColors(step);
}

void tellOfMarking(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const MarkingShare share = step.event.marking.value_or(MarkingShare{});
  const Reach& reach = step.graph.reach();
  const std::span<const Value> scanned = reach.scannedIn(share);
  inCycle(step, "propagatemark");
  if (scanned.empty()) {
    narrator.title("collector.roots.title");
    if (!tellOfAll(step, "collector.roots", reach.foundIn(share)))
      narrator.say("collector.no_roots");
    return;
  }
  narrator.know({{"objects", step.listOf(scanned)}, {"object", step.named(scanned.front())}});
  if (reach.fateOf(scanned.front()) == Fate::Lingering) {
    narrator.title("collector.lingering.title");
    narrator.say("collector.lingering");
  } else if (reach.lastHopTo(scanned.front())) {
    narrator.title(scanned.size() == 1 ? "collector.scanned.title" : "collector.spreads.title");
  } else {
    narrator.title("collector.kept.title");
    narrator.say("collector.kept");
    const auto isWeak = [](const Hop& hop) { return hop.reference.strength == Strength::Weak; };
    if (reach.findHopTo(scanned.front(), isWeak)) narrator.say("collector.kept_weakly");
  }
  narrator.say("collector.scanned");
  if (!tellOfAll(step, "collector.found", reach.foundIn(share)))
    narrator.say("collector.nothing_found");
  std::vector<Value> byKey = reach.foundIn(share);
  std::erase_if(byKey, [&](Value each) {
    return reach.lastHopTo(each).value_or(Hop{}).reference.strength != Strength::WhileKeyLives;
  });
  if (tellOfAll(step, "collector.by_key", byKey)) return;
  const auto isWeak = [&](Value each) { return step.graph.weaknessOf(each) != Weakness::None; };
  if (std::ranges::any_of(scanned, isWeak)) narrator.say("collector.weak");
}

void tellOfMarked(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const std::vector<Value> dead = deadIn(step);
  narrator.know({{"count", narrator.count("words.objects", dead.size())}});
  narrator.title(dead.empty() ? "collector.all_marked.title" : "collector.marked.title");
  if (!tellOfAll(step, "collector.marked", dead)) narrator.say("collector.all_marked");
  constexpr std::size_t mostExamined = 16;
  bool holdEachOther = false;
  for (const Value object : std::span{dead}.first(std::min(dead.size(), mostExamined))) {
    step.graph.forEachReference(object, [&](const Reference& reference) {
      holdEachOther = holdEachOther || step.graph.colorOf(reference.target) == GcColor::Dead;
      return !holdEachOther;
    });
  }
  if (holdEachOther) narrator.say("collector.hold_each_other");
  std::vector<Value> due;
  for (const FinalizerChange& change : step.event.finalizers) {
    if (change.finalizer == Finalizer::Due && step.graph.isColored(change.object))
      due.push_back(change.object);
  }
  tellOfAll(step, "collector.due", due);
  inCycle(step, "atomic");
}

void tellOfSweep(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  std::vector<Value> freed = step.event.freed;
  std::erase_if(freed, [&](Value each) { return step.graph.isLibrary(each); });
  const auto upvalues = std::erase_if(freed, [](Value each) { return each.is(Kind::Upvalue); });
  narrator.know({{"count", narrator.count("words.objects", freed.size())}});
  narrator.title(step.graph.hasRoots() ? "collector.swept.title" : "collector.some_swept.title");
  if (!tellOfAll(step, "collector.swept", freed)) narrator.say("collector.stepped");
  if (upvalues > 0 && !freed.empty()) narrator.sayCounted("collector.upvalues", upvalues);
  if (!tellOfMode(step) && step.event.collector.mode == GcMode::Minor) {
    tellOfColors(step);
  } else {
    tellOfAll(step, "collector.dead", deadIn(step));
  }
  if (stateBefore(step).phase == GcPhase::Pause && narrator.trace().info.topics.has(Topic::Gc))
    narrator.remark("collector.unseen");
  inCycle(step, "freeobj");
}

// Backwards, the table is to be looked at again. Forwards, the value is marked at once.
void tellOfBarrier(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const bool generational = step.event.collector.mode == GcMode::Minor;
  narrator.title("collector.barrier.title");
  if (step.event.link.role == LinkRole::Entry) {
    narrator.say(generational ? "collector.barrier.touched" : "collector.barrier.back");
  } else {
    narrator.say("collector.barrier.forward");
  }
  inCycle(step, "marked");
}

void tellOfFinalizer(const GraphStep& step) {
  const bool none = step.graph.hasLostItsGcField(step.event.subject);
  step.narrator.title(none ? "collector.no_finalizer.title" : "collector.finalizing.title");
  step.narrator.say(none ? "collector.no_finalizer" : "collector.finalizing");
  inCycle(step, "GCTM");
}

void tellOfRest(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const CollectorState& collector = step.event.collector;
  narrator.know({{"bytes", grouped(collector.bytes)},
                 {"threshold", grouped(collector.threshold.value_or(0))}});
  narrator.title("collector.rested.title");
  narrator.say(collector.threshold ? "collector.rested" : "collector.stopped");
  inCycle(step, "luaC_fullgc");
}

}  // namespace

void tellOfCollector(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  narrator.about(Mechanism::Collector);
  narrator.know({{"subject", step.named(step.event.subject)}});
  switch (step.event.change) {
    case ObjectChange::Whitened:
      narrator.title("collector.whitened.title");
      narrator.say("collector.whitened");
      narrator.remark("collector.whitened.aside");
      return inCycle(step, "luaC_fullgc");
    case ObjectChange::Marking:
      return tellOfMarking(step);
    case ObjectChange::Marked:
      return tellOfMarked(step);
    case ObjectChange::Barrier:
      return tellOfBarrier(step);
    case ObjectChange::Swept:
      return tellOfSweep(step);
    case ObjectChange::Finalizing:
      return tellOfFinalizer(step);
    case ObjectChange::Rested:
      return tellOfRest(step);
    default:
      return tellOfStep(step);
  }
}

}  // namespace moonscope
