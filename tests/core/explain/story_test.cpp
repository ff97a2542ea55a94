// What pointing at a place and searching for one give.
#include "core/explain/narration/story.h"

#include "core/player/search.h"
#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

struct AtEnd {
  explicit AtEnd(std::string_view script) : replay(run(script)) {
    replay.seek(replay.trace().lastStep());
    table = replay.trace().findTable("t", replay.step()).value();
  }
  Story story(Place place) const { return storyOf(replay, table, place, english()); }
  std::vector<std::string> found(std::string_view typed, std::size_t most = 20) const {
    std::vector<std::string> labels;
    for (const Match& match : search({replay, table}, typed, most)) labels.push_back(match.label);
    return labels;
  }

  Replay replay;
  TableId table;
};

TEST(Story, AGuestKnowsItsHomeItsWriterAndWhoDisplacedIt) {
  const AtEnd end{relocationScript};
  const Story story = end.story(Place::at(NodeIndex{5}));
  EXPECT_EQ(story.title, "Node 5: t[121] = true");
  EXPECT_THAT(story.lines, ElementsAre(HasSubstr("main position is node 2"), HasSubstr("line 5"),
                                       HasSubstr("104 displaced it from node 6 at line 7"),
                                       HasSubstr("node 7")));
  EXPECT_TRUE(std::holds_alternative<event::Relocate>(end.replay.events().at(story.step).event));
}

TEST(Story, TheWriterIsNotTheLineThatRehashed) {
  const AtEnd end{"t = {}\nt[2] = {}\nt[1] = 0"};
  const Story story = end.story(Place::slot(2));
  EXPECT_THAT(story.lines, Contains(HasSubstr("Written by line 2")));
  EXPECT_EQ(Value::table(story.link), end.replay.table(end.table)->valueAt(Place::slot(2)));
}

TEST(Search, FindsKeysHoweverTheyAreTyped) {
  const AtEnd end{R"(t = {"a", [104] = 1, ["104"] = 2, [1.5] = 3, name = 4, surname = 5, [true] = 6,
                     paths = {home = 7}})"};
  EXPECT_THAT(end.found("104"), testing::UnorderedElementsAre("t[104] = 1", "t[\"104\"] = 2"));
  EXPECT_THAT(end.found("\"104\""), ElementsAre("t[\"104\"] = 2"));
  EXPECT_THAT(end.found("t[1.0]"), ElementsAre("t[1] = \"a\""));
  EXPECT_THAT(end.found("1.5"), ElementsAre("t[1.5] = 3"));
  EXPECT_THAT(end.found("true"), ElementsAre("t[true] = 6"));
  EXPECT_THAT(end.found(" name "), ElementsAre("t.name = 4", "t.surname = 5"));
  EXPECT_THAT(end.found("t.paths.home"), ElementsAre("t.paths.home = 7"));
  for (const char* typed : {"", "]", "[]", "t[", "zebra", "table#99999999999", "..."}) {
    EXPECT_THAT(end.found(typed), IsEmpty()) << typed;
  }
}

TEST(Search, FindsOneTableAmongManyButNotBeforeItExists) {
  AtEnd end{"t = {} for i = 1, 5000 do t[i] = {} end"};
  EXPECT_THAT(end.found("t[4321]"), Contains("t[4321]"));
  EXPECT_THAT(end.found(fmt::format("table#{}", end.table.value), 1), ElementsAre("t"));
  EXPECT_EQ(end.found("t[4", 7).size(), 7);
  end.replay.seek(Step{500});
  EXPECT_THAT(end.found("t[4321]"), IsEmpty());
}

}  // namespace
}  // namespace moonscope::test
