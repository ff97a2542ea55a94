#include "core/explain/profile/profile.h"

#include "tests/core/explain/explaining.h"
#include "tests/core/explain/remedies.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

std::vector<std::string> titlesOf(const Profile& profile) {
  std::vector<std::string> titles;
  for (const Finding& finding : profile.findings) titles.push_back(finding.evidence);
  return titles;
}

TEST(Profile, StopsWhenAsked) {
  std::stop_source source;
  source.request_stop();
  const SharedTrace trace = run("t = {1, 2}");
  EXPECT_THAT(profileOf(trace, english(), source.get_token()).byLine, IsEmpty());
  EXPECT_THAT(historyOf(*trace, {}, 400, source.get_token()), IsEmpty());
}

TEST(Profile, EachRemedyLowersWhatItPromisesAndEndsTheFinding) {
  for (const Remedy& remedy : remedies()) {
    for (const LuaVersion version : installedVersions()) {
      if (!isTried(version) || version < remedy.from || version > remedy.to) continue;
      SCOPED_TRACE(fmt::format("{} on {}", remedy.advice, versionName(version)));
      const Profile before = profileOf(run(remedy.before, version), english());
      ASSERT_EQ(before.findings.size(), 1) << testing::PrintToString(titlesOf(before));
      EXPECT_EQ(before.findings[0].kind, remedy.kind);
      EXPECT_THAT(before.findings[0].remedy, HasSubstr(std::string{remedy.advice}));

      const SharedTrace cured = run(remedy.after, version);
      ASSERT_EQ(cured->outcome.ending, Ending::Finished) << cured->outcome.message;
      const Profile after = profileOf(cured, english());
      EXPECT_LT(remedy.measure(after), remedy.measure(before));
      EXPECT_THAT(titlesOf(after), IsEmpty());
    }
  }
}

TEST(Profile, CleanCodeGetsNoFinding) {
  constexpr std::string_view script = R"(
local Point = {}
Point.__index = Point
function Point.new(x, y) return setmetatable({x = x, y = y}, Point) end
function Point:sum() return self.x + self.y end
local points = {}
for i = 1, 2000 do points[#points + 1] = Point.new(i, i * 37 % 101) end
table.sort(points, function(a, b) return a.y < b.y end)
local counts, byId = {}, {}
for _, point in ipairs(points) do
  local word = "w" .. point:sum() % 700
  counts[word] = (counts[word] or 0) + 1
  byId[point.x * 7919 % 100003] = point
end
local initials = {}
for letter in ("the quick brown fox jumps over the lazy dog"):gmatch("%a") do
  initials[letter] = (initials[letter] or 0) + 1
end
local stack = {name = "undo", limit = 500, dirty = false}
for i = 1, 500 do table.insert(stack, i) end
for i = 1, 200 do table.remove(stack) end
local grid = {}
for row = 1, 30 do grid[row] = {} for column = 1, 30 do grid[row][column] = 0 end end
print(#stack, table.concat(grid[1])))";
  for (const LuaVersion version : installedVersions()) {
    if (!isTried(version)) continue;
    const SharedTrace trace = run(script, version);
    ASSERT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message;
    EXPECT_THAT(titlesOf(profileOf(trace, english())), IsEmpty()) << versionName(version);
  }
}

TEST(Profile, RowsGiveWorkToItsLineAndMemoryToTheCreatingLine) {
  const SharedTrace trace = run(R"(local t = {}
for i = 1, 5 do t[i] = i end
local u = {[7] = 1, [14] = 2, [21] = 3, [1] = 4, [2] = 5})");
  const Profile profile = profileOf(trace, english());
  const ProfileRow& filling = profile.byLine.at(0);
  EXPECT_EQ(filling.line, 2);
  EXPECT_EQ(filling.costs.operations, 5);
  EXPECT_EQ(filling.costs.rehashes, 4);
  EXPECT_EQ(std::get<event::Census>(EventReader{trace}.at(filling.step).event).key,
            Value::integer(5));

  const ProfileRow& made = profile.byCreator.at(0);
  EXPECT_EQ(made.line, 1);
  EXPECT_EQ(made.name, "t");
  EXPECT_EQ(made.costs.rehashes, 4);
  EXPECT_EQ(made.bytesHeld, 56 + 8 * 16);
  EXPECT_EQ(made.bytesEmpty, 3 * 16);
  EXPECT_EQ(profile.total.bytesEmpty, 3 * 16 + 3 * 24);
  EXPECT_THAT(profile.chainLengths, ElementsAre(5, 2, 0, 1));
}

Sample measured(const Replay& replay, const std::vector<TableId>& tables) {
  Sample sum;
  for (const TableId id : tables) {
    const auto table = replay.table(id);
    if (!table) continue;
    sum.arraySize += table->array.size();
    sum.nodeCount += table->nodes.size();
    sum.bytes += tableBytes(LuaVersion::Lua54, table->array.size(), table->nodes.size());
    if (table->isResizing()) sum.step = replay.step();
    sum.liveKeys += table->liveSlots + table->liveNodes;
  }
  return sum;
}

TEST(Profile, HistoryAgreesWithReplay) {
  const SharedTrace trace = run(randomScript({5, 40, 60, Collector::Running}));
  ASSERT_GT(trace->events.chunkCount(), 1);
  const TableId last = trace->findTable("t", trace->lastStep()).value();
  for (const TableId subject : {TableId{}, last}) {
    const std::vector<Sample> samples = historyOf(*trace, subject, 50);
    ASSERT_TRUE(samples.size() > 20 && samples.size() <= 51) << samples.size();
    EXPECT_EQ(samples.back().step, trace->lastStep());
    Replay replay{trace};
    for (const Sample& sample : samples) {
      replay.seek(sample.step);
      const Sample truth = measured(replay, subject ? std::vector{subject} : trace->scriptTables);
      EXPECT_EQ(std::tie(sample.arraySize, sample.nodeCount, sample.bytes),
                std::tie(truth.arraySize, truth.nodeCount, truth.bytes));
      // In a resize, the history also counts the keys that are still in the old parts.
      EXPECT_TRUE(sample.liveKeys == truth.liveKeys ||
                  (truth.step == sample.step && sample.liveKeys > truth.liveKeys));
    }
  }
}

TEST(Profile, ARunWithoutStepsIsEmpty) {
  const SharedTrace trace = run("this is not Lua");
  EXPECT_THAT(profileOf(trace, english()).byLine, IsEmpty());
  EXPECT_THAT(historyOf(*trace), IsEmpty());
}

}  // namespace
}  // namespace moonscope::test
