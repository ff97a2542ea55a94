#include "app/workbench/actions/documents.h"
#include "app/workbench/wording.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

using Lessons = Desk;

TEST_F(Lessons, SwitchingLessonsKeepsEdits) {
  launch();
  openLesson(*bench, bench->lessons().at(0));
  settle();
  control(GLFW_KEY_E);
  type("mine = 1 ");
  openLesson(*bench, bench->lessons().at(1));
  EXPECT_THAT(script(), Not(HasSubstr("mine")));
  openLesson(*bench, bench->lessons().at(0));
  EXPECT_THAT(script(), testing::StartsWith("mine = 1 "));
}

TEST_F(Lessons, EveryLessonLeadsThroughItsStopsToItsAnswer) {
  launch();
  ASSERT_GE(bench->lessons().size(), 14);
  for (const Lesson& lesson : bench->lessons()) {
    SCOPED_TRACE(lesson.id);
    openLesson(*bench, lesson);
    settle();
    EXPECT_EQ(lessonNote(bench->text(), lesson, *bench->run()).body, lesson.question);
    for (const GuidedStop& stop : bench->run()->guide.route.stops) {
      press(GLFW_KEY_N);
      EXPECT_EQ(lessonNote(bench->text(), lesson, *bench->run()).body, stop.note);
      drawFrame();
    }
    press(GLFW_KEY_N);
    EXPECT_EQ(lessonNote(bench->text(), lesson, *bench->run()).body, lesson.answer);
    press(GLFW_KEY_N);
    EXPECT_EQ(lessonNote(bench->text(), lesson, *bench->run()).body, lesson.nowTry);
  }
}

}  // namespace
}  // namespace moonscope::window
