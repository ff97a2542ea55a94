// No text is lost: not the user's edits, and not what another program or window wrote.
#include <set>
#include <utility>

#include "app/workbench/actions/command_menus.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/lifecycle.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

class UnsavedWork : public Desk {
 protected:
  void appendToDraft(std::string_view text) {
    append(text);
    tidy(*bench);
  }
  // The window so far stays open.
  void launchAnother(const std::optional<fs::path>& file = {}) {
    others.push_back(std::exchange(bench, nullptr));
    launch(file);
  }
  std::string question() {
    drawFrame();
    const auto* menu = std::get_if<Menu>(&bench->overlay());
    return menu != nullptr ? menu->question : "";
  }
  void choose(std::string_view key) { chooseLabel(bench->text()[key]); }
  void chooseLabel(const std::string& label) {
    for (const MenuItem& item : std::vector{std::get<Menu>(bench->overlay()).items}) {
      press(GLFW_KEY_DOWN);
      if (item.label == label) return press(GLFW_KEY_ENTER);
    }
    FAIL() << "nothing is called " << label;
  }
  void leaveOutdatedDraft() {
    launchOn("t = {}");
    appendToDraft(" -- mine");
    bench.reset();
    test::writeFile(scriptFile, "t = {} -- theirs");
    launch(scriptFile);
  }
  void writeFirstVersionDraft(std::string_view name, std::string_view text) {
    test::writeFile(folder / "state/drafts-1" / name, text);
  }

  std::vector<std::shared_ptr<Workbench>> others;
};

TEST_F(UnsavedWork, AnOutdatedDraftAndItsFileAreBothKeptUntilTheUserChooses) {
  leaveOutdatedDraft();
  EXPECT_THAT(bench->notices().current().value().message, HasSubstr("the file has changed"));
  appendToDraft("!");
  control(GLFW_KEY_S);
  press(GLFW_KEY_ENTER);
  EXPECT_THAT(question(), HasSubstr("has changed"));
  press(GLFW_KEY_ESCAPE);
  control(GLFW_KEY_Q);
  launch(scriptFile);
  EXPECT_EQ(script(), "t = {} -- mine!");
  control(GLFW_KEY_S);
  EXPECT_EQ(test::readFile(scriptFile), "t = {} -- theirs");
  choose("window.replace_file");
  EXPECT_EQ(test::readFile(scriptFile), "t = {} -- mine!");
  EXPECT_TRUE(fs::is_empty(folder / "state/drafts-2"));
}

TEST_F(UnsavedWork, TheUserCanKeepBothTextsOrTheFiles) {
  leaveOutdatedDraft();
  ASSERT_TRUE(bench->setLanguage(Language::Chinese));
  control(GLFW_KEY_S);
  EXPECT_THAT(question(), HasSubstr("这个文件变了"));
  choose("window.save_elsewhere");
  enter("mine");
  EXPECT_EQ(test::readFile(folder / "mine.lua"), "t = {} -- mine");
  EXPECT_EQ(test::readFile(scriptFile), "t = {} -- theirs");

  leaveOutdatedDraft();
  control(GLFW_KEY_S);
  choose("window.take_file");
  EXPECT_EQ(script(), "t = {} -- theirs");
}

TEST_F(UnsavedWork, SavingReadsTheFileItselfAndAgainAfterAsking) {
  launchOn("t = {}");
  appendToDraft(" -- mine");
  test::writeFile(scriptFile, "t = {1}");
  fs::last_write_time(scriptFile, bench->script().fileTime);
  control(GLFW_KEY_S);
  test::writeFile(scriptFile, "t = {2}");
  choose("window.replace_file");
  EXPECT_EQ(test::readFile(scriptFile), "t = {2}");
  choose("window.replace_file");
  EXPECT_EQ(test::readFile(scriptFile), "t = {} -- mine");
}

TEST_F(UnsavedWork, ADeletedFileIsWrittenAgainOnlyWhenAsked) {
  launchOn("t = {}");
  appendToDraft(" -- mine");
  fs::remove(scriptFile);
  control(GLFW_KEY_S);
  EXPECT_THAT(question(), HasSubstr("deleted"));
  EXPECT_FALSE(fs::exists(scriptFile));
  choose("window.write_again");
  EXPECT_EQ(test::readFile(scriptFile), "t = {} -- mine");
}

TEST_F(UnsavedWork, ADraftOfAnUnchangedFileIsSavedWithoutAQuestion) {
  scriptFile = folder / "an \"odd\"\n\xB1name.lua";
  launchOn("t = {}");
  appendToDraft(" -- mine");
  launch(scriptFile);
  control(GLFW_KEY_S);
  EXPECT_EQ(test::readFile(scriptFile), "t = {} -- mine");
}

TEST_F(UnsavedWork, ACleanWindowNeitherTakesNorDeletesAnothersDraft) {
  launchOn("t = {}");
  appendToDraft(" -- first");
  launchAnother(scriptFile);
  EXPECT_EQ(script(), "t = {}");
  tidy(*bench);
  control(GLFW_KEY_S);
  control(GLFW_KEY_Q);
  others.clear();
  launch(scriptFile);
  EXPECT_EQ(script(), "t = {} -- first");
}

TEST_F(UnsavedWork, EveryWindowsDraftCanBeGotBack) {
  test::writeFile(scriptFile, "");
  for (const std::string_view text : {"a = 1", "a = 2"}) {
    launchAnother(scriptFile);
    appendToDraft(text);
    launchAnother(scriptFile);
    control(GLFW_KEY_N);
    appendToDraft(fmt::format("new_{}", text));
  }
  others.clear();
  launch(scriptFile);
  std::set<std::string> texts{script()};
  for (const Orphan& orphan : orphanedDrafts(*bench)) {
    openDraft(*bench, orphan);
    texts.insert(script());
  }
  EXPECT_THAT(texts, testing::ElementsAre("a = 1", "a = 2", "new_a = 1", "new_a = 2"));
  EXPECT_EQ(orphanedDrafts(*bench).size(), 3);
}

TEST_F(UnsavedWork, WhatWouldDropEditsThatHaveNoDraftAsksFirst) {
  test::writeFile(folder / "state", "not a folder");
  launchOn("t = {}");
  appendToDraft(" -- mine");
  for (const Input& leaving :
       {Input{KeyPress{GLFW_KEY_Q, GLFW_MOD_CONTROL}},
        Input{KeyPress{GLFW_KEY_N, GLFW_MOD_CONTROL}}, Input{Dropped{scriptFile}}}) {
    send(leaving);
    EXPECT_THAT(question(), HasSubstr("could not be written"));
    choose("window.cancel");
    EXPECT_EQ(script(), "t = {} -- mine");
    EXPECT_FALSE(bench->closing());
  }
  control(GLFW_KEY_Q);
  choose("window.leave_anyway");
  EXPECT_TRUE(bench->closing());
}

// The names and contents are as the first release wrote them.
TEST_F(UnsavedWork, DraftsOfTheFirstVersionComeBack) {
  writeFirstVersionDraft("untitled-9864ba9b35c0d21d.lua", "u = {1}");
  writeFirstVersionDraft("lesson-01-two-parts-53c9cfbf51106b2b.lua", "-- mine");
  writeFirstVersionDraft("a-2bdeb41123779bb2.lua", "t = {}\nt.old = 1");
  test::writeFile(folder / "config/settings.json",
                  R"({"unsaved_document": "lesson-01-two-parts", "version": 1})");
  launch();
  EXPECT_NE(bench->lesson(), nullptr);
  EXPECT_EQ(script(), "-- mine");
  control(GLFW_KEY_N);
  EXPECT_EQ(script(), "u = {1}");
  openFileMenu(*bench, {});
  chooseLabel("Draft of a.lua");
  EXPECT_EQ(script(), "t = {}\nt.old = 1");
  EXPECT_EQ(orphanedDrafts(*bench).size(), 2);
}

TEST_F(UnsavedWork, AFirstVersionDraftNeverReplacesItsFileUnasked) {
  writeFirstVersionDraft(
      fmt::format("script-{:016x}.lua", std::hash<std::string>{}(scriptFile.string())), "old = 1");
  launchOn("newer = 2");
  appendToDraft("0");
  EXPECT_TRUE(fs::is_empty(folder / "state/drafts-1"));
  launch(scriptFile);
  EXPECT_EQ(script(), "old = 10");
  control(GLFW_KEY_S);
  EXPECT_THAT(question(), HasSubstr("earlier Moonscope"));
  EXPECT_EQ(test::readFile(scriptFile), "newer = 2");
}

}  // namespace
}  // namespace moonscope::window
