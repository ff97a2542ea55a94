// The collector's list of objects. It is seen only between instructions, so these sentences say
// what has changed since the last look, and claim nothing about the order.
#include "core/explain/topic_narrator.h"

namespace moonscope {
namespace {

// In the order of GcPhase, which the outline's lines follow too.
constexpr auto phaseTitles =
    std::to_array<std::string_view>({"topics.gc.pause.title", "topics.gc.mark.title",
                                     "topics.gc.sweep.title", "topics.gc.finalize.title"});
constexpr auto phaseSentences = std::to_array<std::string_view>(
    {"topics.gc.pause", "topics.gc.mark", "topics.gc.sweep", "topics.gc.finalize"});
constexpr auto phaseFunctions =
    std::to_array<std::string_view>({"singlestep", "propagatemark", "sweeplist", "GCTM"});

// In the order of GcColor.
constexpr auto colorSentences = std::to_array<std::string_view>(
    {"topics.gc.white", "topics.gc.gray", "topics.gc.black", "topics.gc.dead"});

// Strings come last, because most are only the script's own names and constants.
std::string listOfObjects(const TopicNarrator& narrator, std::vector<ObjectImage> objects) {
  std::stable_partition(objects.begin(), objects.end(),
                        [](const ObjectImage& each) { return each.type != ObjectType::String; });
  std::vector<std::string> names;
  std::uint32_t prototypes = 0;
  std::uint32_t upvalues = 0;
  for (const ObjectImage& object : objects) {
    prototypes += object.type == ObjectType::Prototype ? 1 : 0;
    upvalues += object.type == ObjectType::Upvalue ? 1 : 0;
    if (object.type < ObjectType::Prototype) names.push_back(narrator.of(object.value));
  }
  // These have no names, so they are counted.
  if (prototypes > 0) names.push_back(narrator.count("topics.gc.prototype", prototypes));
  if (upvalues > 0) names.push_back(narrator.count("topics.gc.upvalue", upvalues));
  constexpr std::size_t mostNamed = 4;
  if (names.size() > mostNamed + 1) {
    names.resize(mostNamed);
    names.push_back(narrator.count("words.more", objects.size() - mostNamed));
  }
  return narrator.list(names);
}

// Says the sentence about the objects that `picks(now, before)` chooses, if any. `before` is null
// for an object that the previous picture lacks.
bool tellOf(TopicNarrator& narrator, std::string_view sentence, const event::Heap& heap,
            const event::Heap& previous, const auto& picks) {
  std::vector<ObjectImage> picked;
  for (const ObjectImage& now : heap.objects) {
    const auto before = std::find_if(
        previous.objects.begin(), previous.objects.end(), [&](const ObjectImage& each) {
          return each.address == now.address && each.value == now.value;
        });
    if (picks(now, before != previous.objects.end() ? &*before : nullptr)) {
      picked.push_back(now);
    }
  }
  if (picked.empty()) return false;
  narrator.say(sentence, {{"objects", listOfObjects(narrator, picked)}});
  return true;
}

void tellRecoloring(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  int told = 0;
  const auto tellChange = [&](std::string_view sentence, const auto& holds) {
    const auto became = [&](const ObjectImage& now, const ObjectImage* before) {
      return before != nullptr && holds(now) && !holds(*before);
    };
    if (told < 2 && tellOf(narrator, sentence, heap, previous, became)) ++told;
  };
  tellChange("topics.gc.old", [](const ObjectImage& each) { return each.old; });
  for (const GcColor color : {GcColor::Dead, GcColor::Black, GcColor::Gray, GcColor::White}) {
    tellChange(colorSentences.at(ordinal(color)),
               [&](const ObjectImage& each) { return each.color == color; });
  }
  tellChange("topics.gc.finalizable", [](const ObjectImage& each) { return each.finalizable; });
  tellChange("topics.gc.finalized", [](const ObjectImage& each) { return !each.finalizable; });
  if (told == 0 && heap.change == HeapChange::Recolored) narrator.say("topics.gc.changed");
}

void tellAllocation(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  narrator.title("topics.gc.allocated.title");
  const auto isNew = [](const ObjectImage& /*now*/, const ObjectImage* before) {
    return before == nullptr;
  };
  // The first picture has the objects that compiling the script made.
  const bool first = previous.others.empty();
  if (!tellOf(narrator, first ? "topics.gc.first" : "topics.gc.allocated", heap, previous, isNew)) {
    narrator.say("topics.gc.changed");
  }
  if (first) narrator.remark("topics.gc.first.aside");
}

void tellFreeing(TopicNarrator& narrator, const event::Heap& heap, const event::Heap& previous) {
  const bool seenDead =
      std::all_of(heap.freed.begin(), heap.freed.end(),
                  [](const ObjectImage& each) { return each.color == GcColor::Dead; });
  narrator.know({{"objects", listOfObjects(narrator, heap.freed)},
                 {"freed", narrator.count("words.objects", heap.freed.size())}});
  narrator.title("topics.gc.freed.title");
  narrator.say("topics.gc.freed");
  if (heap.generational) narrator.remark("topics.gc.at_once");
  if (!seenDead && previous.phase == GcPhase::Pause) narrator.remark("topics.gc.whole_cycle");
}

}  // namespace

void tell(TopicNarrator& narrator, const event::Heap& heap) {
  const auto previous = narrator.previous<event::Heap>();
  narrator.about(Mechanism::Collector, "narration.label.collector");
  GcPhase phase = heap.phase;
  switch (heap.change) {
    case HeapChange::Allocated:
      tellAllocation(narrator, heap, previous);
      break;
    case HeapChange::Recolored:
      narrator.title("topics.gc.recolored.title");
      tellRecoloring(narrator, heap, previous);
      break;
    case HeapChange::Advanced:
      if (heap.generational != previous.generational) {
        narrator.title("topics.gc.mode.title");
        narrator.say(heap.generational ? "topics.gc.generational" : "topics.gc.incremental");
      } else {
        narrator.title(phaseTitles.at(ordinal(phase)));
        narrator.say(phaseSentences.at(ordinal(phase)));
      }
      tellRecoloring(narrator, heap, previous);
      break;
    case HeapChange::Freed:
      tellFreeing(narrator, heap, previous);
      phase = GcPhase::Sweep;
      break;
  }
  const CName function = heap.change == HeapChange::Allocated
                             ? until(LuaVersion::Lua51, "luaC_link", "luaC_newobj")
                             : always(phaseFunctions.at(ordinal(phase)));
  narrator.spot = {"outline.cycle", function, ordinal(phase)};
}

}  // namespace moonscope
