// Seeded random keys and clicks, in every mode and at awkward sizes.
#include <random>

#include <set>
#include "app/workbench/actions/commands.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/modes.h"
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
      const auto& entries = commandGroups()[kind < 7 ? 0 : 1 + below(4)].entries;
      const std::vector<Binding>& bindings = entries[below(entries.size())].bindings;
      send(bindings[below(bindings.size())].key);
    } else if (kind < 15) {
      click(anywhere());
    } else if (kind == 15) {
      send(MouseWheel{convert<float>(below(9)) - 3});
    } else if (kind == 16) {
      press(GLFW_KEY_DOWN);
      press(GLFW_KEY_ENTER);
    } else if (kind == 17 && bench->keyboard().focus() != Focus::Script) {
      enter(std::array{"#t", "t.x = 1", "2 4", "base"}.at(below(4)));
    } else {
      send(MouseMove{anywhere()});
      advance(*bench, 0.3);
    }
  }

  void expectRunToFollowMode() {
    const Mode& mode = bench->mode();
    ASSERT_EQ(bench->run()->predictor.has_value(), mode.predicts());
    ASSERT_EQ(playback().comparison() != nullptr, mode.rival() != nullptr);
    ASSERT_EQ(playback().topic(), mode.topic());
    if (mode.predicts()) {
      ASSERT_EQ(playback().sides().size(), 1);
      ASSERT_TRUE(hasQuestions(playback().topic()));
      ASSERT_NE(mode.tab(), Tab::Profile);
    } else {
      ASSERT_NE(bench->keyboard().focus(), Focus::Answer);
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
    if (std::holds_alternative<FileChooser>(bench->overlay()) ||
        std::holds_alternative<Form>(bench->overlay())) {
      press(GLFW_KEY_ESCAPE);
    }
    if (bench->script().file.empty() && below(20) == 0) send(Dropped{scriptFile});
    settle();
    if (bench->run() && bench->run()->asking()) {
      ASSERT_EQ(playback().step(), bench->run()->predictor->question().shown.next());
      ASSERT_NE(bench->mode().tab(), Tab::Profile);
    }
  }
}

TEST_P(RandomUse, PredictingExcludesComparingTheProfileAndTopicsWithoutQuestions) {
  launchOn("local t = {} for i = 1, 4 do t[-i] = 'x' .. i end");
  std::set<std::pair<bool, bool>> activities;
  for (int action = 0; action < 150; ++action) {
    const std::array<std::function<void()>, 7> actions{
        [&] { perform(*bench, Command::Predict); },
        [&] { perform(*bench, Command::Profile); },
        [&] { perform(*bench, Command::StepForward); },
        [&] { compareWith(*bench, {LuaVersion::Lua53}); },
        [&] { stopComparing(*bench); },
        [&] { chooseTopic(*bench, allTopics.at(below(allTopics.size()))); },
        [&] { chooseTopic(*bench, Topic::Tables); }};
    actions.at(below(actions.size()))();
    // Often the next action comes before the recording has ended.
    if (below(2) == 0) continue;
    settle();
    ASSERT_NO_FATAL_FAILURE(expectRunToFollowMode()) << "action " << action;
    activities.emplace(bench->mode().predicts(), bench->mode().rival() != nullptr);
  }
  EXPECT_EQ(activities.size(), 3);
}

TEST(Commands, EachHasOneEntryAndNoKeyIsTakenTwice) {
  std::vector<KeyPress> whileTyping;
  std::vector<KeyPress> otherwise;
  std::size_t listed = 0;
  for (const CommandGroup& group : commandGroups()) {
    for (const CommandEntry& entry : group.entries) {
      EXPECT_EQ(ordinal(entry.command), listed++) << entry.label;
      std::vector<KeyPress>& taken = entry.needs == Needs::Typing ? whileTyping : otherwise;
      for (const Binding& binding : entry.bindings) {
        EXPECT_THAT(taken, Not(testing::Contains(binding.key))) << entry.label;
        taken.push_back(binding.key);
      }
    }
  }
  EXPECT_EQ(listed, ordinal(Command::Help) + 1);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomUse, testing::Range(0U, 6U));

}  // namespace
}  // namespace moonscope::window
