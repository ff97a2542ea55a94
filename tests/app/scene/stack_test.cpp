// The picture of the stack.
#include <gmock/gmock.h>

#include "tests/app/scene/checks.h"

namespace moonscope::test {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

Stage stackStage(std::string_view script, LuaVersion version = LuaVersion::Lua54) {
  RunOptions options;
  options.version = version;
  options.topics.add(Topic::Stack);
  return Stage{run(script, options), Language::English, Topic::Stack};
}

std::string stackLesson(std::string_view name) {
  return readFile(sourceFolder() / "assets/lessons" / name);
}

std::vector<std::vector<std::string>> stackFilm(std::string_view script) {
  Stage stage = stackStage(script);
  std::vector<std::vector<std::string>> film;
  stage.forEachStep([&] { film.push_back(wordsOf(stage.picture(largePanel))); });
  return film;
}

float heightOfLabel(const scene::Scene& picture, std::string_view text) {
  for (const scene::Shape& shape : picture.shapes) {
    const auto* label = std::get_if<scene::Label>(&shape);
    if (label != nullptr && label->text == text) return label->at.y;
  }
  throw std::runtime_error(std::string{text} + " is not drawn");
}

StackChange changeAt(Stage& stage) { return std::get<event::Stack>(stage.moment().event).change; }

TEST(SceneStack, ACallersRegisterIsItsCalleesParameterAndTheResultSlidesDown) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage = stackStage(
        "local function add(a, b) return a + b end local x = add(4000, 321) x = nil", version);
    std::vector<float> heights;
    stage.forEachStep([&] {
      if (changeAt(stage) == StackChange::Returning && heights.empty()) {
        const scene::Scene picture = stage.picture(largePanel);
        EXPECT_EQ(heightOfLabel(picture, "R0 a"), heightOfLabel(picture, "R2"));
        heights.push_back(heightOfLabel(picture, "R2") - 1);
      } else if (changeAt(stage) == StackChange::Returned) {
        heights.clear();
        for (const float progress : {0.0F, 0.5F, 0.99F}) {
          float lowest = 0;
          const scene::Scene picture = stage.picture(smallPanel, progress);
          for (const scene::Shape& shape : picture.shapes) {
            const auto* label = std::get_if<scene::Label>(&shape);
            if (label != nullptr && label->text == "4321" && label->font == scene::Font::Mono &&
                label->align == scene::Align::Centre) {
              lowest = label->at.y;
            }
          }
          heights.push_back(lowest);
        }
      }
    });
    ASSERT_EQ(heights.size(), 3U);
    EXPECT_TRUE(heights[0] > 0 && heights[0] < heights[1] && heights[1] < heights[2]);
  }
}

TEST(SceneStack, ShowsVarargsUpvaluesCoroutinesAndTheCode) {
  const auto film = stackFilm(stackLesson("25-the-stack.lua"));
  EXPECT_THAT(film, Contains(IsSupersetOf({"... 1", "R0 first", "upvalue"})));
  EXPECT_THAT(film, Contains(IsSupersetOf({"Main thread", "normal", "running", "R0 n"})));
  EXPECT_THAT(film, Contains(IsSupersetOf({"ADD", "R2 sum", "frame of add", "function add"})));
}

TEST(SceneStack, AnErrorsStepShowsTheFrameThatItHasDropped) {
  EXPECT_THAT(stackFilm("local function f() local kept = 41 return kept.x end pcall(f)"),
              Contains(IsSupersetOf({"f dropped", "41"})));
}

TEST(SceneStack, ACFunctionHasBothKindsOfIndexAndItsCalls) {
  EXPECT_THAT(stackFilm("require('cdemo').area({width = 4, height = 3})"),
              Contains(IsSupersetOf({"1  -3", "2  -2", "3  -1", "lua_getfield(L, 1, \"width\")",
                                     "lua_getfield(L, 1, \"height\")"})));
}

TEST(SceneStack, ADeepStackCountsTheFramesThatItLeavesOut) {
  Stage stage = stackStage("local function f(n) if n == 0 then os.exit() end f(n - 1) end f(3000)");
  stage.seekLast("stack");
  const std::vector<std::string> words = wordsOf(stage.picture(largePanel));
  // The script, 3,001 of f, and os.exit.
  const auto left = 3003 - 1 - std::ranges::count(words, "frame of f");
  EXPECT_THAT(words, Contains(grouped(left) + " frames start lower"));
}

TEST(SceneStack, ItsLessonsAreTidyOnSlidesAndMoveWithoutJumps) {
  for (const char* lesson : {"25-the-stack.lua", "32-the-c-api.lua"}) {
    for (const LuaVersion version : {LuaVersion::Lua52, LuaVersion::Lua54}) {
      Stage stage = stackStage(stackLesson(lesson), version);
      stage.forEachStep([&] {
        for (const scene::View& view : slides) expectTidy(stage, view);
      });
      expectSeamless(stage);
    }
  }
}

}  // namespace
}  // namespace moonscope::test
