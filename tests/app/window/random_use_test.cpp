// Seeded random keys and clicks, in every mode and at awkward sizes.
#include <random>

#include "app/workbench/commands.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

constexpr std::string_view variedScript = R"(
local base = {kind = "base", 1, 2, nil, 4}
local t = setmetatable({}, {__index = base, __mode = "v"})
for i = 1, 70 do t[i * 7] = {i} end
print(t.kind, #base, "名字")
do local gone = {x = {}} end
collectgarbage()
for key in pairs(base) do base[key] = nil end
table.insert(base, 1, t)
next(base, "absent")
)";

class RandomUse : public Desk, public testing::WithParamInterface<unsigned> {
 protected:
  std::size_t below(std::size_t count) { return random() % count; }
  Point anywhere() {
    return {convert<float>(below(1000)) * pixels.x / 1000,
            convert<float>(below(1000)) * pixels.y / 1000};
  }

  void actAtRandom() {
    const std::size_t kind = below(20);
    if (kind < 10) {
      const std::vector<Command>& commands = commandGroups()[kind < 7 ? 0 : 1 + below(2)].commands;
      send(commands[below(commands.size())].key);
    } else if (kind < 15) {
      click(anywhere());
    } else if (kind == 15) {
      send(MouseWheel{convert<float>(below(9)) - 3});
    } else if (kind == 16) {
      press(GLFW_KEY_DOWN);
      press(GLFW_KEY_ENTER);
    } else if (kind == 17 && bench->focus != Focus::Script) {
      enter(std::array{"#t", "t.x = 1", "2 4", "base"}.at(below(4)));
    } else {
      send(MouseMove{anywhere()});
      bench->advance(0.3);
    }
  }

  std::mt19937 random{GetParam()};
};

TEST_P(RandomUse, EveryFrameDrawsAndNoAnswerShows) {
  pixels = std::array<Point, 3>{{{640, 400}, {1280, 720}, {3840, 2160}}}.at(GetParam() % 3);
  launchOn(variedScript);
  ASSERT_TRUE(bench->setLanguage(GetParam() % 2 == 1 ? Language::Chinese : Language::English));
  for (int action = 0; action < 400; ++action) {
    actAtRandom();
    ASSERT_GT(drawFrame(), 0);
    // These two could reach outside the test's folder.
    if (std::holds_alternative<FileChooser>(bench->overlay) ||
        std::holds_alternative<Form>(bench->overlay)) {
      press(GLFW_KEY_ESCAPE);
    }
    if (bench->sheet.file.empty() && below(20) == 0) send(Dropped{scriptFile});
    settle();
    if (bench->run && bench->run->asking()) {
      ASSERT_EQ(playback().step(), bench->run->predictor->question().shown.next());
      ASSERT_NE(bench->tab, Tab::Profile);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomUse, testing::Range(0U, 6U));

}  // namespace
}  // namespace moonscope::window
