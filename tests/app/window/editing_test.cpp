// The editor's commands, through the whole window.
#include <algorithm>

#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class EditingScript : public Desk {
 protected:
  void edit(std::string_view text) {
    launchOn(text);
    control(GLFW_KEY_E);
  }
  void editLongScript() {
    std::string text;
    for (int line = 1; line <= 150; ++line) text += fmt::format("v{} = {{}}\r\n", line);
    edit(text);
    drawFrame();
  }
  void drawUntilScrolled() {
    for (int frame = 0; frame < 3; ++frame) drawFrame();
  }
  void choose(std::string_view label) {
    for (const Input& input : {Input{MouseMove{{150, 130}}}, Input{MouseButton{1, true}},
                               Input{MouseButton{1, false}}}) {
      send(input);
      drawUntilScrolled();
    }
    Menu& menu = std::get<Menu>(bench->overlay());
    menu.highlighted = std::ranges::find(menu.items, label, &MenuItem::label) - menu.items.begin();
    ASSERT_TRUE(menu.items.at(*menu.highlighted).action) << label;
    press(GLFW_KEY_ENTER);
    drawFrame();
  }

  TextBuffer& text() { return bench->script().editor.buffer; }
  const Viewport& view() { return bench->script().editor.viewport; }
  std::size_t caretRow() {
    return bench->script().editor.grid().cellOf(text(), text().caret()).row;
  }
  std::size_t matchCount() { return bench->keyboard().finder.matches(text()).size(); }
};

TEST_F(EditingScript, FindFollowsTheTypingAndGoesRound) {
  edit("-- ax Ab ab AB");
  control(GLFW_KEY_F);
  type("a");
  EXPECT_EQ(text().selectionBegin(), 3);
  type("b");
  EXPECT_EQ(matchCount(), 3);
  std::string visited{text().selection()};
  for (const int modifiers : {0, 0, 0, GLFW_MOD_SHIFT}) {
    press(GLFW_KEY_ENTER, modifiers);
    visited += text().selection();
  }
  EXPECT_EQ(visited, "AbabABAbAB");
  press(GLFW_KEY_C, GLFW_MOD_ALT);
  EXPECT_EQ(matchCount(), 1);
  EXPECT_GT(drawFrame(), 0);
  press(GLFW_KEY_ESCAPE);
  type("!");
  EXPECT_EQ(script(), "-- ax Ab ! AB");
}

TEST_F(EditingScript, OutsideTheEditorControlFStillSearchesTables) {
  launch();
  control(GLFW_KEY_F);
  EXPECT_EQ(bench->keyboard().focus(), Focus::Search);
}

TEST_F(EditingScript, ReplacingKeepsAllOtherBytesAndIsUndoneAtOnce) {
  const std::string original = "\xEF\xBB\xBF-- 表\r\n-- \xB1 表\n-- 表\r\n";
  edit(original);
  control(GLFW_KEY_H);
  send(Typed{"表"});
  press(GLFW_KEY_TAB);
  send(Typed{"表格"});
  press(GLFW_KEY_A, GLFW_MOD_ALT);
  EXPECT_EQ(script(), "\xEF\xBB\xBF-- 表格\r\n-- \xB1 表格\n-- 表格\r\n");
  control(GLFW_KEY_Z);
  EXPECT_EQ(script(), original);
  for (int count = 0; count < 3; ++count) press(GLFW_KEY_ENTER);
  EXPECT_EQ(script(), "\xEF\xBB\xBF-- 表格\r\n-- \xB1 表格\n-- 表\r\n");
}

TEST_F(EditingScript, AStrayByteDoesNotMatchHalfOfACharacter) {
  edit("-- 表 \xE8");
  control(GLFW_KEY_END);
  press(GLFW_KEY_LEFT, GLFW_MOD_SHIFT);
  control(GLFW_KEY_F);
  EXPECT_EQ(matchCount(), 1);
}

TEST_F(EditingScript, CommentsGoOnInOneColumnAndComeOff) {
  const std::string original = "  do\r\n\r\n    -- 表\n  end\r\n";
  edit(original);
  control(GLFW_KEY_A);
  control(GLFW_KEY_SLASH);
  EXPECT_EQ(script(), "  -- do\r\n\r\n  --   -- 表\n  -- end\r\n");
  control(GLFW_KEY_SLASH);
  EXPECT_EQ(script(), original);
  control(GLFW_KEY_HOME);
  press(GLFW_KEY_END);
  control(GLFW_KEY_SLASH);
  press(GLFW_KEY_TAB, GLFW_MOD_SHIFT);
  type("!");
  EXPECT_THAT(script(), testing::StartsWith("-- do!\r\n"));
}

TEST_F(EditingScript, CommentingTwiceKeepsLongCommentsWhole) {
  for (const std::string line : {"--[[ block", "--[=[x]=] t = 1", "--- doc"}) {
    edit(line);
    control(GLFW_KEY_SLASH);
    EXPECT_EQ(script(), "-- " + line);
    control(GLFW_KEY_SLASH);
    EXPECT_EQ(script(), line);
  }
}

TEST_F(EditingScript, GoToLineBringsItToTheMiddleOrNamesTheRange) {
  editLongScript();
  control(GLFW_KEY_G);
  enter("999");
  EXPECT_THAT(std::get<Form>(bench->overlay()).error, HasSubstr("151"));
  control(GLFW_KEY_A);
  enter("100");
  drawUntilScrolled();
  EXPECT_EQ(caretRow(), 99);
  EXPECT_EQ(view().top, 99 - view().rows / 2);
}

TEST_F(EditingScript, ThePageKeysScrollAndDoNotStep) {
  editLongScript();
  const Step step = playback().step();
  for (int count = 0; count < 3; ++count) press(GLFW_KEY_DOWN);
  const std::size_t page = view().rows - 1;
  for (const auto& [key, pages] :
       {std::pair{GLFW_KEY_PAGE_DOWN, 1U}, {GLFW_KEY_PAGE_DOWN, 2U}, {GLFW_KEY_PAGE_UP, 1U}}) {
    press(key);
    drawUntilScrolled();
    EXPECT_EQ(view().top, pages * page);
    EXPECT_EQ(caretRow(), pages * page + 3);
  }
  EXPECT_EQ(playback().step(), step);
}

TEST_F(EditingScript, TheContextMenuActsOnTheSelection) {
  edit("a = 1\nb = 2");
  choose("Select all");
  choose("Comment or uncomment");
  choose("Cut");
  EXPECT_EQ(clipboard, "-- a = 1\n-- b = 2");
  EXPECT_EQ(script(), "");
  clipboard = "c = 3";
  choose("Paste");
  EXPECT_EQ(script(), "c = 3");
  choose("Undo");
  EXPECT_EQ(script(), "");
}

}  // namespace
}  // namespace moonscope::window
