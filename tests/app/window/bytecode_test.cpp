// Predict and Compare in the stack's view.
#include <set>

#include "app/workbench/actions/modes.h"
#include "app/workbench/wording.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class BytecodeViews : public Desk {
 protected:
  void SetUp() override {
    launchOn("local function f(a) return a * 7 end\nlocal b = f(6)\nlocal c = not b\n");
    chooseTopic(*bench, Topic::Stack);
    settle();
  }
  const Predictor& predictor() { return *bench->run()->predictor; }
};

TEST_F(BytecodeViews, PredictAsksForEachRegisterAndEndsWithTheView) {
  press(GLFW_KEY_Q);
  ASSERT_TRUE(bench->run()->asking());
  EXPECT_EQ(playback().topic(), Topic::Stack);
  EXPECT_EQ(predictor().question().statement, "R1 = a * 7");
  enter("41");
  EXPECT_EQ(predictor().state(), Predictor::State::Wrong);
  EXPECT_EQ(verdictWords(bench->text(), predictor()), "✗ Not 41. The answer: 42");
  press(GLFW_KEY_END);
  ASSERT_TRUE(bench->run()->asking());
  drawFrame();
  enter("false");
  EXPECT_EQ(predictor().state(), Predictor::State::Right);
  chooseTopic(*bench, Topic::Tables);
  EXPECT_FALSE(bench->run()->predictor);
}

TEST_F(BytecodeViews, TheCallersLineIsMarkedWhileAFunctionRuns) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> marked;
  for (press(GLFW_KEY_HOME); !playback().atEnd(); press(GLFW_KEY_RIGHT)) {
    if (const std::uint32_t caller = bench->run()->callerLine().second)
      marked.emplace(bench->run()->litLine().second, caller);
  }
  EXPECT_EQ(marked, (decltype(marked){{1, 2}}));
}

TEST_F(BytecodeViews, CompareFollowsTheRunningFunction) {
  compareWith(*bench, Rival{LuaVersion::Lua51});
  settle();
  ASSERT_EQ(playback().topic(), Topic::Stack);
  for (press(GLFW_KEY_HOME); !playback().atEnd(); press(GLFW_KEY_RIGHT)) drawFrame();
  ASSERT_EQ(bench->run()->pairedListings.size(), 2U);
  EXPECT_THAT(bench->run()->pairedListings.at(PrototypeId{1}).summary, HasSubstr("MULK"));
}

TEST_F(BytecodeViews, PredictSaysWhenOnlyTheTypeIsWrong) {
  press(GLFW_KEY_Q);
  enter("42.0");
  EXPECT_THAT(verdictWords(bench->text(), predictor()), HasSubstr("42.0 is a float"));
}

TEST_F(BytecodeViews, TheKeyOpensCompareUnderItsButton) {
  drawFrame();
  press(GLFW_KEY_K, GLFW_MOD_CONTROL);
  const float left = std::get<Menu>(bench->overlay()).at.x;
  press(GLFW_KEY_ESCAPE);
  click({left + 10, 25});
  EXPECT_EQ(std::get<Menu>(bench->overlay()).at.x, left);
  EXPECT_THAT(std::get<Menu>(bench->overlay()).items.front().label, HasSubstr("5.1"));
}

}  // namespace
}  // namespace moonscope::window
