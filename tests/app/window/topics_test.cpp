#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/modes.h"
#include "core/platform/files.h"
#include "core/text/literal.h"
#include "core/trace/json.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class TopicViews : public Desk {
 protected:
  void SetUp() override {
    launchOn(
        "local t = {}\nt.name = 'moon'\nlocal function f() return t end\nt.more = f()\nt[1] = "
        "2.5\n");
  }
  std::string shownBytes(const Cursor& cursor) {
    return literal(cursor.trace(), std::get<event::Bytes>(cursor.moment()->event).value);
  }
};

TEST_F(TopicViews, EachIsRecordedOnlyWhenOpenedAndStepsThroughItsOwnEvents) {
  for (const Topic topic :
       {Topic::Values, Topic::Strings, Topic::Closures, Topic::Stack, Topic::Gc}) {
    EXPECT_FALSE(bench->run()->trace->info.topics.has(topic));
    press(GLFW_KEY_1 + convert<int>(ordinal(topic)));
    press(GLFW_KEY_HOME);
    const std::vector<Step>& steps = bench->run()->trace->topicSteps.at(ordinal(topic));
    ASSERT_FALSE(steps.empty());
    for (const Step step : steps) {
      ASSERT_EQ(playback().step(), step);
      drawFrame();
      press(GLFW_KEY_RIGHT);
    }
  }
}

TEST_F(TopicViews, SwitchingThereAndBackKeepsThePlace) {
  press(GLFW_KEY_DOWN);
  press(GLFW_KEY_DOWN);
  ASSERT_EQ(line(), 4);
  press(GLFW_KEY_5);
  EXPECT_TRUE(std::holds_alternative<event::Stack>(moment().event));
  EXPECT_THAT(line(), testing::AnyOf(4, 5));
  press(GLFW_KEY_1);
  EXPECT_EQ(line(), 4);
  EXPECT_TRUE(std::holds_alternative<event::Insert>(moment().event));
}

TEST_F(TopicViews, ASlotLeadsToItsBytesOnTwoVersions) {
  press(GLFW_KEY_DOWN);
  openSlotMenu(*bench, 0, playback().lead().table(), Place::at(NodeIndex{0}), {});
  for (const int key : {GLFW_KEY_DOWN, GLFW_KEY_DOWN, GLFW_KEY_ENTER}) press(key);
  EXPECT_EQ(shownBytes(playback().lead()), "\"moon\"");
  compareWith(*bench, Rival{LuaVersion::Lua51});
  settle();
  EXPECT_EQ(shownBytes(playback().sides().at(1)), "\"moon\"");
}

TEST_F(TopicViews, AnotherVersionOpensOnTheSameValue) {
  launchOn("local a, b, c = 1, 'two', 3\nlocal d = 4\n");
  press(GLFW_KEY_2);
  press(GLFW_KEY_RIGHT);
  control(GLFW_KEY_2);
  EXPECT_EQ(bench->run()->trace->info.version, LuaVersion::Lua52);
  EXPECT_EQ(shownBytes(playback().lead()), "\"two\"");
}

TEST_F(TopicViews, ATraceIsNotRunForATopicThatItLacks) {
  ASSERT_TRUE(writeWhole(folder / "t.json",
                         [&](std::ostream& out) { return writeJson(*bench->run()->trace, out); }));
  send(Dropped{folder / "t.json"});
  const SharedTrace opened = bench->run()->trace;
  press(GLFW_KEY_3);
  EXPECT_EQ(bench->run()->trace, opened);
  EXPECT_THAT(bench->notices().current().value().message, HasSubstr("without that topic"));
}

}  // namespace
}  // namespace moonscope::window
