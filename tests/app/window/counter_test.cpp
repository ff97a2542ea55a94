// The steps as a person counts them, up to the one that says how the run ended.
#include "app/window/speech.h"
#include "app/workbench/actions/sharing.h"
#include "app/workbench/wording.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

using Counter = Desk;

constexpr std::string_view withLibraries =
    "local t = {}\nfor i = 1, 3 do\n  t[i] = math.abs(i) .. ''\n  print(i)\nend\n"
    "collectgarbage()\nprint('last')";

TEST_F(Counter, RunsFromOneToItsLastWithoutGapsInEveryView) {
  launchOn(withLibraries);
  for (const LibraryTables library : {LibraryTables::Hidden, LibraryTables::Shown}) {
    bench->showLibrary(library);
    for (int digit = '1'; digit <= '6'; ++digit) {
      press(digit);
      press(GLFW_KEY_HOME);
      const std::uint32_t length = playback().length();
      for (std::uint32_t expected = 1; expected <= length; ++expected) {
        ASSERT_EQ(playback().position(), expected) << convert<char>(digit);
        ASSERT_EQ(playback().atEnd(), expected == length);
        press(GLFW_KEY_RIGHT);
      }
      EXPECT_EQ(playback().position(), length);
    }
  }
}

TEST_F(Counter, AgreesWithCountingAcrossChunks) {
  launchOn("local t = {} for i = 1, 9000 do t[-i] = math.abs(i) end");
  const EventReader& events = playback().lead().events();
  std::uint32_t count = 0;
  for (Step step{1}; step <= events.trace().lastStep(); step = step.next()) {
    const bool shown = events.shows({}, step);
    count += shown ? 1 : 0;
    if (step.number % 997 != 0 && (step.number + 1) % 8192 > 2) continue;
    ASSERT_EQ(events.countShown({}, step), count) << step.number;
    ASSERT_EQ(events.nthShown({}, count), shown ? step : events.previousShown({}, step));
  }
  EXPECT_EQ(playback().length(), count + 1);
  EXPECT_GT(events.trace().events.chunkCount(), 3);
}

TEST_F(Counter, ItAndTheCommandsNumberAreTheSameAfterOtherTabs) {
  launchOn(withLibraries);
  playback().seekPosition(7);
  const auto options = [&] { return stepOptions(*bench->run(), bench->script()); };
  const std::string count = stepCount(bench->text(), *bench->run());
  const Step step = playback().step();
  EXPECT_EQ(options(), fmt::format("--step {}", step.number));
  for (const int digit : {GLFW_KEY_4, GLFW_KEY_5}) press(digit);
  EXPECT_EQ(options(), fmt::format("--topic stack --step {}", playback().step().number));
  press('1');
  ASSERT_GT(playback().step(), step);
  EXPECT_EQ(stepCount(bench->text(), *bench->run()), count);
  EXPECT_EQ(options(), fmt::format("--step {}", step.number));
}

TEST_F(Counter, ALineOfOutputGrowsAsItIsWritten) {
  launchOn("local a = {} io.write('one ')\nlocal b = {} io.write('two')");
  press(GLFW_KEY_RIGHT);
  EXPECT_EQ(shownOutput(), "one \n");
  press(GLFW_KEY_RIGHT);
  EXPECT_EQ(shownOutput(), "one two\n");
}

TEST_F(Counter, TheTimelineOfARunWithoutStepsCanBePointedAt) {
  launchOn("print(1)");
  click({pixels.x / 2, pixels.y - 58});
  EXPECT_EQ(playback().positionOf(Step{1}), 0);
  EXPECT_EQ(playback().position(), 1);
}

TEST_F(Counter, AnExitIsNamedWithItsLine) {
  for (const auto& [exit, told] : {std::pair{"os.exit()", "exited during line 2"},
                                   {"os.exit(0, true)", "exited during line 2"},
                                   {"coroutine.wrap(os.exit)()", "exited during line 2"},
                                   {"os.exit(3)", "line 2\nIts status is 3"}}) {
    launchOn(fmt::format("local t = {{1}}\n{}\nt[2] = 2", exit));
    press(GLFW_KEY_END);
    EXPECT_THAT(spokenNarration(*bench), HasSubstr(told));
    EXPECT_EQ(bench->run()->litLine(), SourceLine(mainSource, 2));
  }
}

TEST_F(Counter, TheLastStepSaysHowTheRunEnded) {
  launchOn("local t = {1}\nprint('before')\nerror('on purpose')");
  press(GLFW_KEY_END);
  EXPECT_THAT(spokenNarration(*bench), HasSubstr("error from line 3\nscript.lua:3: on purpose"));
  EXPECT_EQ(bench->run()->litLine(), SourceLine(mainSource, 3));
  EXPECT_EQ(shownOutput(), "before\n");
  EXPECT_TRUE(linkToHere(*bench).ended);
  press(GLFW_KEY_LEFT);
  EXPECT_EQ(bench->run()->litLine(), SourceLine(mainSource, 1));
  EXPECT_EQ(shownOutput(), "");

  launchOn("print('no tables')");
  EXPECT_THAT(spokenNarration(*bench), HasSubstr("step 1 of 1\nThe script has finished"));
  EXPECT_EQ(shownOutput(), "no tables\n");
  launchOn("local t = {}");
  press(GLFW_KEY_SPACE);
  playToRest();
  EXPECT_THAT(spokenNarration(*bench), HasSubstr("printed nothing"));

  test::writeFile(scriptFile, "local t = {} while true do t[1] = 1 end");
  RunOptions options;
  options.limits.events = 1000;
  launch(scriptFile, options);
  press(GLFW_KEY_END);
  EXPECT_THAT(spokenNarration(*bench), HasSubstr("the limit of 1000 events"));
}

}  // namespace
}  // namespace moonscope::window
