// Above the picture: the lesson's question, its stops, and what to try next.
#include "app/window/panels/panels.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/navigation.h"
#include "app/workbench/actions/own_lessons.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

constexpr float widthForRemark = 760;
constexpr float roomAroundNote = 56;  // the heading and the margins

// The same at every step, so that the picture below does not shift.
float noteHeight(const Ui& ui, const Lesson& lesson, const Run& run, float across, Pen pen) {
  float height =
      std::max({ui.height(lesson.question, across, pen), ui.height(lesson.answer, across, pen),
                ui.height(lesson.nowTry, across, pen)});
  for (const GuidedStop& stop : run.guide.route.stops)
    height = std::max(height, ui.height(stop.note, across, pen));
  return std::min(height, 3 * lineHeight(pen));
}

}  // namespace

void drawLesson(Ui& ui, Workbench& bench, Rect& area) {
  const Lesson& lesson = *bench.lesson();
  const LessonNote note = lessonNote(ui.text, lesson, *bench.run());
  const bool current = bench.run()->page() != Guide::Page::Between;
  const Pen pen = sans(17, current ? ui.theme.text : ui.theme.muted);
  const float down = noteHeight(ui, lesson, *bench.run(), area.width - 2 * cardMargin, pen);
  const Rect card = area.cutTop(down + roomAroundNote, gutter);
  ui.fill(card, mix(ui.theme.panel, ui.theme.accent, current ? 0.1F : 0.03F), panelRadius);
  Rect inside = card.inset(cardMargin, 9);
  Rect row = inside.cutTop(buttonHeight, 6);
  row.width += 10;

  const auto number = convert<std::size_t>(&lesson - bench.lessons().data()) + 1;
  if (bench.run()->page() != Guide::Page::Task) {
    if (ui.buttonRight(row, ui.text["window.next_stop"], Look::Chosen,
                       hintFor(ui, Command::GoToStop)))
      goToStop(bench, Direction::Forward);
  } else if (number < bench.lessons().size() &&
             ui.buttonRight(row, ui.text["window.next_lesson"], Look::Chosen)) {
    ui.afterDrawing([&bench, number] { openLesson(bench, bench.lessons()[number]); });
  }
  if (ui.button(row.cutRight(34, 12), "←")) goToStop(bench, Direction::Backward);
  if (bench.script().edited()) {
    const std::string remark = editedLessonRemark(ui.text, *bench.run());
    const bool hasRoom = row.width > widthForRemark;
    if (ui.buttonRight(row, ui.text["lesson.restore_short"], Look::Plain, remark))
      ui.afterDrawing([&bench] { restoreLesson(bench); });
    ui.labelRight(row, hasRoom ? remark : ui.text["lesson.edited"], bold(14, ui.theme.active), 12);
  }
  ui.labelRight(row, note.heading, ui.note, 12);
  ui.label(row, fmt::format("{}. {}", number, lesson.title), bold(16, ui.theme.accent));
  inside.height += 4;
  ui.squeeze(inside, note.body, pen);
}

}  // namespace moonscope::window
