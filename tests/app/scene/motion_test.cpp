// Things move along paths, and each animation starts where the last one ended.
#include <gmock/gmock.h>

#include "tests/app/scene/checks.h"

namespace moonscope::test {
namespace {

using namespace scene;

// The positions of the node's key, frame by frame.
std::vector<Point> pathOfKey(const Stage& stage, std::string_view key) {
  std::vector<Point> path;
  for (int frame = 0; frame <= 50; ++frame) {
    const Scene picture = stage.picture(smallPanel, convert<float>(frame) / 50);
    for (const Label& label : all<Label>(picture)) {
      if (label.text == key && label.font == Font::MonoBold &&
          overlap(around(label.at), picture.viewport))
        path.push_back(label.at);
    }
  }
  return path;
}

void expectSmooth(const std::vector<Point>& path) {
  ASSERT_EQ(path.size(), 51U);
  for (std::size_t frame = 1; frame < path.size(); ++frame) {
    EXPECT_LT(distance(path[frame - 1], path[frame]), distance(path.front(), path.back()) / 15);
  }
}

TEST(SceneMotion, EachStepStartsWhereTheLastEnded) {
  for (const LuaVersion version : {LuaVersion::Lua51, LuaVersion::Lua54}) {
    Stage stage{run(tourScript, version)};
    expectSeamless(stage);
  }
}

TEST(SceneMotion, StepsOnGlobalsInBetweenMakeNoSeam) {
  Stage stage{run(relocationScript)};
  expectSeamless(stage);
}

TEST(SceneMotion, AnEvictedKeySlidesToTheFreeNode) {
  Stage stage{run(relocationScript)};
  stage.seekLast("relocate");
  const std::vector<Point> path = pathOfKey(stage, "121");
  expectSmooth(path);
  EXPECT_TRUE(overlap(around(path.front()), cellOf(stage.picture(), Place::at(NodeIndex{6}))));
  EXPECT_TRUE(overlap(around(path.back()), cellOf(stage.picture(), Place::at(NodeIndex{5}))));
}

TEST(SceneMotion, AnEntryTravelsFromTheOldPartToTheNew) {
  Stage stage{run("local t = {} t[100] = true t[201] = true")};
  stage.seekLast("move");
  const std::vector<Point> path = pathOfKey(stage, "100");
  expectSmooth(path);
  EXPECT_LT(path.front().y + 50, path.back().y);
  EXPECT_THAT(wordsOf(stage.picture()), testing::IsSupersetOf({"Old hash part", "New hash part"}));
}

}  // namespace
}  // namespace moonscope::test
