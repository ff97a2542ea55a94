#include <nlohmann/json.hpp>
#include <regex>

#include "app/workbench/actions/console_run.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/recording.h"
#include "core/platform/paths.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

using Teaching = Desk;

TEST_F(Teaching, AConsoleLinePlaysAloneAndCanBeUndone) {
  launchOn("local t = {1, 2}");
  control(GLFW_KEY_L);
  enter("#t");
  EXPECT_EQ(line(), 2);
  EXPECT_EQ(moment().step, moment().operation.first);
  playToRest();
  EXPECT_EQ(shownOutput(), "2\n");
  control(GLFW_KEY_Z);
  EXPECT_EQ(bench->run()->script, "local t = {1, 2}");
}

TEST_F(Teaching, AConsoleLineThatCannotRunIsGivenBack) {
  launchOn("local t = {}\n");
  control(GLFW_KEY_L);
  enter("t.x = = 1");
  EXPECT_EQ(script(), "local t = {}\n");
  EXPECT_EQ(bench->keyboard().console.bytes(), "t.x = = 1");
  EXPECT_THAT(bench->notices().current().value().message, HasSubstr("unexpected symbol"));
}

TEST_F(Teaching, AFailedConsoleLineRestartsTheRecordingThatItDisplaced) {
  launchOn("local t = {}\n");
  chooseVersion(*bench, LuaVersion::Lua51);
  runInConsole(*bench, "t.x = = 1");
  while (bench->tasks().busy()) bench->finishTasks();
  EXPECT_EQ(bench->run()->trace->info.version, LuaVersion::Lua51);
  EXPECT_EQ(bench->run()->script, "local t = {}\n");
}

TEST_F(Teaching, ASlotsMenuJumpsToItsStepAndDeletesEvenALongKey) {
  const std::string key = "\"" + std::string(60, 'k') + "\"";
  launchOn("local t = {}\nt[" + key + "] = 1\nlocal _ = t.other\n");
  const auto choose = [&](int direction) {
    press(GLFW_KEY_END);
    openSlotMenu(*bench, 0, playback().lead().table(), Place::at(NodeIndex{0}), {});
    press(direction);
    press(GLFW_KEY_ENTER);
    playToRest();
  };
  choose(GLFW_KEY_DOWN);
  EXPECT_EQ(line(), 2);
  choose(GLFW_KEY_UP);
  EXPECT_THAT(script(), testing::EndsWith("t[" + key + "] = nil\n"));
  EXPECT_EQ(moment().after->liveNodes, 0);
}

TEST_F(Teaching, PredictHoldsEveryWayForwardUntilAnswered) {
  launchOn("local t = {1, 2, nil, 4}\nprint(#t)\nt.x = 1");
  press(GLFW_KEY_Q);
  press(GLFW_KEY_END);
  while (bench->run()->predictor->question().kind != QuestionKind::WhatLength) {
    ASSERT_TRUE(bench->run()->asking());
    press(GLFW_KEY_PAGE_DOWN);
    press(GLFW_KEY_END);
  }
  const Step held = playback().step();
  for (const int key : {GLFW_KEY_RIGHT, GLFW_KEY_DOWN, GLFW_KEY_END}) press(key);
  control(GLFW_KEY_P);
  EXPECT_EQ(playback().step(), held);
  EXPECT_EQ(shownOutput(), "");
  EXPECT_NE(bench->mode().tab(), Tab::Profile);
  EXPECT_THAT(titleOf(*bench), Not(HasSubstr(" of ")));
  enter("4");
  EXPECT_EQ(bench->run()->predictor->state(), Predictor::State::Right);
  press(GLFW_KEY_END);
  EXPECT_EQ(shownOutput(), "4\n");
}

TEST_F(Teaching, PredictGoesToItsFirstQuestion) {
  launch();
  const Step first = Quiz{bench->run()->trace}.next(Step{1}, bench->text()).value().shown;
  const auto expectFirstQuestion = [&] {
    press(GLFW_KEY_Q);
    ASSERT_TRUE(bench->run()->asking());
    EXPECT_EQ(bench->run()->predictor->question().shown, first);
    press(GLFW_KEY_Q);
  };
  expectFirstQuestion();
  press(GLFW_KEY_END);
  expectFirstQuestion();
  compareWith(*bench, {LuaVersion::Lua53});
  settle();
  expectFirstQuestion();
}

TEST_F(Teaching, PredictSaysWhenItHasNothingToAsk) {
  launchOn("local a, b = {}, {}");
  press(GLFW_KEY_Q);
  EXPECT_TRUE(playback().atStart());
  EXPECT_THAT(bench->notices().current().value().message, HasSubstr("nothing to ask"));
}

TEST_F(Teaching, AChoiceIsTypedOrPickedWithTheArrows) {
  const auto reachWhoMoves = [&] {
    launch();
    press(GLFW_KEY_UP);
    press(GLFW_KEY_Q);
    ASSERT_THAT(bench->run()->predictor->question().choices, testing::ElementsAre("104", "121"));
  };
  reachWhoMoves();
  enter("121");
  EXPECT_EQ(bench->run()->predictor->state(), Predictor::State::Right);
  reachWhoMoves();
  press(GLFW_KEY_DOWN);
  press(GLFW_KEY_ENTER);
  EXPECT_EQ(bench->run()->predictor->state(), Predictor::State::Wrong);
}

TEST_F(Teaching, SteppingBackFromAQuestionDoesNotPlayItsAnswer) {
  launch();
  press(GLFW_KEY_Q);
  press(GLFW_KEY_END);
  const Step shown = bench->run()->predictor->question().shown;
  press(GLFW_KEY_LEFT);
  EXPECT_LE(playback().lead().pictured()->step, shown);
  press(GLFW_KEY_END);
  EXPECT_TRUE(bench->run()->asking());
}

TEST_F(Teaching, ComparedSidesStepTogetherToTheirFirstDifference) {
  launchOn("local t = {1, 2, 3}\nt[1] = 0\nt[100] = 1 t[200] = 2 t[301] = 3");
  control(GLFW_KEY_K);
  for (const int key : {GLFW_KEY_DOWN, GLFW_KEY_DOWN, GLFW_KEY_DOWN, GLFW_KEY_ENTER}) press(key);
  const std::vector<Cursor>& sides = playback().sides();
  ASSERT_EQ(sides.size(), 2);
  EXPECT_EQ(sides[1].trace().info.version, LuaVersion::Lua53);
  press(GLFW_KEY_N);
  EXPECT_EQ(bench->run()->differences.at(0).steps, (Steps{sides[0].step(), sides[1].step()}));
  EXPECT_EQ(sides[1].site()->line, 3);
  press(GLFW_KEY_END);
  EXPECT_TRUE(playback().atEnd());
}

TEST_F(Teaching, AClickerStepsAndNeverTypes) {
  launch();
  const std::string before = script();
  const Step start = playback().step();
  control(GLFW_KEY_L);
  press(GLFW_KEY_PAGE_DOWN);
  EXPECT_GT(playback().step(), start);
  control(GLFW_KEY_E);
  press(GLFW_KEY_F11);
  type(".b");
  press(GLFW_KEY_PAGE_UP);
  EXPECT_EQ(playback().step(), start);
  EXPECT_EQ(script(), before);
}

TEST_F(Teaching, TheProfileShadesTheCostlyLineAndAClickGoesThere) {
  launchOn("local all = {}\nfor i = 1, 500 do\n  local p = {}\n  p.x = 1 p.y = 2 p.z = 3\nend");
  control(GLFW_KEY_P);
  EXPECT_EQ(bench->run()->profile.value().heat.at({SourceId{0}, 4}), 1);
  click({500, 196});
  EXPECT_EQ(bench->mode().tab(), Tab::Tables);
  EXPECT_EQ(line(), 4);
}

TEST_F(Teaching, EveryWordThatTheWindowAsksForExistsAndNoOther) {
  launch();
  std::set<std::string> used;
  const std::regex key{R"re("((?:window|editor)\.[a-z_]+)")re"};
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(test::sourceFolder() / "app")) {
    if (!file.is_regular_file()) continue;
    const std::string source = test::readFile(file.path());
    for (std::sregex_iterator match{source.begin(), source.end(), key}, end; match != end;
         ++match) {
      used.insert((*match)[1]);
    }
  }
  std::set<std::string> defined;
  for (const std::string prefix : {"window.", "editor."}) {
    const auto entries =
        nlohmann::json::parse(test::readFile(assetsFolder() / "text/en" / (prefix + "json")));
    for (const auto& entry : entries.items()) {
      if (!entry.key().ends_with(".one")) defined.insert(prefix + entry.key());
    }
  }
  EXPECT_THAT(used, testing::ContainerEq(defined));
}

}  // namespace
}  // namespace moonscope::window
