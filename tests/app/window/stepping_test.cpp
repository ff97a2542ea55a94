#include <cmath>

#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/routing.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

using Stepping = Desk;

constexpr std::string_view largeTable = "local t = {} for i = 1, 2049 do t[-i] = i end";

TEST_F(Stepping, TheExampleOpensPausedAtACollisionAndHasEveryKindOfMark) {
  launch();
  EXPECT_TRUE(std::holds_alternative<event::Collision>(moment().event));
  EXPECT_EQ(moment().after->liveKeys(), 8);
  EXPECT_EQ(bench->run()->welcomeAt, playback().moves());
  EXPECT_TRUE(std::isinf(secondsOfRest(*bench)));
  press(GLFW_KEY_HOME);
  EXPECT_NE(bench->run()->welcomeAt, playback().moves());
  press(GLFW_KEY_R);
  EXPECT_TRUE(std::holds_alternative<event::Census>(moment().event));
  press(GLFW_KEY_M);
  EXPECT_TRUE(std::holds_alternative<event::Relocate>(moment().event));
  press(GLFW_KEY_C, GLFW_MOD_SHIFT);
  EXPECT_TRUE(std::holds_alternative<event::Collision>(moment().event));
}

TEST_F(Stepping, KeysInOneFrameAllCountAndLeaveOneAnimation) {
  launchOn("local t = {} for i = 1, 30 do t[i] = i end");
  const Step start = playback().step();
  InputQueue keys(25, KeyPress{GLFW_KEY_RIGHT});
  keys.insert(keys.end(), 5, KeyPress{GLFW_KEY_LEFT});
  Mouse mouse;
  takeInput(*bench, keys, mouse);
  EXPECT_EQ(playback().step().number, start.number + 20);
  EXPECT_EQ(playback().lead().pictured()->step, playback().step().next());
  advance(*bench, 0.7);
  EXPECT_TRUE(std::isinf(secondsOfRest(*bench)));
  EXPECT_EQ(playback().lead().replay().step(), playback().step());
}

TEST_F(Stepping, DownAndUpMoveByWholeOperations) {
  launchOn("local t = {}\nt.a = 1\nt.b = 2\nt.c = 3");
  for (const std::uint32_t expected : {2, 3, 4}) {
    press(GLFW_KEY_DOWN);
    EXPECT_EQ(line(), expected);
    EXPECT_TRUE(std::holds_alternative<event::Insert>(moment().event));
  }
  press(GLFW_KEY_UP);
  EXPECT_EQ(line(), 3);
}

TEST_F(Stepping, LibraryTablesShowOnlyOnRequest) {
  launchOn("print(1) t = {}");
  EXPECT_FALSE(bench->run()->trace->table(moment().operation.table).library);
  bench->showLibrary(LibraryTables::Shown);
  press(GLFW_KEY_HOME);
  EXPECT_TRUE(bench->run()->trace->table(moment().operation.table).library);
}

TEST_F(Stepping, OutputAppearsAtItsStep) {
  launchOn("local t = {0}\nt[1] = 1\nprint('one')\nt[1] = 2\nt[1] = 3 io.write('t', 'wo')");
  while (line() < 4) {
    EXPECT_EQ(shownOutput(), "");
    press(GLFW_KEY_RIGHT);
  }
  EXPECT_EQ(shownOutput(), "one\n");
  press(GLFW_KEY_END);
  EXPECT_EQ(shownOutput(), "one\ntwo\n");
}

TEST_F(Stepping, PlayingRunsToTheEndAndStops) {
  launch();
  press(GLFW_KEY_SPACE);
  playToRest();
  EXPECT_TRUE(playback().atEnd());
  EXPECT_FALSE(playback().playing());
}

TEST_F(Stepping, ALongRehashCanBeEnteredOrSwept) {
  launchOn(largeTable);
  press(GLFW_KEY_END);
  press(GLFW_KEY_R, GLFW_MOD_SHIFT);
  while (!playback().endOfLongResize()) press(GLFW_KEY_RIGHT);
  press(GLFW_KEY_RIGHT);
  EXPECT_TRUE(std::holds_alternative<event::Move>(moment().event));
  press(GLFW_KEY_S);
  for (int frame = 0; frame < 60; ++frame) advance(*bench, 0.05);
  EXPECT_TRUE(std::holds_alternative<event::Release>(moment().event));
}

TEST_F(Stepping, AStepInARequiredFileShowsThatFile) {
  test::writeFile(folder / "part.lua", "\nreturn {7}");
  launchOn("local t = require 'part'\nt.x = 1");
  EXPECT_EQ(bench->shownSource().bytes(), "\nreturn {7}");
  press(GLFW_KEY_END);
  EXPECT_EQ(&bench->shownSource(), &bench->script().editor);
}

TEST_F(Stepping, ClickingALineNumberGoesToItsSteps) {
  launch();
  click({36, 104 + 23 * 6.5});
  EXPECT_EQ(line(), 7);
  EXPECT_EQ(bench->keyboard().focus(), Focus::Picture);
}

TEST_F(Stepping, SearchBringsAKeyOfALargeTableIntoView) {
  launchOn(largeTable);
  press(GLFW_KEY_END);
  control(GLFW_KEY_F);
  enter("-1234");
  drawFrame();
  ASSERT_TRUE(bench->run()->search.found && bench->run()->search.found->place);
  EXPECT_EQ(moment().after->keyAt(*bench->run()->search.found->place), Value::integer(-1234));
  EXPECT_FALSE(bench->run()->rigs[0].fitted());
}

TEST_F(Stepping, AZoomedViewFollowsTheAction) {
  launchOn(largeTable);
  press(GLFW_KEY_END);
  press(GLFW_KEY_LEFT);
  drawFrame();
  press(GLFW_KEY_Z);
  playToRest();
  const Point before = bench->run()->rigs[0].camera().pan;
  drawFrame();
  for (int operations = 0; operations < 40; ++operations) press(GLFW_KEY_UP);
  drawFrame();
  playToRest();
  const Point after = bench->run()->rigs[0].camera().pan;
  EXPECT_GT(std::hypot(after.x - before.x, after.y - before.y), 100);
  EXPECT_FALSE(bench->run()->rigs[0].fitted());
}

TEST_F(Stepping, AFrameCostsWhatIsVisible) {
  const auto verticesFor = [&](int tables) {
    launchOn(fmt::format(
        "local all = {{}} for i = 1, {} do all[i] = {{[i + 0.5] = i}} print(i) end", tables));
    press(GLFW_KEY_END);
    return drawFrame();
  };
  EXPECT_LT(verticesFor(30000), 2 * verticesFor(3000));
}

TEST(Timeline, ZoomsAboutAPointAndFollowsTheStep) {
  TimelineRange range{Step{10001}};
  range.zoom(10, 0.5);
  EXPECT_EQ(range.stepAt(0).number, 4501);
  EXPECT_EQ(range.stepAt(1).number, 5501);
  range.follow(Step{10001});
  EXPECT_EQ(range.stepAt(0).number, 9001);
  range.zoom(0.01, 0.2);
  EXPECT_FALSE(range.zoomed());
}

}  // namespace
}  // namespace moonscope::window
