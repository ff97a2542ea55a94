// The collector's list of objects. It is seen only between instructions, so these sentences say
// what has changed since the last look, and claim nothing about the order.
#include "core/explain/narration/topic_narrator.h"
#include "core/explain/narration/topics/topic_facts.h"

namespace moonscope {
namespace {

// In the order of GcPhase, which the outline's lines follow too.
constexpr auto phaseTitles =
    std::to_array<std::string_view>({"topics.gc.pause.title", "topics.gc.mark.title",
                                     "topics.gc.sweep.title", "topics.gc.finalize.title"});
constexpr auto phaseSentences = std::to_array<std::string_view>(
    {"topics.gc.pause", "topics.gc.mark", "topics.gc.sweep", "topics.gc.finalize"});

// In the order of GcColor.
constexpr auto colorSentences = std::to_array<std::string_view>(
    {"topics.gc.white", "topics.gc.gray", "topics.gc.black", "topics.gc.dead"});

// Strings come last, because most are only the script's own names and constants.
std::string listOfObjects(const TopicNarrator& narrator, std::vector<ObjectImage> objects) {
  std::stable_partition(objects.begin(), objects.end(),
                        [](const ObjectImage& each) { return each.type != ObjectType::String; });
  std::vector<std::string> names;
  for (const ObjectImage& object : objects) {
    if (object.type < ObjectType::Prototype)
      names.push_back(narrator.code(narrator.of(object.value)));
  }
  constexpr std::size_t mostNamed = 4;
  if (names.size() > mostNamed + 1) {
    names.resize(mostNamed);
    names.push_back(narrator.count("topics.gc.more_shown", objects.size() - mostNamed));
    return narrator.list(names);
  }
  // These have no names, so they are counted.
  const auto prototypes = std::ranges::count(objects, ObjectType::Prototype, &ObjectImage::type);
  const auto upvalues = std::ranges::count(objects, ObjectType::Upvalue, &ObjectImage::type);
  if (prototypes > 0) names.push_back(narrator.count("topics.gc.prototype", prototypes));
  if (upvalues > 0) names.push_back(narrator.count("topics.gc.upvalue", upvalues));
  return narrator.list(names);
}

std::vector<ObjectImage> objectsWhere(const event::Heap& heap, const auto& picks) {
  std::vector<ObjectImage> picked;
  std::copy_if(heap.objects.begin(), heap.objects.end(), std::back_inserter(picked), picks);
  return picked;
}

void tellOf(TopicNarrator& narrator, std::string_view sentence,
            const std::vector<ObjectImage>& objects) {
  narrator.say(sentence, {{"objects", listOfObjects(narrator, objects)}});
}

void inCycle(TopicNarrator& narrator, GcPhase phase, CName function) {
  narrator.spot = {"outline.cycle", function, ordinal(phase)};
}

// False if there is nothing to tell.
bool tellRecoloring(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  int told = 0;
  const auto tellChange = [&](std::string_view sentence, const auto& holds) {
    const auto changed = objectsWhere(heap, [&](const ObjectImage& now) {
      const ObjectImage* before = findObject(now, previous);
      return before != nullptr && holds(now) && !holds(*before);
    });
    if (!changed.empty() && ++told <= 2) tellOf(narrator, sentence, changed);
  };
  tellChange("topics.gc.old", [](const ObjectImage& each) { return each.old; });
  for (const GcColor color : {GcColor::Dead, GcColor::Black, GcColor::Gray, GcColor::White}) {
    tellChange(colorSentences.at(ordinal(color)),
               [&](const ObjectImage& each) { return each.color == color; });
  }
  tellChange("topics.gc.finalizable", [](const ObjectImage& each) { return each.finalizable; });
  tellChange("topics.gc.ordinary", [](const ObjectImage& each) { return !each.finalizable; });
  return told > 0;
}

// A barrier or setmetatable can change marks too, so no function is named, only the field.
void tellMarks(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  narrator.title("topics.gc.recolored.title");
  if (!tellRecoloring(narrator, heap, previous)) narrator.say("topics.gc.changed");
  const std::optional<GcMode> mode = modeOf(narrator.version(), heap);
  const bool waits = mode && collectsInOneGo(narrator.version(), *mode);
  inCycle(narrator, waits ? GcPhase::Pause : heap.phase, "marked");
}

CName linkerOf(const CNames& names, ObjectType type) {
  if (type == ObjectType::Thread) return names.linkThread;
  return type == ObjectType::Userdata ? names.linkUserdata : names.linkObject;
}

void tellAllocation(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  const auto made = objectsWhere(
      heap, [&](const ObjectImage& each) { return isNewObject(each, heap, previous); });
  if (made.empty()) {
    narrator.title("topics.gc.changed.title");
    // Up to 5.2. In a full picture, an upvalue may only have come into view.
    const auto closed = objectsWhere(heap, [&](const ObjectImage& each) {
      return each.type == ObjectType::Upvalue && previous.objects.size() < mostObjectsShown &&
             findObject(each, previous) == nullptr;
    });
    tellOf(narrator, closed.empty() ? "topics.gc.changed" : "topics.gc.closed", closed);
    return inCycle(narrator, GcPhase::Pause, narrator.names().objectList);
  }
  // The first picture has the objects that compiling the script made.
  const bool first = previous.others.empty();
  narrator.title("topics.gc.allocated.title");
  tellOf(narrator, first ? "topics.gc.first" : "topics.gc.allocated", made);
  if (first) narrator.remark("topics.gc.first.aside");
  inCycle(narrator, GcPhase::Pause, linkerOf(narrator.names(), made.front().type));
}

// False if the mode is as before, or not known.
bool tellMode(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  const std::optional<GcMode> now = modeOf(narrator.version(), heap);
  const std::optional<GcMode> before = modeOf(narrator.version(), previous);
  if (!now || !before || now == before || previous.others.empty()) return false;
  const GcPhase line = collectsInOneGo(narrator.version(), *now) ? GcPhase::Pause : heap.phase;
  if (heap.generational != previous.generational) {
    narrator.title("topics.gc.mode.title");
    narrator.say(heap.generational ? "topics.gc.generational" : "topics.gc.incremental");
    inCycle(narrator, line, "luaC_changemode");
  } else {
    narrator.title(now == GcMode::Major ? "topics.gc.major.title" : "topics.gc.minor.title");
    narrator.say(now == GcMode::Major ? "topics.gc.major" : "topics.gc.minor");
    inCycle(narrator, line, narrator.names().majorFlag);
  }
  return true;
}

void tellPhase(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  if (heap.generational != previous.generational) {
    // In an old trace, which cannot say whether the mode has changed.
    narrator.title("topics.gc.kind.title");
    narrator.say("topics.gc.kind");
    return inCycle(narrator, GcPhase::Pause, "gckind");
  }
  narrator.title(phaseTitles.at(ordinal(heap.phase)));
  narrator.say(phaseSentences.at(ordinal(heap.phase)));
  inCycle(narrator, heap.phase, "singlestep");
}

// The sweep's own function depends on the kind of collection, which is not seen.
void tellFreeing(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  const std::size_t count = heap.tally ? heap.tally->freed : heap.freed.size();
  narrator.know({{"freed", narrator.count("words.objects", count)}});
  narrator.title(heap.tally ? "topics.gc.freed.title" : "topics.gc.freed_at_least.title");
  if (heap.change == HeapChange::Freed && count == heap.freed.size()) {
    tellOf(narrator, "topics.gc.freed", heap.freed);
  } else {
    narrator.say("topics.gc.freed_many");
    if (!heap.freed.empty()) tellOf(narrator, "topics.gc.freed_among", heap.freed);
  }
  const std::optional<GcMode> mode = modeOf(narrator.version(), heap);
  if (mode == GcMode::Minor && modeOf(narrator.version(), previous) == mode)
    narrator.remark("topics.gc.at_once");
  if (previous.phase == GcPhase::Pause) narrator.remark("topics.gc.whole_cycle");
  inCycle(narrator, GcPhase::Sweep, "freeobj");
}

void tellFinalizing(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  const HeapTally tally = heap.tally.value_or(HeapTally{});
  narrator.sayCounted("topics.gc.finalized", tally.finalized);
  if (tally.freed > 0) tellFreeing(narrator, heap, previous);
  narrator.know({{"finalizers", narrator.count("topics.gc.finalizers", tally.finalized)}});
  narrator.title("topics.gc.finalized.title");
  inCycle(narrator, GcPhase::Finalize, "GCTM");
}

}  // namespace

void tell(TopicNarrator& narrator, const event::Heap& heap) {
  const auto previous = narrator.previous<event::Heap>();
  narrator.about(Mechanism::Collector, "narration.label.collector");
  switch (heap.change) {
    case HeapChange::Allocated:
      return tellAllocation(narrator, heap, previous);
    case HeapChange::Recolored:
      return tellMarks(narrator, heap, previous);
    case HeapChange::Advanced:
      if (!tellMode(narrator, heap, previous)) tellPhase(narrator, heap, previous);
      tellRecoloring(narrator, heap, previous);
      return;
    case HeapChange::Freed:
      tellFreeing(narrator, heap, previous);
      break;
    case HeapChange::Finalized:
      tellFinalizing(narrator, heap, previous);
      break;
  }
  tellMode(narrator, heap, previous);
}

}  // namespace moonscope
