#include "core/explain/lessons/route.h"

#include <algorithm>

#include "core/explain/lessons/anchors.h"

namespace moonscope {
namespace {

bool isAsExpected(const LessonStop& stop, Step step, const EventReader& events) {
  const std::vector<EventField> fields = fieldsAt(step, events);
  return std::ranges::all_of(
      stop.expected, [&](const EventField& each) { return std::ranges::count(fields, each) > 0; });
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
      route.stops.push_back({*step, stop.note, index});
    } else {
      ++route.lostStops;
    }
  }
  std::ranges::stable_sort(route.stops, {}, &GuidedStop::step);
  if (lesson.questionBefore) route.questionBefore = find(*lesson.questionBefore);
  if (lesson.answerAt) route.answerAt = find(*lesson.answerAt);
  return route;
}

}  // namespace moonscope
