// Above the picture: the lesson's question, its stops, and what to try next.
#include "app/window/panels/panels.h"
#include "app/workbench/documents.h"
#include "app/workbench/running.h"

namespace moonscope::window {
namespace {

std::string closingWords(const Text& text, const Lesson& lesson) {
  return lesson.answer + "\n" + text("window.now_try", fmt::arg("task", lesson.nowTry));
}

// The same at every step, so that the picture below does not shift.
float noteHeight(const Ui& ui, const Workbench& bench, float across, Pen pen) {
  const Lesson& lesson = *bench.lesson();
  float height = std::max(ui.height(lesson.question, across, pen),
                          ui.height(closingWords(ui.text, lesson), across, pen));
  for (const GuidedStop& stop : bench.run->stops)
    height = std::max(height, ui.height(stop.note, across, pen));
  return std::min(height, 3 * pen.lineHeight());
}

}  // namespace

LessonNote lessonNote(const Workbench& bench) {
  const Lesson& lesson = *bench.lesson();
  const Run& run = *bench.run;
  const Text& text = bench.text;
  if (run.asking()) return {text["window.lesson_question"], lesson.question, false};
  if (run.stops.empty()) return {"", lesson.question + "\n" + text["window.no_stops"], false};
  const Step step = run.playback.step();
  const auto passed = std::count_if(run.stops.begin(), run.stops.end(),
                                    [&](const GuidedStop& stop) { return stop.step <= step; });
  if (run.playback.atEnd() && (run.stopHere() == nullptr || run.answerAt == step)) {
    return {text["window.lesson_answer"], closingWords(text, lesson)};
  }
  if (passed == 0 || run.questionAt == step)
    return {text["window.lesson_question"], lesson.question};
  return {text("window.stop_of", fmt::arg("stop", passed), fmt::arg("count", run.stops.size())),
          run.stops[passed - 1].note, run.stopHere() != nullptr};
}

void drawLesson(Ui& ui, Workbench& bench, Area& area) {
  const Lesson& lesson = *bench.lesson();
  const LessonNote note = lessonNote(bench);
  const Pen pen = sans(17, note.current ? ui.theme.text : ui.theme.muted);
  const Area card = area.cutTop(noteHeight(ui, bench, area.width - 40, pen) + 56, 12);
  ui.fill(card, blended(ui.theme.panel, ui.theme.accent, note.current ? 0.1F : 0.03F), 8);
  Area inside = card.inset(20, 9);
  Area row = inside.cutTop(30, 6);
  row.width += 10;

  const auto number = convert<std::size_t>(&lesson - bench.lessons.data()) + 1;
  if (note.heading != ui.text["window.lesson_answer"]) {
    if (ui.buttonRight(row, ui.text["window.next_stop"], Look::Chosen,
                       hintFor(ui, "window.go_to_stop")))
      goToStop(bench, Direction::Forward);
  } else if (number < bench.lessons.size() &&
             ui.buttonRight(row, ui.text["window.next_lesson"], Look::Chosen)) {
    ui.afterDrawing([&bench, number] { openLesson(bench, bench.lessons[number]); });
  }
  if (ui.button(row.cutRight(34, 12), "←")) goToStop(bench, Direction::Backward);
  row.cutRight(ui.label(row, note.heading, sans(14, ui.theme.muted).aligned(Align::Right)), 12);
  ui.label(row, fmt::format("{}. {}", number, lesson.title), bold(16, ui.theme.accent));
  inside.height += 4;
  ui.squeeze(inside, note.body, pen);
}

}  // namespace moonscope::window
