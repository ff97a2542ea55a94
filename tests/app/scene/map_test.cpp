#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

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

// What decides the look of a tile, for each run of places. Shorter chains than three have no bar.
using TileFacts = std::array<std::uint32_t, 4>;
constexpr std::uint32_t placesPerRun = 16;

std::vector<TileFacts> countedNodeByNode(const Parts& parts) {
  std::vector<std::uint32_t> lengths(parts.nodes.size());
  for (std::uint32_t index = 0; index < parts.nodes.size(); ++index) {
    if (!parts.nodes[index].isFree()) ++lengths.at(parts.nodes[index].home.value);
  }
  std::vector<TileFacts> runs(parts.nodes.size() / placesPerRun);
  for (std::uint32_t index = 0; index < runs.size() * placesPerRun; ++index) {
    const NodeState& node = parts.nodes[index];
    if (node.isFree()) continue;
    auto& [live, emptied, inMidChain, longest] = runs[index / placesPerRun];
    ++(node.isLive() ? live : emptied);
    const bool middle = node.home.value != index && node.next;
    inMidChain += middle ? 1 : 0;
    const bool measured = node.isLive() || middle || lengths[index] >= scene::unusualChain;
    if (measured && lengths[node.home.value] >= 3)
      longest = std::max(longest, lengths[node.home.value]);
  }
  return runs;
}

std::vector<TileFacts> countedBy(const scene::Occupancy& occupancy, const Parts& parts) {
  std::vector<TileFacts> runs;
  for (std::uint32_t end = placesPerRun; end <= parts.nodes.size(); end += placesPerRun) {
    scene::TileCounts counts;
    occupancy.count(counts, end - placesPerRun, end, scene::Measuring::EveryChain);
    runs.push_back({counts.live, counts.emptied, counts.inMidChain,
                    counts.longestChain < 3 ? 0 : counts.longestChain});
  }
  return runs;
}

TEST(Map, CachedCountsFollowTheTableForwardsAndBack) {
  const SharedTrace trace = run(R"(t = {}
    for i = 1, 12 do t[i * 2047 * 1023 * 511] = true end
    for i = 1, 2500 do t["k" .. i] = i if i % 3 == 0 then t["k" .. i - 1] = nil end end)");
  const TableId table = trace->findTable("t", trace->lastStep()).value();
  Replay replay{trace};
  scene::OccupancyCache cache;
  std::mt19937 random(1);
  std::set<std::string_view> seen;
  for (int turn = 0; turn < 300; ++turn) {
    replay.seek({convert<std::uint32_t>(100 + random() % (trace->lastStep().number - 100))});
    const TableState& state = *replay.world().find(table);
    ASSERT_EQ(countedBy(cache.of(table, Part::Hash, scene::Age::Current, state), state),
              countedNodeByNode(state));
    std::vector<TileFacts> old =
        countedBy(cache.of(table, Part::Hash, scene::Age::Old, state.old), state.old);
    std::vector<TileFacts> expected = countedNodeByNode(state.old);
    // An old part has no bars.
    for (std::size_t at = 0; at < old.size(); ++at) old[at].back() = expected[at].back();
    ASSERT_EQ(old, expected);
    seen.insert(state.survey.empty()       ? "small"
                : state.old.survey.empty() ? "large"
                                           : "large and old");
  }
  EXPECT_EQ(seen.size(), 3U);
}

}  // namespace
}  // namespace moonscope::test
