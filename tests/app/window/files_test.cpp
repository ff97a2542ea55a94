#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/routing.h"
#include "app/workbench/actions/saving.h"
#include "app/workbench/wording.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

class Files : public Desk {
 protected:
  void editOutside(std::string_view text) {
    test::writeFile(scriptFile, text);
    fs::last_write_time(scriptFile, bench->script().fileTime + std::chrono::seconds{1});
    tidy(*bench);
    settle();
  }
  // Of the Export menu, counting from 1.
  void chooseExport(int entry) {
    press(GLFW_KEY_E, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT);
    while (entry-- > 0) press(GLFW_KEY_DOWN);
    press(GLFW_KEY_ENTER);
  }
  const Outcome& outcome() { return bench->run()->trace->outcome; }
};

TEST_F(Files, AnEditMarksTheTraceStaleAndSavingKeepsEveryOtherByte) {
  const std::string saved = "\xEF\xBB\xBF-- \xB1\xED\r\nt = {}\r\n";
  launchOn(saved);
  EXPECT_FALSE(bench->stale());
  append("t.x = 1");
  press(GLFW_KEY_ENTER);
  EXPECT_TRUE(bench->stale());
  control(GLFW_KEY_S);
  EXPECT_EQ(test::readFile(scriptFile), saved + "t.x = 1\r\n");
  press(GLFW_KEY_F5);
  EXPECT_FALSE(bench->stale());
}

TEST_F(Files, AnErrorKeepsTheStepsBeforeIt) {
  launchOn("local t = {}\nt.x = 1\nerror('boom')");
  EXPECT_EQ(outcome().line, 3);
  press(GLFW_KEY_END);
  EXPECT_EQ(line(), 2);
}

TEST_F(Files, EditsAndSettingsSurviveACrash) {
  launchOn("t = {}\n");
  press(GLFW_KEY_T);
  append("t.x = 1");
  tidy(*bench);
  launch();
  EXPECT_EQ(script(), "t = {}\nt.x = 1");
  EXPECT_EQ(bench->settings().theme, scene::ThemeName::Light);
  EXPECT_THAT(bench->settings().recentFiles, testing::ElementsAre(scriptFile.string()));
  discardEdits(*bench);
  tidy(*bench);
  launch(scriptFile);
  EXPECT_EQ(script(), "t = {}\n");
}

TEST_F(Files, EditsSurviveTheLossOfTheirFile) {
  launchOn("t = {}\n");
  append("t.x = 1");
  tidy(*bench);
  fs::remove(scriptFile);
  launch();
  EXPECT_EQ(script(), "t = {}\nt.x = 1");
}

TEST_F(Files, UnreadableSettingsAreSetAsideAndReported) {
  fs::create_directories(folder / "config");
  for (const char* settings : {"{\"version\": 1, \"the", "{\"version\": 2}"}) {
    test::writeFile(folder / "config/settings.json", settings);
    launch();
    EXPECT_THAT(bench->notices().current().value().message, HasSubstr("settings.json.unread"));
    EXPECT_EQ(test::readFile(folder / "config/settings.json.unread"), settings);
  }
}

TEST_F(Files, AnOutsideEditIsReloadedButNeverOverOurOwn) {
  launchOn("t = {}");
  editOutside("t = {1}");
  EXPECT_EQ(bench->run()->script, "t = {1}");
  append(" -- mine");
  editOutside("t = {2}");
  EXPECT_EQ(script(), "t = {1} -- mine");
  bench->notices().current().value().offer.value().action();
  EXPECT_EQ(script(), "t = {2}");
  control(GLFW_KEY_Z);
  EXPECT_EQ(script(), "t = {1} -- mine");
}

TEST_F(Files, TrustIsGivenInTheFormAndEndsWithTheFile) {
  const fs::path written = folder / "written";
  launchOn(fmt::format("io.open('{}', 'w'):close()", written.string()));
  EXPECT_FALSE(outcome().refusals.empty());
  control(GLFW_KEY_COMMA);
  press(GLFW_KEY_UP);
  enter(" ");
  EXPECT_TRUE(fs::remove(written));
  send(Dropped{scriptFile});
  EXPECT_FALSE(outcome().refusals.empty());
  EXPECT_FALSE(fs::exists(written));
}

TEST_F(Files, TheSeedMustBeANumber) {
  launch();
  control(GLFW_KEY_COMMA);
  enter("-1");
  EXPECT_THAT(std::get<Form>(bench->overlay()).error, HasSubstr("0 to 4294967295"));
  control(GLFW_KEY_A);
  enter("77");
  EXPECT_EQ(bench->run()->trace->info.seed, 77);
}

TEST_F(Files, EscapeStopsAnEndlessScript) {
  launchOn("");
  bench->script().editor.setText("local t = {} while true do end");
  InputQueue keys{KeyPress{GLFW_KEY_F5}, KeyPress{GLFW_KEY_ESCAPE}};
  Mouse mouse;
  takeInput(*bench, keys, mouse);
  settle();
  EXPECT_EQ(outcome().ending, Ending::Stopped);
}

TEST_F(Files, AnExportedTraceOpensWithoutRunningAndIsNeverSavedOver) {
  launchOn("t = {1, 2, x = 3}");
  const Step last = bench->run()->trace->lastStep();
  chooseExport(9);
  enter("跟踪");
  send(Dropped{folder / "跟踪.json"});
  EXPECT_TRUE(bench->script().isTrace);
  EXPECT_EQ(bench->run()->trace->lastStep(), last);
  control(GLFW_KEY_S);
  EXPECT_EQ(std::get<FileChooser>(bench->overlay()).name.bytes(), "跟踪.lua");
}

TEST_F(Files, AFigureIsExportedAndReplacesAFileOnlyWhenAskedTwice) {
  launchOn("t = {'needle'}");
  test::writeFile(folder / "script.svg", "old");
  press(GLFW_KEY_END);
  chooseExport(2);
  press(GLFW_KEY_ENTER);
  press(GLFW_KEY_ENTER);
  EXPECT_EQ(test::readFile(folder / "script.svg"), "old");
  press(GLFW_KEY_ENTER);
  EXPECT_THAT(test::readFile(folder / "script.svg"), HasSubstr("needle"));
}

TEST_F(Files, ACancelledExportLeavesNoFile) {
  launchOn("local t = {} for i = 1, 20 do t[-i] = i end");
  chooseExport(4);
  press(GLFW_KEY_ENTER);
  confirm(bench->overlay());
  bench->tasks().find(TaskKind::Export)->stop();
  settle();
  EXPECT_THAT(bench->notices().current().value().message, HasSubstr("cancelled"));
  EXPECT_FALSE(fs::exists(folder / "script.gif"));
}

TEST_F(Files, AnExportShowsTheTopicInView) {
  launchOn("local function f() end f()");
  press(GLFW_KEY_5);
  chooseExport(2);
  press(GLFW_KEY_ENTER);
  press(GLFW_KEY_ENTER);
  EXPECT_THAT(test::readFile(folder / "script.svg"), HasSubstr("Main thread"));
}

TEST_F(Files, AMissingVersionSaysHowToAddIt) {
  findRelease = [](LuaVersion version) -> Result<std::string> {
    if (version == LuaVersion::Lua55) return Failure{"how to add it"};
    return installedRelease(version);
  };
  launch();
  control(GLFW_KEY_5);
  EXPECT_EQ(bench->notices().current().value().message, "how to add it");
  EXPECT_EQ(bench->options().version, LuaVersion::Lua54);
}

TEST_F(Files, TheChooserWalksFoldersAndStaysOpenOnAMissingFile) {
  fs::create_directory(folder / "inner");
  test::writeFile(folder / "inner/a.lua", "a = {}");
  launchOn("t = {}");
  control(GLFW_KEY_O);
  enter("absent.lua");
  EXPECT_THAT(std::get<FileChooser>(bench->overlay()).error, HasSubstr("absent.lua"));
  control(GLFW_KEY_A);
  enter("inner");
  for (const int key : {GLFW_KEY_DOWN, GLFW_KEY_DOWN, GLFW_KEY_ENTER}) press(key);
  EXPECT_EQ(script(), "a = {}");
}

TEST_F(Files, EveryEndingIsToldInTheWindowsOwnWords) {
  launchOn("error('mine', 0)");
  EXPECT_EQ(whyItEnded(bench->text(), outcome()), "mine");
  for (const Ending ending :
       {Ending::TimeLimit, Ending::MemoryLimit, Ending::EventLimit, Ending::Stopped}) {
    EXPECT_TRUE(whyItEnded(bench->text(), {ending, "--timeout raises it"}).starts_with("The "));
  }
  EXPECT_TRUE(whyItEnded(bench->text(), {Ending::Crashed, "signal 11"}).ends_with("signal 11"));
}

}  // namespace
}  // namespace moonscope::window
