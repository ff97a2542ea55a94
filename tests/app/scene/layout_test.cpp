// What holds for the picture of any step: nothing is clipped, overlaps or is crossed.
#include <gmock/gmock.h>

#include <set>

#include "core/explain/literal.h"
#include "tests/app/scene/stage.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using namespace scene;

bool crosses(Point from, Point to, const Rect& rect) {
  if (!overlap(united(around(from), around(to)), rect)) return false;
  const int samples = convert<int>(distance(from, to)) + 1;
  for (int sample = 0; sample <= samples; ++sample) {
    if (overlap(around(mix(from, to, convert<float>(sample) / convert<float>(samples))), rect))
      return true;
  }
  return false;
}

struct Inked {
  Rect ink;
  const Label* label;
};

// An arrow is a line followed by its head.
void expectArrowsClear(const Scene& picture, const std::vector<Inked>& labels) {
  for (std::size_t index = 0; index + 1 < picture.shapes.size(); ++index) {
    const auto* line = std::get_if<Line>(&picture.shapes[index]);
    const auto* head = std::get_if<Triangle>(&picture.shapes[index + 1]);
    if (line == nullptr || head == nullptr || distance(line->points.back(), head->a) > 20) continue;
    std::vector<Point> points = line->points;
    points.push_back(head->a);
    Rect reach = around(head->a);
    for (const Point point : points) reach = united(reach, around(point));
    for (const Inked& each : labels) {
      for (std::size_t end = 1; end < points.size() && overlap(reach, each.ink); ++end) {
        ASSERT_FALSE(crosses(points[end - 1], points[end], each.ink))
            << "an arrow crosses " << each.label->text;
      }
    }
  }
}

void expectTidy(const Stage& stage, const View& view) {
  SCOPED_TRACE(fmt::format("{}x{}", view.width, view.height));
  const Scene picture = stage.picture(view);
  const std::vector<Label> found = all<Label>(picture);
  std::vector<Inked> labels;
  labels.reserve(found.size());
  for (const Label& label : found) labels.push_back({stage.inkOf(label), &label});
  std::sort(labels.begin(), labels.end(),
            [](const Inked& a, const Inked& b) { return a.ink.top < b.ink.top; });
  for (auto each = labels.begin(); each != labels.end(); ++each) {
    const std::string& text = each->label->text;
    ASSERT_TRUE(encloses({0, 0, view.width, view.height}, each->ink)) << text << " is clipped";
    for (auto other = each + 1; other != labels.end() && other->ink.top < bottomOf(each->ink);
         ++other) {
      ASSERT_FALSE(overlap(each->ink, other->ink)) << text << " overlaps " << other->label->text;
    }
    for (const Target& cell : picture.targets) {
      if (overlap(cell.rect, each->ink)) {
        ASSERT_TRUE(encloses(cell.rect, each->ink)) << text << " straddles a cell's edge";
      }
    }
  }
  expectArrowsClear(picture, labels);
}

std::vector<std::filesystem::path> puzzleFiles() {
  std::vector<std::filesystem::path> files;
  for (const auto& file : std::filesystem::directory_iterator(dataFolder() / "puzzles")) {
    if (file.path().extension() == ".lua") files.push_back(file.path());
  }
  EXPECT_FALSE(files.empty());
  return files;
}

TEST(SceneLayout, IsTidyForEveryKindOfStepOnEveryVersion) {
  const std::array views{smallPanel, halfPanel, largePanel, projector, smallPanel};
  std::set<std::string_view> seen;
  for (const LuaVersion version : installedVersions()) {
    Stage stage{run(tourScript, version)};
    stage.forEachStep([&] {
      seen.insert(nameOf(stage.moment().event));
      expectTidy(stage, views.at(ordinal(version)));
    });
  }
  // Snapshot and Mismatch have a test of their own.
  EXPECT_EQ(seen.size(), std::variant_size_v<Event> - 2) << testing::PrintToString(seen);
}

TEST(SceneLayout, IsTidyInChinese) {
  Stage stage{run(tourScript), Language::Chinese};
  stage.forEachStep([&] { expectTidy(stage, smallPanel); });
}

TEST(SceneLayout, IsTidyWithSixtyFourNodes) {
  Stage stage{run("local t = {1, 2, 3} for i = 1, 60 do t['key' .. i] = i end return t[2]")};
  stage.forEachStep([&] { expectTidy(stage, smallPanel); });
  stage.forEachStep([&] { expectTidy(stage, largePanel); }, 5);
}

TEST(SceneLayout, IsTidyForRandomScripts) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage{
        run(randomScript({convert<std::uint32_t>(version), 3, 60, Collector::Running}), version)};
    stage.forEachStep(
        [&] { expectTidy(stage, version == LuaVersion::Lua52 ? projector : smallPanel); }, 5);
  }
}

TEST(SceneLayout, IsTidyForThePuzzles) {
  for (const std::filesystem::path& puzzle : puzzleFiles()) {
    SCOPED_TRACE(puzzle.filename().string());
    Stage stage{runFile(puzzle, {})};
    stage.forEachStep([&] { expectTidy(stage, smallPanel); }, 53, 200);
  }
}

TEST(SceneLayout, ShowsAMismatchAndTheMemoryThatWasRead) {
  RunOptions options;
  options.rules = rulesFor(LuaVersion::Lua53);
  Stage stage{run(relocationScript, options)};
  stage.seekLast("mismatch");
  expectTidy(stage, smallPanel);
  EXPECT_THAT(wordsOf(stage.picture()), testing::Contains("differs from memory"));
  stage.seekLast("snapshot");
  expectTidy(stage, smallPanel);
  EXPECT_THAT(wordsOf(stage.picture()), testing::Contains("read from memory"));
}

TEST(SceneLayout, EveryCellShowsWhatItsPlaceHolds) {
  Stage stage{run("local t = {7, 8} for i = 1, 14 do t[i * 13] = -i end t[26] = nil")};
  stage.forEachStep([&] {
    const Scene picture = stage.picture(largePanel);
    const TableState& table = *stage.moment().after;
    for (std::uint32_t index = 0; index < table.nodes.size(); ++index) {
      const NodeState& node = table.nodes[index];
      const auto words = wordsIn(picture, cellOf(picture, Place::at(NodeIndex{index})));
      const Trace& trace = stage.replay().trace();
      EXPECT_THAT(words, testing::Contains(node.isFree() ? "free" : literal(trace, node.key)));
      if (node.isFree()) continue;
      EXPECT_THAT(words, testing::Contains(node.isLive() ? literal(trace, node.value) : "cleared"));
      if (!node.next) continue;
      EXPECT_THAT(words, testing::Contains(
                             testing::ContainsRegex(fmt::format("(next |→){}$", node.next.value))));
    }
  });
}

TEST(SceneLayout, CellsStayPutUnlessTheTableIsResized) {
  Stage stage{run(relocationScript)};
  stage.seekLast("release");
  const Scene settled = stage.picture();
  const Step last = stage.replay().trace().lastStep();
  for (Step step = stage.moment().step; step <= last; step = step.next()) {
    stage.seek(step);
    if (stage.replay().trace().table(stage.moment().operation.table).library) continue;
    for (const Place place : {Place::slot(4), Place::at(NodeIndex{7})}) {
      EXPECT_EQ(
          distance(centreOf(cellOf(settled, place)), centreOf(cellOf(stage.picture(), place))), 0);
    }
  }
}

TEST(SceneLayout, KeysAreLargeInASmallTableAndLegibleInACrowdedOne) {
  const auto sizeOfKey = [](std::string_view script) {
    Stage stage{run(script)};
    stage.seekLast("insert");
    float size = 0;
    for (const Label& label : all<Label>(stage.picture())) {
      if (label.text == "101" && label.font == Font::MonoBold) size = std::max(size, label.size);
    }
    return size;
  };
  EXPECT_GE(sizeOfKey(relocationScript), 18);
  EXPECT_GE(sizeOfKey("local t = {1} for i = 101, 160 do t[i] = true end"), 12);
}

// A few puzzles repeat themselves for tens of thousands of steps, and those are sampled.
TEST(SceneLayout, EveryPuzzleBuildsInMidFlightOnEveryVersion) {
  for (const std::filesystem::path& puzzle : puzzleFiles()) {
    SCOPED_TRACE(puzzle.filename().string());
    for (const LuaVersion version : installedVersions()) {
      Stage stage{runFile(puzzle, {.version = version})};
      stage.forEachStep(
          [&] {
            const Scene picture = stage.picture(smallPanel, 0.5F);
            ASSERT_FALSE(picture.shapes.empty());
            const auto astray = [](const scene::Shape& shape) {
              const auto* label = std::get_if<Label>(&shape);
              return label != nullptr &&
                     !(label->at.x >= 0 && label->at.x <= smallPanel.width && label->size > 0);
            };
            ASSERT_TRUE(std::none_of(picture.shapes.begin(), picture.shapes.end(), astray));
          },
          101, 1000);
    }
  }
}

TEST(SceneLayout, AnyViewGivesFiniteShapes) {
  Stage stage{run(tourScript)};
  for (const View& view :
       {View{1, 1}, View{3000, 40}, View{40, 3000, 4}, View{700, 500, 1, {0.2F, {9e5F, -9e5F}}}}) {
    stage.forEachStep(
        [&] {
          for (const Box& box : all<Box>(stage.picture(view, 0.5F))) {
            ASSERT_TRUE(std::isfinite(rightOf(box.rect)) && std::isfinite(bottomOf(box.rect)));
          }
        },
        3);
  }
}

}  // namespace
}  // namespace moonscope::test
