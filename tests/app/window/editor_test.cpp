#include <random>

#include "app/workbench/actions/console.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class Typing : public testing::Test {
 protected:
  void load(std::string bytes) { editor = Editor{Editing::Lines, std::move(bytes)}; }
  void press(int key, int modifiers = 0) {
    editor.press({key, modifiers},
                 {[&] { return clipboard; }, [&](const auto& text) { clipboard = text; }});
  }

  Editor editor;
  std::string clipboard;
};

TEST_F(Typing, KeepsTheByteOrderMarkLineEndingsAndForeignBytes) {
  load("\xEF\xBB\xBF  a = 1 -- \xB1\xED\r\nb = 2\r\n");
  press(GLFW_KEY_BACKSPACE);
  press(GLFW_KEY_END);
  press(GLFW_KEY_ENTER);
  clipboard = "c\nd";
  press(GLFW_KEY_V, GLFW_MOD_CONTROL);
  EXPECT_EQ(editor.bytes(), "\xEF\xBB\xBF  a = 1 -- \xB1\xED\r\n  c\r\nd\r\nb = 2\r\n");
}

TEST_F(Typing, DeletesAWholeCharacterOrLineBreak) {
  load("a\r\n表");
  press(GLFW_KEY_END, GLFW_MOD_CONTROL);
  press(GLFW_KEY_BACKSPACE);
  EXPECT_EQ(editor.bytes(), "a\r\n");
  press(GLFW_KEY_BACKSPACE);
  EXPECT_EQ(editor.bytes(), "a");
}

TEST_F(Typing, CutsASelectionAndUndoesWordByWord) {
  load("");
  for (const char letter : std::string{"local t"}) editor.type({&letter, 1});
  press(GLFW_KEY_LEFT, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT);
  press(GLFW_KEY_X, GLFW_MOD_CONTROL);
  EXPECT_EQ(clipboard, "t");
  for (const char* earlier : {"local t", "local", ""}) {
    press(GLFW_KEY_Z, GLFW_MOD_CONTROL);
    EXPECT_EQ(editor.bytes(), earlier);
  }
  press(GLFW_KEY_Y, GLFW_MOD_CONTROL);
  EXPECT_EQ(editor.bytes(), "local");
}

TEST_F(Typing, DownKeepsItsColumnAcrossShortLinesAndWideCharacters) {
  load("abcd\n\n表表表");
  press(GLFW_KEY_END);
  press(GLFW_KEY_DOWN);
  press(GLFW_KEY_DOWN);
  editor.type("|");
  EXPECT_EQ(editor.bytes(), "abcd\n\n表表|表");
}

TEST_F(Typing, TabIndentsTheSelectedLinesAndShiftTabTakesItBack) {
  load("a\r\n\r\n b\r\n");
  press(GLFW_KEY_A, GLFW_MOD_CONTROL);
  press(GLFW_KEY_TAB);
  EXPECT_EQ(editor.bytes(), "  a\r\n\r\n   b\r\n");
  press(GLFW_KEY_TAB, GLFW_MOD_SHIFT);
  EXPECT_EQ(editor.bytes(), "a\r\n\r\n b\r\n");
}

TEST_F(Typing, UndoingAnyKeysGivesTheFileBack) {
  const std::string original = "\xEF\xBB\xBFt = {\t1, '表 表 表 表 表 表'}\r\n\n\r-- \xE4\xB8\rx";
  constexpr std::array keys{GLFW_KEY_LEFT,      GLFW_KEY_RIGHT,  GLFW_KEY_UP,  GLFW_KEY_DOWN,
                            GLFW_KEY_HOME,      GLFW_KEY_END,    GLFW_KEY_TAB, GLFW_KEY_ENTER,
                            GLFW_KEY_BACKSPACE, GLFW_KEY_DELETE, GLFW_KEY_X,   GLFW_KEY_V,
                            GLFW_KEY_Z,         GLFW_KEY_Y};
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random{seed};
    load(original);
    editor.setColumns(10);
    constexpr int presses = 80;
    for (int count = 0; count < presses; ++count) {
      random() % 6 == 0 ? editor.type("é")
                        : press(keys.at(random() % keys.size()), convert<int>(random() % 4));
      ASSERT_EQ(editor.tokens().size(), editor.bytes().size());
    }
    for (int count = 0; count < presses; ++count) editor.buffer.undo();
    ASSERT_EQ(editor.bytes(), original) << "seed " << seed;
  }
}

TEST_F(Typing, WrapsLongLinesAtSpacesAndCountsLinesAsLuaDoes) {
  load("one two three\rfour\r\nfive");
  editor.setColumns(9);
  std::vector<std::string> rows;
  for (const TextGrid::Row& row : editor.grid().rows()) {
    rows.push_back(std::to_string(row.line) +
                   editor.bytes().substr(row.begin, row.end - row.begin));
  }
  EXPECT_THAT(rows, testing::ElementsAre("1one two ", "1three", "2four", "3five"));
}

TEST(Highlight, KnowsLuasTokens) {
  std::string kinds;
  for (const Token token : highlight(R"(if x1..'a\'' --[=[]]]=] 1e-3 [[--]] ends --z)")) {
    kinds += std::string_view{".knsc"}[ordinal(token)];
  }
  EXPECT_EQ(kinds, "kk.....sssss.cccccccccc.nnnn.ssssss......ccc");
}

TEST(ConsoleLine, PrintsExpressionsAndLeavesStatements) {
  for (const char* statement : {"t.x = 1", "for i = 1, 3 do f() end", "function f() end", "f();"}) {
    EXPECT_EQ(formsOf(statement).bare, statement);
    EXPECT_EQ(formsOf(statement).printed, std::nullopt);
  }
  for (const std::string value :
       {"#t", "t['a=b']", "t.x == 1", "next(t)", "#f(t)", "not t.x", "function() x = 1 end"}) {
    EXPECT_EQ(formsOf(" " + value + " -- why?").printed, "print(" + value + ")");
  }
}

TEST(ConsoleLine, ItsOutputIsToldFromTheScripts) {
  EXPECT_EQ(addedOutput("2\n", "2\n2\n"), "2\n");
  EXPECT_EQ(addedOutput("a\ngone\n", "a\ngo\ngone\n"), "go\n");
  EXPECT_EQ(addedOutput("0.01\nb\n", "0.012\nb\nb\n"), "b\n");
}

TEST(ConsoleLine, GoesLastButBeforeAFinalReturn) {
  TextBuffer plain{"a = 1\r\nb = 2"};
  EXPECT_EQ(appendStatement(plain, "c = 3"), 3);
  EXPECT_EQ(plain.bytes(), "a = 1\r\nb = 2\r\nc = 3\r\n");
  TextBuffer library{"function f()\nreturn 1\nend\nreturn {\n}\n"};
  EXPECT_EQ(appendStatement(library, "f()"), 4);
  EXPECT_EQ(library.bytes(), "function f()\nreturn 1\nend\nf()\nreturn {\n}\n");
}

}  // namespace
}  // namespace moonscope::window
