// The program itself, on an X server of its own, driven by real key presses.
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class ChildProcess {
 public:
  explicit ChildProcess(const std::string& command) {
    std::array<std::string, 3> words{"/bin/sh", "-c", "exec " + command};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data()};
    if (posix_spawn(&id_, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) {
      throw std::runtime_error("cannot start " + command);
    }
  }
  ~ChildProcess() {
    if (id_ == 0) return;
    kill(id_, SIGTERM);
    wait();
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  int wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return status;
  }

 private:
  pid_t id_ = 0;
};

bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 1000; ++tries) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  return false;
}

class RealWindow : public testing::Test {
 protected:
  void SetUp() override { startServer("1024x768"); }

  void startServer(std::string_view size) {
    program.reset();
    server.reset();
    const std::filesystem::path number = folder / "display";
    test::writeFile(number, "");
    server.emplace(
        fmt::format("Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 {}x24 >'{}' 2>/dev/null",
                    size, number.string()));
    ASSERT_TRUE(eventually([&] { return test::readFile(number).ends_with('\n'); })) << "no Xvfb";
    environment = fmt::format(
        "env -u XMODIFIERS DISPLAY=:{0} LC_ALL=C.UTF-8 XDG_CONFIG_HOME='{1}' XDG_STATE_HOME='{1}' ",
        std::stoi(test::readFile(number)), folder.path().string());
  }

  void start(std::string_view script, std::string_view options = "") {
    test::writeFile(scriptFile, script);
    program.emplace(fmt::format("{}'{}' {} '{}'", environment, MOONSCOPE_PROGRAM, options,
                                scriptFile.string()));
    awaitTitle("— Lua 5.");
  }
  std::string xdotool(const std::string& words) {
    return test::shell(environment + "xdotool " + words).output;
  }
  void awaitTitle(const std::string& part) {
    std::string title;
    const bool shown = eventually([&] {
      title = xdotool("search --class moonscope getwindowname");
      return title.find(part) != title.npos;
    });
    if (!shown)
      throw std::runtime_error(fmt::format("the title is \"{}\", without \"{}\"", title, part));
  }
  void expectAfter(const std::string& keys, const std::string& part) {
    // GLFW takes two presses of a key within one millisecond for an echo of one.
    xdotool("key --delay 4 " + keys);
    EXPECT_NO_THROW(awaitTitle(part)) << keys;
  }
  void runOnServer(const std::string& command) {
    ASSERT_EQ(test::shell(environment + command).status, 0) << command;
  }
  // X, Y, WIDTH or HEIGHT of the window that xdotool's search finds, or -1.
  int geometry(const std::string& search, const std::string& part) {
    const std::string lines =
        xdotool("search --onlyvisible " + search + " getwindowgeometry --shell");
    const std::size_t at = lines.find("\n" + part + "=");
    return at == lines.npos ? -1 : std::stoi(lines.substr(at + part.size() + 2));
  }
  void expectSetting(const std::string& part) {
    const std::filesystem::path file = folder / "moonscope/settings.json";
    EXPECT_TRUE(eventually([&] {
      return exists(file) && test::readFile(file).find(part) != std::string::npos;
    })) << part;
  }
  // From 0 for black to 1 for white.
  double brightness() {
    return std::stod(
        test::shell(environment + "import -window root -format '%[fx:mean]' info:").output);
  }

  test::TemporaryFolder folder;
  std::filesystem::path scriptFile = folder / "script.lua";
  std::string environment;
  std::optional<ChildProcess> server;
  std::optional<ChildProcess> inputMethod;
  std::optional<ChildProcess> program;
};

TEST_F(RealWindow, StepsEditsRunsAndSaves) {
  const std::string script = "local t = {}\nfor i = 1, 20 do t[i] = i end\n";
  const SharedTrace trace = test::run(script);
  start(script);
  awaitTitle("script.lua — step 1 of");
  expectAfter("--repeat 30 Right", "step 31 of");
  expectAfter("Left Left", "step 29 of");
  expectAfter("End", fmt::format("step {0} of {0}", trace->lastStep().number + 1));
  expectAfter("Home r",
              fmt::format("step {} of", trace->marks[ordinal(Mark::Rehash)].at(0).number));
  expectAfter("ctrl+e ctrl+End t period x equal 1", "script.lua*");
  expectAfter("F5 ctrl+s", fmt::format("script.lua — step 1 of {}",
                                       test::run(script + "t.x=1")->lastStep().number + 1));
  EXPECT_EQ(test::readFile(scriptFile), script + "t.x=1");
  expectAfter("ctrl+3", "Lua 5.3");
  xdotool("key ctrl+q");
  EXPECT_EQ(program->wait(), 0);
}

TEST_F(RealWindow, ConsoleComparePredictAndPresentation) {
  const std::string script = "local t = {1, 2, nil, 4}\n";
  start(script);
  const std::uint32_t steps = test::run(script + "t[3] = 3")->lastStep().number;
  xdotool("key ctrl+l type --delay 4 't[3] = 3'");
  expectAfter("Return", fmt::format("step {0} of {0}", steps + 1));
  expectAfter("Escape ctrl+k Down Return", "Lua 5.4 — Lua 5.1");
  expectAfter("q ctrl+l numbersign t Return End", "Your prediction");
  expectAfter("4 Return", "1 of 1 right");

  expectAfter("q p Home Next", "step 2 of");
  awaitTitle("presenting");
  EXPECT_LT(brightness(), 0.3);
  expectAfter("t Prior", "step 1 of");
  EXPECT_THAT(brightness(), testing::AllOf(testing::Gt(0.8), testing::Lt(0.995)));
  expectAfter("Escape", "Lua 5.4 — Moonscope");
}

TEST_F(RealWindow, SpeaksChineseAndKeepsEditsWhenKilled) {
  start("local t = {}\n", "--lang zh");
  awaitTitle("第 1 步");
  expectAfter("ctrl+e minus minus", "script.lua*");
  expectSetting(R"("unsaved_document": "/)");
  program.emplace(fmt::format("{}'{}'", environment, MOONSCOPE_PROGRAM));
  awaitTitle("script.lua* — step 1 of 1");
}

// Numbers are key codes, which name a place on the keyboard: 24 is where a US keyboard has Q.
TEST_F(RealWindow, ShortcutsFollowTheLayout) {
  start("local t = {}\nt[1] = 1\n");
  runOnServer("setxkbmap us -variant dvorak");
  expectAfter("ctrl+24 27", "presenting");  // Ctrl+' and P
  expectAfter("27", "Lua 5.4 — Moonscope");

  runOnServer("setxkbmap de");
  xdotool("key --delay 4 35 35 35 108+18 108+18 108+17 34 ctrl+35");  // + + + ] ] [ ü Ctrl++
  expectSetting(R"("text_size": 1.1)");
  expectSetting(R"("speed": 2.0)");

  runOnServer("setxkbmap fr");
  expectAfter("ctrl+11", "Lua 5.2");
  expectAfter("ctrl+shift+12", "Lua 5.3");
  expectAfter("shift+12", "Strings");
  expectAfter("shift+10", "Lua 5.3 — Moonscope");

  runOnServer("setxkbmap ru");
  expectAfter("33", "presenting");
  expectAfter("33 ctrl+26 ctrl+End 24", "script.lua*");
  expectAfter("ctrl+39", "script.lua —");
  EXPECT_THAT(test::readFile(scriptFile), testing::EndsWith("\nй"));

  runOnServer("setxkbmap de");
  expectAfter("21 26 34 21", "script.lua*");  // the dead key ´, E, Ü, and ´ left waiting
  expectAfter("ctrl+39", "script.lua —");
  EXPECT_THAT(test::readFile(scriptFile), testing::EndsWith("\nйéü"));
}

TEST_F(RealWindow, TakesChineseFromAnInputMethod) {
  create_directory(folder / "fcitx5");
  test::writeFile(folder / "fcitx5/profile",
                  "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=pinyin\n"
                  "[Groups/0/Items/0]\nName=pinyin\n[GroupOrder]\n0=Default\n");
  environment +=
      fmt::format("XMODIFIERS=@im=fcitx HOME='{0}' XDG_DATA_HOME='{0}' ", folder.path().string());
  inputMethod.emplace(environment +
                      "fcitx5 --disable all "
                      "--enable xcb,xim,classicui,keyboard,pinyin,punctuation 2>/dev/null");
  ASSERT_TRUE(eventually([&] {
    return test::shell(environment + "xprop -root XIM_SERVERS").output.ends_with("fcitx\n");
  }));
  // While it starts, fcitx can leave a client's greeting unread until the next X event wakes it.
  const ChildProcess waker{environment +
                           "sh -c 'while xprop -root -f WAKE 8s -set WAKE 1; do "
                           "sleep 0.2; done'"};
  start("local t = {}\n-- kept");
  expectAfter("ctrl+e ctrl+End Return", "script.lua*");
  // Backspace and Space belong to the input method while it composes.
  expectAfter("n i h a o x BackSpace space ctrl+s", "script.lua —");
  EXPECT_THAT(test::readFile(scriptFile), testing::EndsWith("-- kept\n你好"));

  const auto box = [&](const std::string& part) { return geometry("--name 'Fcitx5 Input'", part); };
  xdotool("key n");
  EXPECT_TRUE(eventually([&] {
    return box("X") > 50 && box("X") < 120 && box("Y") > 100 && box("Y") < 170;
  })) << "under line 3";
  xdotool("key --delay 4 Escape ctrl+l n");
  EXPECT_TRUE(eventually([&] { return box("X") < 50 && box("Y") > 300; })) << "under the console";
  expectAfter("Escape Escape F11", "presenting");
  expectAfter("p", "Lua 5.4 — Moonscope");  // outside a text, letters are shortcuts
}

TEST_F(RealWindow, OpensAtASizeThatFitsTheScreen) {
  struct Screen {
    std::string_view size;
    std::string_view resources;
    int width;
    int height;
  };
  for (const Screen& screen :
       {Screen{"1366x768", "", 1366, 728}, Screen{"3840x2160", "", 3200, 1800},
        Screen{"3840x2160", "Xft.dpi: 144", 2400, 1350}}) {
    startServer(screen.size);
    runOnServer(fmt::format("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER '{}'",
                            screen.resources));
    start("local t = {}\n");
    EXPECT_EQ(geometry("--class moonscope", "WIDTH"), screen.width);
    EXPECT_EQ(geometry("--class moonscope", "HEIGHT"), screen.height);
  }
}

TEST(NoDisplay, NamesTheCommandsThatNeedNone) {
  const test::CommandResult result =
      test::shell(fmt::format("env -u DISPLAY -u WAYLAND_DISPLAY '{}' 2>&1", MOONSCOPE_PROGRAM));
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.output, HasSubstr("trace, layout, explain"));
}

}  // namespace
}  // namespace moonscope::window
