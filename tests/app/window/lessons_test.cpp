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

TEST_F(Lessons, ASeedFromTheCommandLineIsUsed) {
  RunOptions options;
  options.seed = 9;
  launch(assets / "lessons/07-relocation.json", options);
  EXPECT_EQ(bench->run()->trace->info.seed, 9);
  EXPECT_EQ(bench->run()->page(), Guide::Page::Question);
}

TEST_F(Lessons, TheMenuGoesByChaptersAndOnesOwnComeLast) {
  test::writeFile(folder / "own.lua", "t = {}");
  test::writeFile(folder / "own.json", R"({"title": {"en": "Own"}, "minutes": 1, "stops": [],
    "question": {"en": "Q"}, "answer": {"en": "A"}, "now_try": {"en": "T"}})");
  launch(folder / "own.json");
  const auto heading = [&] {
    drawFrame();
    const Menu& menu = std::get<Menu>(bench->overlay());
    return menu.items.at(menu.highlighted.value_or(SIZE_MAX)).heading;
  };
  press(GLFW_KEY_F2);
  EXPECT_EQ(heading(), "Your own lessons");
  press(GLFW_KEY_LEFT);
  EXPECT_EQ(heading(), "Bytecode and C");
  for (int times = 0; times < 3; ++times) press(GLFW_KEY_RIGHT);
  EXPECT_EQ(heading(), "Hashing");
  press(GLFW_KEY_DOWN);
  EXPECT_EQ(heading(), "");
  press(GLFW_KEY_ENTER);
  EXPECT_EQ(bench->lesson()->id, "05-numbers-as-keys");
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
