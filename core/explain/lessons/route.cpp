#include "core/explain/lessons/route.h"

#include <algorithm>

#include "core/explain/lessons/anchors.h"
#include "core/explain/narration/narration.h"

namespace moonscope {
namespace {

bool isAsExpected(const LessonStop& stop, Step step, const EventReader& events) {
  const std::vector<EventField> fields = fieldsAt(step, events);
  return std::ranges::all_of(
      stop.expected, [&](const EventField& each) { return std::ranges::count(fields, each) > 0; });
}

std::string toldAt(Replay& replay, Step step, const Text& text) {
  replay.seek(step);
  const Narration told = narrate(replay.moment(), replay.events(), text, Detail::WordsOnly);
  std::string words = told.title + told.body;
  // An error's line moves with the edit.
  constexpr std::string_view place = ".lua:";
  for (std::size_t at = words.find(place); at != words.npos; at = words.find(place, at))
    words.erase(at, words.find_first_not_of("0123456789", at + place.size()) - at);
  return words;
}

// The last step of `one` up to which both are told alike.
Step toldAlikeUntil(Replay& one, Replay& other, Topic topic, Step last, const Text& text) {
  // Telling more would hold the window up.
  constexpr int mostSteps = 3000;
  Step alike;
  Step counterpart;
  for (int count = 0; count < mostSteps && alike < last; ++count) {
    const std::optional<Step> next = one.events().nextShown({topic}, alike);
    const std::optional<Step> otherNext = other.events().nextShown({topic}, counterpart);
    if (!next || !otherNext || toldAt(one, *next, text) != toldAt(other, *otherNext, text)) break;
    alike = *next;
    counterpart = *otherNext;
  }
  return alike;
}

}  // namespace

Route routeOf(const Lesson& lesson, const SharedTrace& trace) {
  const LuaVersion version = trace->info.version;
  if (!lesson.offers(version)) return {};
  const ScriptChanges changes{lesson.script, trace->script().text};
  Route route{.isOpen = true, .edits = changes.edits()};
  const EventReader events{trace};
  const auto find = [&](Anchor anchor) {
    anchor.line = changes.lineNow(anchor.line);
    return stepOf(anchor, lesson.topic, events);
  };
  for (std::size_t index = 0; index < lesson.stops.size(); ++index) {
    const LessonStop& stop = lesson.stops[index];
    if (std::ranges::count(stop.versions, version) == 0) continue;
    const std::optional<Step> step = find(stop.anchor);
    if (step && (route.edits != Edits::Changed ||
                 (isAsExpected(stop, *step, events) && !changes.outdate(stop.note)))) {
      route.stops.push_back(
          {*step, stop.note, index, route.edits == Edits::Changed || stop.isUnconfirmed});
    } else {
      route.lost.push_back(index);
    }
  }
  std::ranges::stable_sort(route.stops, {}, &GuidedStop::step);
  if (lesson.questionBefore) route.questionBefore = find(*lesson.questionBefore);
  if (lesson.answerAt) route.answerAt = find(*lesson.answerAt);
  return route;
}

void keepStopsToldAlike(Route& route, const Lesson& lesson, const SharedTrace& trace,
                        const SharedTrace& original, const Text& text) {
  if (route.stops.empty()) return;
  Replay now{trace};
  Replay then{original};
  const bool isOfTables = lesson.topic == Topic::Tables;
  const Step alike = isOfTables
                         ? trace->lastStep()
                         : toldAlikeUntil(now, then, lesson.topic, route.stops.back().step, text);
  std::erase_if(route.stops, [&](const GuidedStop& stop) {
    const LessonStop& written = lesson.stops[stop.index];
    if (isOfTables && !written.expected.empty()) return false;
    const std::optional<Step> was = stepOf(written.anchor, lesson.topic, then.events());
    const bool isLost =
        stop.step > alike || !was || toldAt(now, stop.step, text) != toldAt(then, *was, text);
    if (isLost) route.lost.push_back(stop.index);
    return isLost;
  });
}

std::vector<std::size_t> stopsUntouched(const Lesson& lesson, const SharedTrace& trace,
                                        const SharedTrace& original, const Text& text) {
  if (original->script().text != lesson.script) return {};
  Replay now{trace};
  Replay then{original};
  const Step alike = toldAlikeUntil(now, then, lesson.topic, trace->lastStep(), text);
  const Step differs =
      now.events().nextShown({lesson.topic}, alike).value_or(trace->lastStep().next());
  const Route route = routeOf(lesson, trace);
  const bool isAllAlike = route.isOpen && route.lost.empty() && differs > trace->lastStep();
  std::vector<std::size_t> untouched;
  for (std::size_t index = 0; index < lesson.stops.size(); ++index) {
    const auto stop = std::ranges::find(route.stops, index, &GuidedStop::index);
    if (stop != route.stops.end() ? now.events().endOfOperation(stop->step) < differs : isAllAlike)
      untouched.push_back(index);
  }
  return untouched;
}

}  // namespace moonscope
