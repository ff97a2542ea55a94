// Links, lessons of one's own, the copy of the page, and what a screen reader is told.
#include "app/workbench/actions/sharing.h"

#include "app/window/speech.h"
#include "app/workbench/actions/addresses.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/modes.h"
#include "core/platform/paths.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class Sharing : public Desk {
 protected:
  void follow(const std::string& fragment) {
    bench->notices().report(openLink(*bench, {fragment}));
    settle();
  }
  std::string here() { return fragmentOf(linkToHere(*bench)); }
  std::string notice() { return bench->notices().current().value_or(Notice{}).message; }
};

TEST_F(Sharing, ALinkCarriesEveryByte) {
  launch();
  Link link{.script = ""};
  for (int byte = 0; byte < 256; ++byte) *link.script += convert<char>(byte);
  EXPECT_THAT(fragmentOf(link), testing::MatchesRegex("script=[%0-9A-Za-z]+"));
  EXPECT_EQ(parseLink(fragmentOf(link), bench->text())->script, link.script);
}

TEST_F(Sharing, ALinkWrittenByHandMeansWhatItSays) {
  launch();
  follow("utm_source=mail&lua=5.3&script=print(1+7%20%%204,%22a=b%22)");
  EXPECT_EQ(script(), "print(1+7 % 4,\"a=b\")");
  EXPECT_EQ(bench->run()->trace->outputText, "4\ta=b\n");
  EXPECT_EQ(bench->run()->trace->info.version, LuaVersion::Lua53);
}

TEST_F(Sharing, ALinkLeadsToTheSameStepAfterAnotherViewWasRecorded) {
  launchOn("local t = {}\nfor i = 1, 5 do t['k' .. i] = i end\n");
  for (const Topic topic : {Topic::Strings, Topic::Tables}) {
    chooseTopic(*bench, topic);
    settle();
  }
  press('R');
  press('R');
  const std::string link = here();
  const std::string told = spokenNarration(*bench);
  EXPECT_THAT(link, HasSubstr("topic=tables,strings"));
  launch();
  follow(link);
  EXPECT_EQ(spokenNarration(*bench), told);
  EXPECT_EQ(here(), link);
}

TEST_F(Sharing, ALinkHasNoStepOfAScriptThatHasChangedSinceItRan) {
  launch();
  follow("lesson=07-relocation&step=9");
  EXPECT_EQ(here(), "lua=5.4&seed=1&step=9&lang=en&lesson=07-relocation");
  append("--");
  EXPECT_THAT(here(), testing::StartsWith(
                          "lua=5.4&seed=1&lang=en&name=07%2Drelocation%2Elua&script=local"));
}

TEST_F(Sharing, ALinkThatCannotBeFollowedSaysWhyAndChangesNothing) {
  launchOn("t = {}");
  for (const char* field : {"lua=5.6", "seed=-1", "step=x", "topic=tables,heap"}) {
    follow(std::string{field} + "&script=x");
    EXPECT_THAT(notice(), HasSubstr(field));
    EXPECT_EQ(script(), "t = {}");
  }
  follow("step=9999&script=t={}");
  EXPECT_THAT(notice(), HasSubstr("after the end"));
}

TEST_F(Sharing, ALinkHoldsAComparisonOrQuestions) {
  launch();
  for (const std::string link : {"lua=5.1&vs=5.5&seed=1&step=9&lang=en&lesson=07-relocation",
                                 "lua=5.4&seed=1&step=9&lang=en&predict=1&lesson=07-relocation"}) {
    follow(link);
    EXPECT_EQ(here(), link);
    EXPECT_NE(playback().comparison() != nullptr, bench->run()->predictor.has_value());
  }
}

TEST_F(Sharing, AScriptPastTheStatedSizeIsLeftOutOfALink) {
  launchOn(std::string(20'000, ' '));
  EXPECT_TRUE(linkToHere(*bench).script);
  append(" ");
  copyLink(*bench);
  EXPECT_THAT(notice(), HasSubstr("20,000 bytes at most"));
  EXPECT_EQ(clipboard, "");
  follow(here());
  EXPECT_THAT(notice(), HasSubstr("script.lua, which it does not hold"));
}

TEST_F(Sharing, ALessonOpensByItsNotesFromAnywhereWithItsModulesAndItsDraft) {
  for (const std::string extension : {".lua", ".json"}) {
    std::filesystem::copy(assetsFolder() / ("lessons/07-relocation" + extension),
                          folder / ("own" + extension));
  }
  launch(folder / "own.json");
  ASSERT_EQ(bench->lesson(), &bench->lessons().back());
  EXPECT_THAT(bench->run()->guide.route.stops, Not(testing::IsEmpty()));
  EXPECT_FALSE(linkToHere(*bench).lesson);
  ASSERT_TRUE(bench->setLanguage(Language::Chinese));
  EXPECT_THAT(bench->lesson()->title, HasSubstr("节点归谁"));

  test::writeFile(folder / "helper.lua", "print('beside')");
  append("require 'helper'");
  control('Q');
  bench->saveChangedSettings();
  launch();
  ASSERT_NE(bench->lesson(), nullptr);
  EXPECT_THAT(bench->run()->trace->outputText, testing::EndsWith("beside\n"));

  test::writeFile(folder / "own.json", R"({"stops": []})");
  EXPECT_THAT(openFile(*bench, folder / "own.json").failure().message,
              testing::EndsWith(R"(own.json: it has no "title")"));
}

TEST_F(Sharing, ThePageIsSavedWhereItHasBeenBuilt) {
  assets = folder / "share";
  std::filesystem::create_directory_symlink(assetsFolder(), assets);
  launchOn("t = {}");
  savePageForClass(*bench);
  EXPECT_THAT(notice(), HasSubstr("scripts/web"));

  std::filesystem::create_directory(folder / "share-web");
  test::writeFile(folder / "share-web/moonscope.html", "<p>the page");
  savePageForClass(*bench);
  press(GLFW_KEY_ENTER);
  EXPECT_EQ(test::readFile(folder / "moonscope.html"), "<p>the page");
}

TEST_F(Sharing, AScreenReaderHearsAQuestionAndNotItsAnswer) {
  launchOn("t = {a = 1}\nt.b = 2\nerror('the end')");
  EXPECT_THAT(spokenStatus(*bench), HasSubstr("the end"));
  press('Q');
  for (int tried = 0; tried < 50 && !bench->run()->asking(); ++tried) press(GLFW_KEY_RIGHT);
  const Question question = bench->run()->predictor->question();
  EXPECT_THAT(spokenNarration(*bench), HasSubstr(withoutMarks(question.prompt)));
  EXPECT_THAT(spokenNarration(*bench), Not(HasSubstr(withoutMarks(question.why))));
  EXPECT_EQ(spokenStatus(*bench), "");
  press(GLFW_KEY_PAGE_DOWN);
  EXPECT_THAT(spokenNarration(*bench), HasSubstr(withoutMarks(question.why)));
}

}  // namespace
}  // namespace moonscope::window
