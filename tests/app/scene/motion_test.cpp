// Things move along paths, and each animation starts where the last one ended.
#include <gmock/gmock.h>

#include "tests/app/scene/stage.h"

namespace moonscope::test {
namespace {

using namespace scene;

// Where a shape is and how strongly it shows.
struct Presence {
  std::size_t kind = 0;
  Rect extent;
  int alpha = 0;
  std::string text;
};

std::vector<Presence> presencesOf(const Scene& picture) {
  const Overloaded measure{
      [](const Box& box) {
        return Presence{0, box.rect, std::max(box.fill.alpha, box.stroke.color.alpha)};
      },
      [](const Label& label) {
        return Presence{1, around(label.at, label.size), label.color.alpha, label.text};
      },
      [](const Line& line) {
        return Presence{2, united(around(line.points.front()), around(line.points.back())),
                        line.stroke.color.alpha};
      },
      [](const Triangle& triangle) {
        return Presence{3, around(triangle.a), triangle.fill.alpha};
      },
  };
  std::vector<Presence> presences;
  for (const scene::Shape& shape : picture.shapes) {
    Presence presence = std::visit(measure, shape);
    if (presence.alpha > 12) presences.push_back(std::move(presence));
  }
  std::sort(presences.begin(), presences.end(),
            [](const Presence& a, const Presence& b) { return a.extent.top < b.extent.top; });
  return presences;
}

void expectAllFoundIn(const std::vector<Presence>& wanted, const std::vector<Presence>& others) {
  auto first = others.begin();
  for (const Presence& each : wanted) {
    while (first != others.end() && first->extent.top < each.extent.top - 1) ++first;
    const auto same = [&](const Presence& other) {
      return other.kind == each.kind && other.text == each.text &&
             std::abs(other.alpha - each.alpha) < 12 &&
             encloses(inflated(other.extent, 1), each.extent) &&
             encloses(inflated(each.extent, 1), other.extent);
    };
    ASSERT_TRUE(std::any_of(first, others.end(), same))
        << "a shape of kind " << each.kind << " jumps at " << each.extent.left << ", "
        << each.extent.top << " " << each.text;
  }
}

void expectAlike(const Scene& a, const Scene& b) {
  const std::vector<Presence> inA = presencesOf(a);
  const std::vector<Presence> inB = presencesOf(b);
  expectAllFoundIn(inA, inB);
  expectAllFoundIn(inB, inA);
}

void expectSeamless(Stage& stage) {
  std::optional<Scene> previous;
  TableId previousTable;
  stage.forEachStep([&] {
    for (const float progress : {0.0F, 0.002F}) {
      Subject subject = stage.subject(progress);
      subject.previousTable = previousTable;
      if (previous) expectAlike(*previous, stage.build(subject));
    }
    previous = stage.picture();
    previousTable = stage.moment().operation.table;
    expectAlike(*previous, stage.picture(smallPanel, 0.998F));
  });
}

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
