#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/wording.h"
#include "core/text/run_text.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

// Notes what is really painted.
struct WatchedGlyphs : Glyphs {
  WatchedGlyphs() : Glyphs(**load()) {}
  const Image& image(char32_t code, Font font, float pixels, float shift) override {
    smallest = std::min(smallest, pixels);
    painted += code < 0x80 ? convert<char>(code) : '?';
    return Glyphs::image(code, font, pixels, shift);
  }

  float smallest = INFINITY;
  std::string painted;  // without spaces
};

class Presentation : public Desk {
 protected:
  Presentation() {
    glyphs = watched;
    pixels = {1024, 768};
  }

  // The letters on screen, once it is at rest.
  std::string look() {
    playToRest();
    drawFrame();
    watched->painted.clear();
    drawFrame();
    EXPECT_GE(std::exchange(watched->smallest, INFINITY), 19.99F);
    return watched->painted;
  }

  void lookAtEveryPage() {
    for (std::size_t page = 0; page < bench->run()->playback.pauses.size() + 3; ++page) {
      const std::string seen = look();
      const std::uint32_t line = bench->run()->litLine().second;
      if (line != 0) {
        std::string code = linesOf(script()).at(line - 1);
        std::erase(code, ' ');
        EXPECT_THAT(seen, HasSubstr(std::to_string(line) + code));
      }
      press(GLFW_KEY_N);
    }
  }

  std::shared_ptr<WatchedGlyphs> watched = std::make_shared<WatchedGlyphs>();
};

TEST_F(Presentation, NothingIsUnderTwentyPixelsInAnyLessonOrItsComparison) {
  launch();
  press(GLFW_KEY_P);
  for (const Lesson& lesson : bench->lessons()) {
    SCOPED_TRACE(lesson.id);
    openLesson(*bench, lesson);
    settle();
    lookAtEveryPage();
    press(GLFW_KEY_V);
    press(GLFW_KEY_HOME);
    lookAtEveryPage();
    if (lesson.topic > Topic::Values) continue;
    compareWith(*bench, {LuaVersion::Lua51});
    settle();
    lookAtEveryPage();
  }
}

TEST_F(Presentation, ShowsTheScriptTheOutputAndTheConsolesResult) {
  launchOn("local wombat = {}\nprint('kooka' .. 'burra')\nwombat[1] = 1");
  press(GLFW_KEY_P);
  EXPECT_THAT(look(), testing::AllOf(HasSubstr("localwombat={}"), Not(HasSubstr("kookaburra"))));
  press(GLFW_KEY_RIGHT);
  EXPECT_THAT(look(), HasSubstr("kookaburra"));
  control(GLFW_KEY_L);
  enter("math.type(1)");
  EXPECT_THAT(look(), HasSubstr(">math.type(1)integer"));
}

TEST_F(Presentation, AQuestionAndItsAnswerStandOverThePicturesThatTheyName) {
  test::writeFile(folder / "own.lua", "local t = {1, 2}\nt[3] = 3\nlocal u = {}");
  test::writeFile(folder / "own.json", R"({"title": {"en": "Own"}, "minutes": 1,
    "question": {"en": "Does `t` grow?"}, "question_before": {"line": 2},
    "stops": [{"line": 1, "event": "create", "note": {"en": "Made."}}],
    "answer": {"en": "It does."}, "answer_at": {"line": 2, "event": "write"},
    "now_try": {"en": "Add more."}})");
  launch(folder / "own.json");
  press(GLFW_KEY_P);
  EXPECT_THAT(look(), HasSubstr("questionDoestgrow?"));
  EXPECT_EQ(std::pair(moment().after->liveKeys(), bench->run()->litLine().second),
            std::pair(2U, 2U));
  press(GLFW_KEY_PAGE_DOWN);
  EXPECT_THAT(look(), HasSubstr("Made."));
  press(GLFW_KEY_N);
  EXPECT_THAT(look(), HasSubstr("answerItdoes."));
  EXPECT_EQ(moment().after->array.size(), 4);
  press(GLFW_KEY_PAGE_DOWN);
  EXPECT_THAT(look(), HasSubstr("NowtryAddmore."));
  for (const Guide::Page page : {Guide::Page::Answer, Guide::Page::Stop, Guide::Page::Question}) {
    press(GLFW_KEY_N, GLFW_MOD_SHIFT);
    EXPECT_EQ(bench->run()->page(), page);
  }
}

TEST_F(Presentation, AnErrorFromALessonsTaskIsReadInFull) {
  launch();
  openLesson(*bench, bench->lessons().at(4));
  settle();
  press(GLFW_KEY_P);
  control(GLFW_KEY_L);
  enter("t[0/0] = 1");
  EXPECT_THAT(look(), testing::AllOf(HasSubstr("hasfailed"), HasSubstr("indexisNaN")));
  enter("t.x = 1");
  EXPECT_THAT(look(), HasSubstr("Nowtry"));
  press(GLFW_KEY_ESCAPE);
  press(GLFW_KEY_LEFT);
  EXPECT_EQ(playback().position() + 1, playback().length());
}

TEST_F(Presentation, LongOutputWrapsAndEachSideHasItsOwn) {
  launchOn("local t = {}\nprint(('long '):rep(12) .. 'tail')\nprint(_VERSION .. '!')");
  for (const int key : {GLFW_KEY_P, GLFW_KEY_END}) press(key);
  EXPECT_THAT(look(), HasSubstr("longtailLua5.4!"));
  compareWith(*bench, {LuaVersion::Lua51});
  settle();
  EXPECT_THAT(look(), testing::ContainsRegex("Output[a-z]*Lua5.4!.*Output[a-z]*Lua5.1!"));
}

TEST_F(Presentation, AnotherVersionKeepsTheLessonsPageOrSaysThatItHasNone) {
  launch();
  openLesson(*bench, bench->lessons().at(6));
  settle();
  for (const int key : {GLFW_KEY_P, GLFW_KEY_N, GLFW_KEY_N}) press(key);
  control('1');
  EXPECT_THAT(look(), HasSubstr("Stop2of"));
  for (int page = 0; page < 4; ++page) press('N');
  control('5');
  EXPECT_THAT(look(), HasSubstr("Nowtry"));
  openLesson(*bench, bench->lessons().at(10));
  settle();
  control('1');
  EXPECT_THAT(look(), HasSubstr("stopsareforLua5.3,5.4,5.5"));
}

TEST_F(Presentation, AStringsBytesSayWhenTheyAreOnlyItsFirst) {
  launchOn("local whole = 'fifteen letters'\nlocal cut = 'seventeen letters'\nprint()");
  for (const int key : {GLFW_KEY_P, GLFW_KEY_2, GLFW_KEY_HOME}) press(key);
  EXPECT_THAT(look(), testing::AllOf(HasSubstr("contents"), Not(HasSubstr("first16of"))));
  press(GLFW_KEY_RIGHT);
  EXPECT_THAT(look(), testing::AllOf(HasSubstr("first16of18bytes"),
                                     HasSubstr("736576656e7465656e206c6574746572")));
}

TEST_F(Presentation, AJumpWithNowhereToGoNamesWhatItSought) {
  launchOn("local t = {}");
  for (const int key : {GLFW_KEY_P, GLFW_KEY_R}) press(key);
  EXPECT_THAT(look(), HasSubstr("Norehashcomesafterthisstep"));
  press(GLFW_KEY_M, GLFW_MOD_SHIFT);
  EXPECT_THAT(look(), HasSubstr("Norelocationcomesbeforethisstep"));
}

constexpr std::string_view relocating =
    "local t = {[56]=1, [57]=1, [58]=1, [114]=1, [170]=1}\nt[62] = 1";

TEST_F(Presentation, OneKeyShowsTheSourceWithItsVariablesAndLabelsThePointers) {
  launchOn(relocating);
  for (const int key : {GLFW_KEY_P, GLFW_KEY_M}) press(key);
  EXPECT_THAT(look(), Not(HasSubstr("othern")));
  press('V');
  const SourceView view = **bench->cSource(0);
  std::string line = view.file().line(view.line.value());
  std::erase(line, ' ');
  EXPECT_THAT(
      look(),
      testing::AllOf(HasSubstr("luaH_newkey"), HasSubstr("othernnode2"),
                     HasSubstr(fmt::format("{}{}", *view.line, line.substr(0, line.find(';'))))));
  EXPECT_EQ(bench->run()->readers[0].pointers.at(1).place, Place::at(NodeIndex{2}));
  press('Q');
  EXPECT_THAT(look(), Not(HasSubstr("ltable.c")));
}

TEST_F(Presentation, TheSourceScrollsThroughItsFileAndANameLeadsToItsDefinition) {
  launchOn(relocating);
  for (const int key : {GLFW_KEY_P, GLFW_KEY_M, GLFW_KEY_V}) press(key);
  const SourceReader& reader = bench->run()->readers[0];
  look();
  for (float x = 560; reader.trail.size() == 1 && x < 1000; x += 24) click({x, 136});
  ASSERT_EQ(reader.trail.size(), 2);
  EXPECT_THAT(look(), HasSubstr(fmt::format("define{}", reader.trail.back().followed->name)));
  click({490, 78});
  EXPECT_THAT(look(), HasSubstr("luaH_newkey"));
  send(MouseMove{{700, 130}});
  look();
  send(MouseWheel{1000});
  EXPECT_THAT(look(), testing::AllOf(HasSubstr("1/*2**$Id"), Not(HasSubstr("luaH_newkey"))));
  press(GLFW_KEY_DOWN, GLFW_MOD_SHIFT);
  EXPECT_THAT(look(), HasSubstr("4**"));
  click({490, 78});
  EXPECT_THAT(look(), HasSubstr("luaH_newkey"));
  send(MouseMove{{700, 130}});
  look();
  send(MouseWheel{1000});
  press(GLFW_KEY_LEFT);
  EXPECT_THAT(look(), HasSubstr(std::to_string((*bench->cSource(0))->line.value())));
}

TEST_F(Presentation, DeclarationsHaveTheirUnionsAndCommonHeaderMarked) {
  pixels = {1920, 1080};
  launchOn("local n = 1\nlocal t = {}");
  for (const int key : {GLFW_KEY_P, GLFW_KEY_V, GLFW_KEY_2}) press(key);
  std::string seen = look();
  press(GLFW_KEY_RIGHT);
  EXPECT_THAT(seen + look(), testing::AllOf(HasSubstr("oneofthese"), HasSubstr("commonheader")));
}

TEST_F(Presentation, WithoutTheSourceTheOutlineStandsInAndSaysWhy) {
  luaSources = folder / "none";
  launchOn(relocating);
  for (const int key : {GLFW_KEY_M, GLFW_KEY_V, GLFW_KEY_P}) press(key);
  EXPECT_THAT(look(), HasSubstr("moveittothefreenodeTheCsourceofLua5.4isnotinstalled"));
}

TEST_F(Presentation, ATermExplainsItselfWhenPointedAt) {
  launchOn("local t = {x = 1}");
  press(GLFW_KEY_P);
  // Along the caption, which speaks of slots and nodes.
  std::string seen;
  for (float x = 30; x < 1000; x += 20) {
    for (const float y : {676.0F, 710.0F}) {
      send(MouseMove{{x, y}});
      seen += look();
    }
  }
  EXPECT_THAT(seen, HasSubstr("NodeOneplaceinthehashpart."));
}

}  // namespace
}  // namespace moonscope::window
