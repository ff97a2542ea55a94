#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "app/scene/table/occupancy.h"
#include "app/scene/theme.h"
#include "tests/app/scene/stage.h"

namespace moonscope::test {
namespace {

struct Tiles {
  std::size_t coloured = 0;
  std::size_t bars = 0;
};

// A map draws each tile as a square box, with its bar as the next.
Tiles tilesAtRest(std::string_view script) {
  const SharedTrace trace = run(script);
  Stage stage{trace};
  stage.seek(trace->lastStep());
  scene::Subject subject = stage.subject();
  subject.moment = nullptr;
  subject.table = trace->findTable("t", trace->lastStep()).value();
  const scene::Scene picture = stage.build(subject);
  const std::vector<scene::Box> boxes = all<scene::Box>(picture);
  const scene::Theme& theme = scene::themeNamed(scene::ThemeName::Dark);
  Tiles tiles;
  for (const scene::Box& box : boxes) {
    if (box.radius != 0 || box.fill.alpha == 0 || !encloses(picture.bounds, box.rect)) continue;
    if (box.fill.red == theme.relocation.red) {
      ++tiles.bars;
    } else if (box.fill.blue > theme.raised.blue + 25 && box.fill.red < box.fill.blue - 40) {
      ++tiles.coloured;
    }
  }
  return tiles;
}

TEST(Map, EachLoneEntryColoursATile) {
  const Tiles tiles = tilesAtRest(R"(t = {}
    for i = 1, 131072 do t[i] = true end
    for i = 1, 131072 do if i % 13001 ~= 0 then t[i] = nil end end)");
  EXPECT_EQ(tiles.coloured, 10);
}

TEST(Map, ALoneLongChainHasItsBarAmongManyShortOnes) {
  const std::string filled = "t = {} for i = 1, 70000 do t[1000000 + i] = true end ";
  EXPECT_EQ(tilesAtRest(filled).bars, 0);
  EXPECT_GT(tilesAtRest(filled + "for i = 1, 9 do t[1000500 + i * 131071] = true end").bars, 0);
}

scene::Tally countedNodeByNode(const TableState& state) {
  scene::Tally tally;
  std::vector<std::uint32_t> lengths(state.nodes.size());
  for (std::uint32_t index = 0; index < state.nodes.size(); ++index) {
    const NodeState& node = state.nodes[index];
    if (node.isFree()) continue;
    ++(node.isLive() ? tally.live : tally.emptied);
    tally.longestChain = std::max(tally.longestChain, ++lengths.at(node.home.value));
  }
  return tally;
}

TEST(Map, CachedCountsFollowTheTableForwardsAndBack) {
  const SharedTrace trace = run(R"(t = {}
    for i = 1, 12 do t[i * 1023 * 511 * 255] = true end
    for i = 1, 900 do t["k" .. i] = i if i % 3 == 0 then t["k" .. i - 1] = nil end end)");
  const TableId table = trace->findTable("t", trace->lastStep()).value();
  Replay replay{trace};
  scene::OccupancyCache cache;
  std::mt19937 random(1);
  for (int turn = 0; turn < 200; ++turn) {
    replay.seek({convert<std::uint32_t>(trace->lastStep().number - random() % 5000)});
    const TableState& state = *replay.world().find(table);
    scene::Tally tally;
    cache.of(table, scene::Age::Current, state.nodes)
        .count(tally, 0, state.nodes.size(), scene::Measuring::EveryChain);
    const scene::Tally expected = countedNodeByNode(state);
    ASSERT_EQ(tally.live, expected.live);
    ASSERT_EQ(tally.emptied, expected.emptied);
    ASSERT_EQ(tally.longestChain, expected.longestChain);
  }
}

}  // namespace
}  // namespace moonscope::test
