// What holds for the picture of any step: nothing is clipped, overlaps or is crossed.
#include <gmock/gmock.h>

#include <set>

#include "core/text/literal.h"
#include "tests/app/scene/checks.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using namespace scene;

std::vector<std::filesystem::path> scriptsIn(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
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
  // Snapshot, Mismatch and the four events of other topics have tests of their own.
  EXPECT_EQ(seen.size(), std::variant_size_v<Event> - 2 - 4) << testing::PrintToString(seen);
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

TEST(SceneLayout, LinksBetweenRowsKeepApart) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage{run("local t = {} for i = 1, 30 do t[i * 840] = i t[-i] = i end", version)};
    stage.forEachStep(
        [&] { expectTidy(stage, version < LuaVersion::Lua53 ? narrowSlide : largePanel); }, 3);
  }
}

TEST(SceneLayout, IsTidyForRandomScripts) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage{
        run(randomScript({convert<std::uint32_t>(version), 3, 60, Collector::Running}), version)};
    stage.forEachStep(
        [&] { expectTidy(stage, version == LuaVersion::Lua52 ? projector : smallPanel); }, 5);
  }
}

TEST(SceneLayout, IsTidyForThePuzzlesAndLessons) {
  std::vector<std::filesystem::path> scripts = scriptsIn(dataFolder() / "puzzles");
  for (const auto& lesson : scriptsIn(sourceFolder() / "assets/lessons")) scripts.push_back(lesson);
  for (const std::filesystem::path& script : scripts) {
    SCOPED_TRACE(script.string());
    const SharedTrace trace = runFile(script, {});
    if (trace->scriptTables.empty()) continue;  // a lesson on another topic
    Stage stage{trace};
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
      EXPECT_EQ(distance(cellOf(settled, place).centre(), cellOf(stage.picture(), place).centre()),
                0);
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
  for (const std::filesystem::path& puzzle : scriptsIn(dataFolder() / "puzzles")) {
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
            ASSERT_TRUE(std::isfinite(box.rect.right()) && std::isfinite(box.rect.bottom()));
          }
        },
        3);
  }
}

}  // namespace
}  // namespace moonscope::test
