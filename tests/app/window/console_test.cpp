#include "app/window/speech.h"
#include "app/workbench/actions/console_run.h"
#include "app/workbench/actions/modes.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class Console : public Desk {
 protected:
  std::string resultOf(std::string_view typed) {
    control(GLFW_KEY_L);
    control(GLFW_KEY_A);
    enter(typed);
    EXPECT_EQ(lastConsoleReply(*bench).value().line, typed);
    return lastConsoleReply(*bench).value().result;
  }
  const std::string& field() { return bench->keyboard().console.bytes(); }
};

class ConsoleOnEachVersion : public Console, public testing::WithParamInterface<LuaVersion> {};

TEST_P(ConsoleOnEachVersion, ShowsResultsAsLuasOwnPromptDoes) {
  launchOn("local t = {}\nlocal function give(...) return ... end\nprint('own')\n");
  chooseVersion(*bench, GetParam());
  settle();
  for (const auto& [typed, printed] :
       std::vector<std::pair<std::string, std::string>>{{"math.floor(2.5)", "2\n"},
                                                        {"give(1, nil, 'x')", "1\tnil\tx\n"},
                                                        {"give(nil)", "nil\n"},
                                                        {"give()", ""},
                                                        {"(give)()", ""},
                                                        {"give 'a\\n'", "a\n\n"},
                                                        {"''", "\n"},
                                                        {"print('once')", "once\n"},
                                                        {"table.insert(t, 7)", ""},
                                                        {"give(1) give(2)", ""},
                                                        {"t.x = 1", ""},
                                                        {"= #t, t.x", "1\t1\n"},
                                                        {"return ('ab'):upper()", "AB\n"}}) {
    const std::string before = bench->run()->trace->outputText;
    EXPECT_EQ(resultOf(typed), printed.substr(0, printed.size() - 1)) << typed;
    EXPECT_EQ(bench->run()->trace->outputText, before + printed) << typed;
  }
  EXPECT_THAT(script(), HasSubstr("\nprint('once')\ntable.insert(t, 7)\n"));
  EXPECT_THAT(resultOf("math.type(1)"),
              HasSubstr(GetParam() >= LuaVersion::Lua53 ? "integer" : "attempt to call"));
  EXPECT_GT(drawFrame(), 0);
}

INSTANTIATE_TEST_SUITE_P(Versions, ConsoleOnEachVersion, testing::ValuesIn(allVersions));

TEST_F(Console, ACallWithoutResultsIsOneEdit) {
  launchOn("t = {}\r\n");
  resultOf("table.insert(t, 1)");
  control(GLFW_KEY_Z);
  EXPECT_EQ(script(), "t = {}\r\n");
  EXPECT_FALSE(lastConsoleReply(*bench));
}

TEST_F(Console, TheResultLeavesOutWhatAnEditPrints) {
  launchOn("");
  append("print('edit')");
  EXPECT_EQ(resultOf("1 + 1"), "2");
}

TEST_F(Console, ALineThatFailsGivesWayToTheNext) {
  launchOn("local t = {}\n");
  EXPECT_THAT(resultOf("t.x.y = 1"), HasSubstr("attempt to index"));
  EXPECT_TRUE(lastConsoleReply(*bench).value().failed);
  EXPECT_EQ(resultOf("#t"), "0");
  EXPECT_EQ(script(), "local t = {}\nprint(#t)\n");
}

TEST_F(Console, SaysWhenTheScriptEndsBeforeTheLine) {
  for (const std::string early :
       {"t = {}\nos.exit()\n", "t = {}\nif t then return end\n", "t = {}\nerror('x')\n"}) {
    launchOn(early);
    EXPECT_THAT(resultOf("1 + 1"), HasSubstr("ends before it gets there"));
    EXPECT_EQ(script(), early);
  }
  launchOn("t = {}\n");
  resultOf("os.exit()");
  EXPECT_EQ(resultOf("1 + 1"), "2");
}

TEST_F(Console, AScreenReaderHearsTheReplyAndNewOutput) {
  launchOn("t = {}\nprint('early')\nu = {}\nv = {}\n");
  std::string heard;
  for (; !playback().atEnd(); press(GLFW_KEY_RIGHT)) heard += spokenNarration(*bench);
  EXPECT_THAT(heard, HasSubstr("Output\nearly"));
  EXPECT_EQ(heard.find("early"), heard.rfind("early"));
  resultOf("6 * 7");
  EXPECT_THAT(spokenNarration(*bench), testing::EndsWith("Output\n42"));
}

TEST_F(Console, TheResultWaitsForThePrediction) {
  launchOn("local t = {1, 2, nil, 4}\n");
  press(GLFW_KEY_Q);
  control(GLFW_KEY_L);
  enter("#t");
  ASSERT_TRUE(bench->run()->asking());
  EXPECT_FALSE(lastConsoleReply(*bench));
  enter("4");
  press(GLFW_KEY_END);
  EXPECT_EQ(lastConsoleReply(*bench).value().result, "4");
}

TEST_F(Console, UpAndDownRecallLinesAndKeepTheUnfinishedOne) {
  launchOn("");
  for (const char* typed : {"1", "2", "2"}) resultOf(typed);
  type("3 +");
  std::vector<std::string> recalled;
  for (const int key : {GLFW_KEY_UP, GLFW_KEY_UP, GLFW_KEY_UP, GLFW_KEY_DOWN, GLFW_KEY_DOWN}) {
    press(key);
    recalled.push_back(field());
  }
  EXPECT_THAT(recalled, testing::ElementsAre("2", "1", "1", "2", "3 +"));
}

}  // namespace
}  // namespace moonscope::window
