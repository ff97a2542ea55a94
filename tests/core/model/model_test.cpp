// The model as a library, with no interpreter. tests/core/record holds it against real Lua.
#include <gmock/gmock.h>

#include "core/model/length.h"
#include "core/model/store.h"
#include "core/model/string_pool.h"

namespace moonscope::model {
namespace {

using testing::ElementsAre;

class Model : public testing::Test {
 protected:
  auto collect() {
    events.clear();
    return [this](const auto& event) { events.emplace_back(event); };
  }
  void store(std::int64_t key, Value value = Value::boolean(true)) {
    set(rules, table, Key{Value::integer(key)}, value, NewIndex::Absent, collect());
  }
  std::vector<std::string_view> names() const {
    std::vector<std::string_view> found;
    for (const Event& each : events)
      found.push_back(std::visit([](const auto& e) { return e.name; }, each));
    return found;
  }

  Rules rules = rulesFor(LuaVersion::Lua54);
  Table table = create(rules, 0, 8, silently);
  std::vector<Event> events;
};

TEST_F(Model, ANewKeyIsChainedBehindAnOccupantThatIsAtHome) {
  store(100);
  EXPECT_THAT(names(), ElementsAre("main_position", "insert"));
  store(107);
  EXPECT_THAT(names(),
              ElementsAre("main_position", "probe", "collision", "free_scan", "link", "insert"));
  EXPECT_EQ(table.nodes[2].next, NodeIndex{7});
}

TEST_F(Model, AGuestMovesOutOfTheWay) {
  for (const int key : {100, 107, 121}) store(key);
  store(104);
  EXPECT_THAT(events, testing::Contains(
                          Event{event::Relocate{Value::integer(121), NodeIndex{6}, NodeIndex{5}}}));
  EXPECT_EQ(table.nodes[2].next, NodeIndex{5});
  EXPECT_EQ(table.nodes[5].next, NodeIndex{7});
  EXPECT_EQ(table.nodes[6].key.value, Value::integer(104));
}

TEST_F(Model, ARehashTakesTheLargestArrayThatIsOverHalfFull) {
  table = create(rules, 4, 1, silently);
  for (const int key : {1, 2, 3, 4, 100}) store(key);
  store(6);
  EXPECT_THAT(events, testing::Contains(Event{
                          event::Census{Value::integer(6), {1, 1, 2, 1, 0, 0, 0, 1}, 6, true}}));
  EXPECT_THAT(events, testing::Contains(Event{event::Decide{8, 5, 1, 0, 1}}));
  EXPECT_EQ(table.array[5], Value::boolean(true));
}

TEST_F(Model, AReadChangesTheLengthIn54) {
  table = create(rules, 16, 0, silently);
  for (int key = 1; key <= 14; ++key) store(key);
  EXPECT_EQ(length(rules, table, 0, silently), 14);
  store(12, {});
  EXPECT_EQ(length(rules, table, 0, silently), 14);
  get(rules, table, Key{Value::integer(16)}, silently);
  EXPECT_EQ(length(rules, table, 0, silently), 11);
}

TEST(TableBytes, FollowEachReleasesLayout) {
  EXPECT_EQ(tableBytes(LuaVersion::Lua51, 4, 8), 448U);
  EXPECT_EQ(tableBytes(LuaVersion::Lua54, 4, 8), 312U);
  EXPECT_EQ(tableBytes(LuaVersion::Lua55, 4, 8), 288U);
}

TEST(Strings, ThatAreEqualGetOneIdHoweverTheyWereAdded) {
  StringPool pool;
  for (int n = 0; n < 500; ++n) pool.append(std::to_string(n));
  for (std::uint32_t n = 0; n < 2000; ++n) ASSERT_EQ(pool.intern(std::to_string(n)), StringId{n});
  EXPECT_EQ(pool.intern("1999"), StringId{1999});
  EXPECT_EQ(pool[pool.intern({"a\0b", 3})].size(), 3U);
}

}  // namespace
}  // namespace moonscope::model
