// Selecting, exploring and opening the objects of the graph.
#include <set>

#include "app/window/speech.h"
#include "app/workbench/actions/exploring.h"
#include "app/workbench/actions/modes.h"
#include "core/text/literal.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class ObjectsView : public Desk {
 protected:
  void openAtEnd(std::string_view source) {
    launchOn(source);
    chooseTopic(*bench, Topic::Objects);
    settle();
    press(GLFW_KEY_END);
    press(GLFW_KEY_LEFT);
    playToRest();
    drawFrame();
  }
  const ObjectExplorer& explorer() { return bench->run()->explorer; }
  std::string selection() { return literal(*bench->run()->trace, selectedObject(*bench->run())); }
  void selectByKey(std::string_view name) {
    for (int tries = 0; tries < 200 && selection() != name; ++tries) press(GLFW_KEY_O);
    ASSERT_EQ(selection(), name);
    drawFrame();
  }
  std::vector<std::string> rowsOf(std::string_view name) {
    drawFrame();
    std::vector<std::string> rows;
    for (const scene::ObjectTarget& target : explorer().targets) {
      if (target.part == scene::ObjectTarget::Part::Row &&
          literal(*bench->run()->trace, target.object) == name)
        rows.push_back(target.label);
    }
    return rows;
  }

  static constexpr std::string_view farm =
      "local farm = {name = 'Luna'}\nfarm.dog = {home = farm}\nlocal count = 2.5\n"
      "local list = {} for i = 1, 60 do list[i] = i end\n";
};

TEST_F(ObjectsView, ASelectionSaysWhyItIsAliveAndFollowsTheStep) {
  openAtEnd(farm);
  selectByKey("farm.dog");
  EXPECT_THAT(spokenNarration(*bench), testing::AllOf(HasSubstr("alive?"), HasSubstr("dog")));
  EXPECT_EQ(literal(*bench->run()->trace, explorer().exploration.path.back().holder), "farm");
  press(GLFW_KEY_P);
  EXPECT_GT(drawFrame(), 0);
  press(GLFW_KEY_HOME);
  EXPECT_THAT(explorer().why.title, HasSubstr("does not exist"));
  press(GLFW_KEY_ESCAPE);
  EXPECT_EQ(selection(), "nil");
  EXPECT_TRUE(bench->presenting());
}

TEST_F(ObjectsView, AClickSelectsACard) {
  openAtEnd("local only = {1, 2, 3, 4, 5}\n");
  for (float x = pixels.x / 2; x < pixels.x * 0.75F && selection() != "only"; x += 40)
    click({x, pixels.y / 2 - 30});
  EXPECT_EQ(selection(), "only");
}

TEST_F(ObjectsView, ExploringLeavesTheVariablesAndComesBack) {
  openAtEnd(farm);
  selectByKey("farm.dog");
  press(GLFW_KEY_E);
  EXPECT_THAT(rowsOf("farm.dog"), testing::ElementsAre("home"));
  EXPECT_THAT(rowsOf("list"), testing::IsEmpty());
  press(GLFW_KEY_BACKSPACE);
  EXPECT_THAT(rowsOf("list"), testing::Contains("[1]"));
  EXPECT_EQ(selection(), "farm.dog");
}

TEST_F(ObjectsView, AListUnfoldsPageByPageAndFoldsAgain) {
  openAtEnd(farm);
  selectByKey("list");
  const std::vector<std::string> folded = rowsOf("list");
  std::set<std::string> seen;
  do {
    press(GLFW_KEY_U);
    for (const std::string& row : rowsOf("list")) seen.insert(row);
  } while (!explorer().exploration.outlook.unfolding.object.isNil());
  EXPECT_EQ(seen.size(), 60U);
  EXPECT_EQ(rowsOf("list"), folded);
}

TEST_F(ObjectsView, EnterOpensATableAsItIsAndTheWayBackKeepsTheStep) {
  openAtEnd(farm);
  while (line() > 3) press(GLFW_KEY_LEFT);
  playToRest();
  const Step step = playback().step();
  drawFrame();
  selectByKey("farm");
  press(GLFW_KEY_ENTER);
  EXPECT_EQ(playback().topic(), Topic::Tables);
  EXPECT_EQ(tableName(*bench->run()->trace, playback().lead().table()), "farm");
  EXPECT_EQ(playback().lead().replay().table(playback().lead().table())->liveKeys(), 2U);
  EXPECT_LT(playback().step(), step);
  chooseTopic(*bench, Topic::Objects);
  EXPECT_EQ(playback().step(), step);
}

TEST_F(ObjectsView, AnEntryAndAVariableOpenIntoTheirBytes) {
  for (const auto& [holder, label, value] :
       {std::tuple{"farm", "Bytes of name", "\"Luna\""}, {"", "Bytes of count", "2.5"}}) {
    openAtEnd(farm);
    const ObjectGraph graph{*bench->run()->trace, playback().lead().replay().world()};
    selectByKey(*holder != 0 ? holder : literal(graph.trace(), graph.mainThread()));
    press(GLFW_KEY_ENTER, GLFW_MOD_SHIFT);
    Menu& menu = std::get<Menu>(bench->overlay());
    menu.highlighted = std::ranges::find(menu.items, label, &MenuItem::label) - menu.items.begin();
    ASSERT_LT(menu.highlighted, menu.items.size());
    press(GLFW_KEY_ENTER);
    EXPECT_EQ(literal(*bench->run()->trace, std::get<event::Bytes>(moment().event).value), value);
  }
}

TEST_F(ObjectsView, ALargeHeapIsSearchedAsATaskAndZoomingOutShowsMore) {
  openAtEnd(
      "local function tree(d) return d > 0 and {tree(d - 1), tree(d - 1)} end\n"
      "local root = tree(16)\nprint()\n");
  const std::size_t usual = explorer().targets.size();
  const auto card = std::ranges::find_if(
      explorer().targets, [](const auto& each) { return each.object.is(Kind::Table); });
  selectObject(*bench, card->object);
  EXPECT_NE(bench->tasks().find(TaskKind::Why), nullptr);
  EXPECT_TRUE(explorer().why.path.empty());
  settle();
  EXPECT_FALSE(explorer().why.path.empty());
  press(GLFW_KEY_MINUS);
  drawFrame();
  EXPECT_GT(explorer().targets.size(), usual);
  press(GLFW_KEY_F);
  drawFrame();
  EXPECT_EQ(explorer().targets.size(), usual);
}

}  // namespace
}  // namespace moonscope::window
