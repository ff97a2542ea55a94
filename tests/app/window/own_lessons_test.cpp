// Writing, keeping and passing on lessons, and homework, all from the window.
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/wording.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

class OwnLessons : public Desk {
 protected:
  void chooseIn(int key, int modifiers, std::string_view label) {
    press(key, modifiers);
    Menu& menu = std::get<Menu>(bench->overlay());
    const auto item = std::ranges::find_if(menu.items, [&](const MenuItem& each) {
      return each.label.find(label) != std::string::npos;
    });
    ASSERT_TRUE(item != menu.items.end() && item->action) << label;
    menu.highlighted = item - menu.items.begin();
    press(GLFW_KEY_ENTER);
  }
  void teach(std::string_view label) { chooseIn(GLFW_KEY_F4, 0, label); }

  void fillIn(const std::vector<std::string>& fields) {
    for (const std::string& words : fields) {
      control(GLFW_KEY_A);
      if (!words.empty()) type(words);
      drawFrame();
      press(GLFW_KEY_TAB);
    }
    press(GLFW_KEY_ENTER);
  }

  void copyLesson8() {
    for (const std::string extension : {".lua", ".json"})
      test::writeFile(folder / ("a" + extension),
                      test::readFile(assets / ("lessons/08-rehash" + extension)));
  }

  void replaceInScript(const std::string& from, const std::string& to) {
    std::string edited = script();
    bench->script().editor.buffer.replaceAll(edited.replace(edited.find(from), from.size(), to));
    press(GLFW_KEY_F5);
  }

  const Route& route() { return bench->run()->guide.route; }
  std::string note() {
    return withoutMarks(lessonNote(bench->text(), *bench->lesson(), *bench->run()).body);
  }
  std::string notice() { return bench->notices().current().value_or(Notice{}).message; }

  std::filesystem::path personal = folder / "config/lessons";
};

TEST_F(OwnLessons, OneIsWrittenWithoutJsonKeptAndPassedOn) {
  launchOn("local t = {}\nt.x = 1\nt.y = 2");
  teach("New lesson");
  fillIn({"Fields / one by one", "How often does `t` rehash?", "Twice."});
  press(GLFW_KEY_R);
  const Step stop = playback().step();
  press(GLFW_KEY_A);
  fillIn({"No room for `\"x\"`."});
  EXPECT_FALSE(bench->script().edited());

  launch();
  chooseIn(GLFW_KEY_F2, 0, "Fields / one by one");
  EXPECT_EQ(note(), "How often does t rehash?");
  teach("Save it as one file");
  fillIn({});
  ASSERT_TRUE(std::holds_alternative<FileChooser>(bench->overlay()));  // it would replace itself
  control(GLFW_KEY_A);
  type((folder / "passed.json").string());
  press(GLFW_KEY_ENTER);
  std::filesystem::remove_all(personal);
  std::filesystem::remove(scriptFile);

  launch(folder / "passed.json");
  EXPECT_EQ(notice(), "");
  press(GLFW_KEY_N);
  EXPECT_EQ(playback().step(), stop);
  EXPECT_EQ(note(), "No room for \"x\".");
  press(GLFW_KEY_N);
  EXPECT_EQ(note(), "Twice.");
}

TEST_F(OwnLessons, EitherFileOpensOneAndSavingKeepsWhatWasNotChanged) {
  copyLesson8();
  launch(folder / "a.lua");
  ASSERT_EQ(route().stops.size(), 6);
  replaceInScript("local", "-- Sizes\nlocal");
  control(GLFW_KEY_S);
  EXPECT_THAT(test::readFile(folder / "a.lua"), testing::StartsWith("-- Sizes"));
  launch(folder / "a.json");
  EXPECT_EQ(notice(), "");
  EXPECT_EQ(route().stops.size(), 6);
  EXPECT_TRUE(bench->lesson()->hasClaims);
  EXPECT_THAT(bench->lesson()->notes, HasSubstr("重哈希"));
}

TEST_F(OwnLessons, ChangingABundledOneMakesACopy) {
  launch(assets / "lessons/08-rehash.lua");
  const std::string bundled = bench->lesson()->notes;
  press(GLFW_KEY_N);
  press(GLFW_KEY_A);
  fillIn({"My own words."});
  EXPECT_EQ(note(), "My own words.");
  EXPECT_EQ(route().stops.size(), 6);
  EXPECT_EQ(bench->lesson()->file.parent_path(), personal);
  EXPECT_EQ(test::readFile(assets / "lessons/08-rehash.json"), bundled);
}

TEST_F(OwnLessons, AnotherProgramsChangesAreFollowedAndNeverWrittenOver) {
  copyLesson8();
  launch(folder / "a.json");
  test::shell("cd " + folder.path().string() +
              " && sed -i s/census/cencus/ a.json && touch -d tomorrow a.json");
  tidy(*bench);
  EXPECT_THAT(notice(), HasSubstr("stop 3"));
  teach("Check it");
  drawFrame();
  EXPECT_THAT(std::get<Report>(bench->overlay()).paragraphs.front(), HasSubstr("cencus"));
  press(GLFW_KEY_ESCAPE);

  press(GLFW_KEY_N);
  press(GLFW_KEY_A);
  const std::string theirs = test::readFile(assets / "lessons/08-rehash.json");
  test::writeFile(folder / "a.json", theirs);
  tidy(*bench);
  fillIn({"Mine."});
  EXPECT_EQ(test::readFile(folder / "a.json"), theirs);
  EXPECT_THAT(test::readFile(bench->lesson()->file), HasSubstr("Mine."));
}

TEST_F(OwnLessons, StopsThatASavedEditPutsInDoubtWaitForTheirScriptOrTheirAuthor) {
  copyLesson8();
  launch(folder / "a.json");
  const auto doubtful = [&] {
    return std::ranges::count(route().stops, true, &GuidedStop::isDoubtful);
  };
  const std::string original = script();
  replaceInScript("t[0] = \"zero\"", "");
  control(GLFW_KEY_S);
  teach("Check it");
  EXPECT_THAT(std::get<Report>(bench->overlay()).paragraphs,
              testing::Contains(HasSubstr("its line has been deleted")));
  press(GLFW_KEY_ESCAPE);
  replaceInScript(script(), original);
  control(GLFW_KEY_S);
  EXPECT_EQ(route().stops.size(), 6);
  EXPECT_EQ(doubtful(), 0);

  replaceInScript("t[6]", "t[7]");
  control(GLFW_KEY_S);
  EXPECT_THAT(notice(), HasSubstr("the script has changed since its note was written"));
  const auto waiting = doubtful();
  bench->run()->playback.seek(
      std::ranges::find(route().stops, true, &GuidedStop::isDoubtful)->step);
  EXPECT_THAT(lessonNote(bench->text(), *bench->lesson(), *bench->run()).heading,
              HasSubstr("before the edit"));
  press(GLFW_KEY_A);
  fillIn({"`7` has no slot."});
  EXPECT_EQ(doubtful(), waiting - 1);
}

TEST_F(OwnLessons, AnEditSavedWithoutARunIsJudgedByOne) {
  launchOn("local t = {a=1, b=2}\nt.c = 3");
  teach("New lesson");
  fillIn({"Growth", "Q", "A"});
  press(GLFW_KEY_R);
  press(GLFW_KEY_A);
  fillIn({"It will have four nodes."});
  const auto isUnconfirmedAfterSaving = [&](const std::string& edited) {
    bench->script().editor.buffer.replaceAll(edited);
    control(GLFW_KEY_S);
    EXPECT_EQ(bench->lesson()->script, edited);
    return bench->lesson()->stops.front().isUnconfirmed;
  };
  EXPECT_FALSE(isUnconfirmedAfterSaving("-- Mine\nlocal t = {a=1, b=2}\nt.c = 3"));
  EXPECT_TRUE(isUnconfirmedAfterSaving("-- Mine\nlocal t = {a=1, b=2, x=0, y=0}\nt.c = 3"));
}

TEST_F(OwnLessons, OneWhoseStopExpectsSomethingElseIsNotExported) {
  copyLesson8();
  test::shell("cd " + folder.path().string() + " && sed -i 's/t.6./t[9]/' a.lua");
  launch(folder / "a.json");
  chooseIn(GLFW_KEY_E, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT, "lesson as slides");
  fillIn({});
  press(GLFW_KEY_ENTER);
  EXPECT_THAT(notice(), HasSubstr("does not hold in this run"));
  EXPECT_FALSE(exists(folder / "a.pdf"));
}

TEST_F(OwnLessons, OneEscDoesNotDiscardATypedNote) {
  launch(assets / "lessons/08-rehash.json");
  press(GLFW_KEY_N);
  press(GLFW_KEY_A);
  type("words");
  press(GLFW_KEY_ESCAPE);
  EXPECT_THAT(std::get<Form>(bench->overlay()).error, HasSubstr("Esc again"));
  press(GLFW_KEY_ESCAPE);
  EXPECT_FALSE(std::holds_alternative<Form>(bench->overlay()));
}

TEST_F(OwnLessons, OneThatRequiresAModuleIsSavedBesideIt) {
  test::writeFile(folder / "m.lua", "return {1}");
  launchOn("local t = require 'm'");
  teach("New lesson");
  fillIn({"Modules", "Q", "A"});
  launch(folder / "Modules.json");
  ASSERT_NE(bench->lesson(), nullptr);
  EXPECT_EQ(bench->run()->trace->outcome.ending, Ending::Finished);
}

TEST_F(OwnLessons, AStrayCommaCostsOnlyItsOwnLesson) {
  test::writeFile(personal / "bad.json", "{\n\"stops\": [],,\n}");
  launch();
  EXPECT_GE(bench->lessons().size(), 33);
  bench->notices().dismiss();
  chooseIn(GLFW_KEY_F2, 0, "bad.json");
  EXPECT_THAT(notice(), HasSubstr("bad.json:2: syntax error: there is a comma too many"));
}

TEST_F(OwnLessons, ARehearsalsEditsAreNamedAndOneCommandRestoresTheLesson) {
  launch(assets / "lessons/08-rehash.json");
  replaceInScript("t[6]", "t[9]");
  tidy(*bench);
  launch();
  EXPECT_EQ(editedLessonRemark(bench->text(), *bench->run()), "Edited: 3 stops are left out");
  EXPECT_THAT(note(), HasSubstr("Change it, and run again"));
  press(GLFW_KEY_P);
  const int edited = drawFrame();
  teach("Restore the lesson");
  EXPECT_NE(drawFrame(), edited);
  EXPECT_EQ(script(), bench->lesson()->script);
  EXPECT_EQ(bench->run()->page(), Guide::Page::Question);
  EXPECT_EQ(route().stops.size(), 6);
}

TEST_F(OwnLessons, TheExportDialogsHaveTheCommandsOptions) {
  copyLesson8();
  launch(folder / "a.json");
  const auto exportAs = [&](std::string_view label, const std::vector<std::string>& fields) {
    chooseIn(GLFW_KEY_E, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT, label);
    fillIn(fields);
    press(GLFW_KEY_ENTER);
  };
  const auto outputOf = [&](const std::string& command) {
    return test::shell("cd " + folder.path().string() + " && " + command).output;
  };
  exportAs("lesson as slides", {});
  EXPECT_THAT(outputOf("pdfinfo a.pdf | tr -s ' '; rm a.pdf"), HasSubstr("Pages: 8"));
  exportAs("Animation", {"1", "2", "320", "4"});
  EXPECT_EQ(outputOf("identify -format '%W ' 'a.gif[0]'"), "320 ");
  exportAs("Worksheet", {"", "", "1"});
  EXPECT_THAT(outputOf("pdftotext a-key.pdf -"),
              testing::AllOf(HasSubstr("1. t["), Not(HasSubstr("2. t["))));
}

TEST_F(OwnLessons, HomeworkIsSetAndMarked) {
  launchOn("t = {}");
  test::writeFile(folder / "class.txt", "Ann\nBo\n");
  test::writeFile(folder / "in/note.txt", "hello");
  teach("Set homework");
  enter("class.txt");
  fillIn({"", "lenght"});
  EXPECT_THAT(std::get<Form>(bench->overlay()).error, HasSubstr("none of the bundled exercises"));
  std::get<Form>(bench->overlay()).focused = 1;
  fillIn({"length, relocation"});
  EXPECT_THAT(std::get<Report>(bench->overlay()).paragraphs.front(),
              HasSubstr("2 pages of 2 questions"));
  press(GLFW_KEY_ESCAPE);

  teach("Mark what");
  for (const char* name : {"homework", "in"}) {
    enter(name);
    drawFrame();
    press(GLFW_KEY_ENTER);
  }
  press(GLFW_KEY_ENTER);
  EXPECT_THAT(std::get<Report>(bench->overlay()).paragraphs,
              testing::Contains(HasSubstr("note.txt")));
  EXPECT_THAT(test::readFile(folder / "homework/teacher/marks.csv"), HasSubstr("Bo,,,,,missing"));
}

}  // namespace
}  // namespace moonscope::window
