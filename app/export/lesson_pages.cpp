#include "app/export/lesson_pages.h"

#include <fmt/format.h>

#include "core/explain/lessons/lesson_check.h"
#include "core/trace/event_reader.h"

namespace moonscope::figure {

Result<std::vector<LessonPage>> pagesOf(const Lesson& lesson, const SharedTrace& trace,
                                        const Text& text) {
  const Route route = routeOf(lesson, trace);
  if (!route.isOpen)
    return Failure{
        text("window.lesson_versions", fmt::arg("versions", versionList(lesson.versions)))};
  if (route.edits != Edits::None) return Failure{text["lesson.export_edited"]};
  if (const LessonFaults faults = faultsIn(lesson, trace, text); !faults.empty())
    return Failure{text("lesson.export_faulty", fmt::arg("faults", fmt::join(faults, "\n")))};
  const EventReader events{trace};
  const auto shownBefore = [&](Step step) {
    return events.previousShown({lesson.topic}, step).value_or(Step{});
  };
  const Step asked = route.questionBefore.value_or(Step{});
  std::vector<LessonPage> pages{{LessonPage::Kind::Question,
                                 route.questionBefore ? shownBefore(asked) : Step{}, asked,
                                 text["window.lesson_question"], lesson.question}};
  for (const GuidedStop& stop : route.stops) {
    pages.push_back({LessonPage::Kind::Stop, stop.step, stop.step,
                     text("window.stop_of", fmt::arg("stop", pages.size()),
                          fmt::arg("count", route.stops.size())),
                     stop.note});
  }
  pages.push_back(
      {LessonPage::Kind::Answer, route.answerAt.value_or(shownBefore(trace->lastStep().next())),
       route.answerAt.value_or(Step{}), text["window.lesson_answer"], lesson.answer,
       lesson.nowTry.empty() ? "" : text("lesson.task", fmt::arg("task", lesson.nowTry))});
  return pages;
}

}  // namespace moonscope::figure
