// Each mechanism's picture says the right thing.
#include <gmock/gmock.h>

#include "tests/app/scene/stage.h"

namespace moonscope::test {
namespace {

using namespace scene;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

std::vector<std::string> wordsAtLast(std::string_view eventName, std::string_view script,
                                     LuaVersion version = LuaVersion::Lua54) {
  Stage stage{run(script, version)};
  stage.seekLast(eventName);
  return wordsOf(stage.picture());
}

TEST(SceneMechanism, HashingShowsTheArithmeticOfTheRelease) {
  EXPECT_THAT(wordsAtLast("main_position", relocationScript), Contains("104 % 7 = 6"));
  EXPECT_THAT(wordsAtLast("main_position", relocationScript, LuaVersion::Lua53),
              Contains("104 % 8 = 0"));
  EXPECT_THAT(wordsAtLast("main_position", relocationScript, LuaVersion::Lua51),
              Contains("405a0000 00000000"));
  EXPECT_THAT(wordsAtLast("main_position", "local t = {[1.5] = 1}"),
              IsSupersetOf({"0.75 × 2^1", "0x60000001", "1610612737 % 1 = 0"}));
  EXPECT_THAT(wordsAtLast("convert_key", "local t = {1, 2} t[2.0] = 3"), Contains("2.0 → 2"));
}

TEST(SceneMechanism, ALongStringShowsHowManyBytesCount) {
  constexpr std::string_view script = "local t = {[('x'):rep(70)] = 1}";
  EXPECT_THAT(wordsAtLast("main_position", script, LuaVersion::Lua53),
              Contains(HasSubstr("23 of 70 bytes")));
  EXPECT_THAT(wordsAtLast("main_position", script), Contains(HasSubstr("all 70 bytes")));
}

TEST(SceneMechanism, TheCensusTestsSizesInTurnAndThenDecides) {
  constexpr std::string_view script = "local t = {'a', 'b', 'c', 'd'} t[100] = 1 t[6] = 'f'";
  EXPECT_THAT(wordsAtLast("census", script),
              testing::AllOf(Contains("65–128"), Not(Contains("yes"))));
  const auto decided = wordsAtLast("decide", script);
  EXPECT_EQ(std::count(decided.begin(), decided.end(), "yes"), 4);
  EXPECT_THAT(decided,
              IsSupersetOf({"more than n/2?", "Array part: 8 slots", "Hash part: 1 node"}));
  EXPECT_THAT(wordsAtLast("release", script),
              IsSupersetOf({"4 → 8", "grows", "1 → 1", "the same"}));
}

TEST(SceneMechanism, AShrinkingArraySaysSo) {
  EXPECT_THAT(wordsAtLast("release", "local t = {1, nil, nil, 4} t.x = 1"),
              IsSupersetOf({"4 → 1", "shrinks", "1 entry moved"}));
}

TEST(SceneMechanism, LengthShowsItsBoundsAndEveryBorder) {
  constexpr std::string_view script =
      "local t = {1, 2, nil, 4, nil, nil, 7, nil, [20] = 1} return #t";
  EXPECT_THAT(wordsAtLast("length_probe", script, LuaVersion::Lua53),
              Contains("a border lies between 4 and 5"));
  EXPECT_THAT(wordsAtLast("border", script, LuaVersion::Lua53),
              IsSupersetOf({"valid borders: 2, 4, 7, 20", "# = 4"}));
}

TEST(SceneMechanism, FreeClearedAndDeadNodesAreNamed) {
  const auto words = wordsAtLast(
      "kill_key", "local t = {a = 1, [5] = 1, [6] = 1} t.a = nil t[5] = nil collectgarbage()");
  EXPECT_THAT(words, IsSupersetOf({"free", "cleared", "dead: only its address", "was",
                                   "1 free · 2 cleared"}));
}

TEST(SceneMechanism, AnIndexProbedTwiceShowsBothTurns) {
  EXPECT_THAT(wordsAtLast("border", "return #{1, 2, 3, 4, 5, 6, nil, nil}"), Contains("2,5"));
}

TEST(SceneMechanism, AlimitShowsWhileTheLengthIsSought) {
  constexpr std::string_view script = "return #{1, 2, 3, 4}";
  EXPECT_THAT(wordsAtLast("write", script), Not(Contains("alimit 4")));
  EXPECT_THAT(wordsAtLast("border", script), Contains("alimit 4"));
}

TEST(SceneMechanism, ATraversalListsTheKeysThatItGave) {
  EXPECT_THAT(wordsAtLast("exhausted", "for _ in pairs{[1] = 1, [2] = 2, [3] = 3, [4] = 4} do end"),
              Contains("3, 1, 2, 4"));
  EXPECT_THAT(wordsAtLast("exhausted", "local t = {1, 2, 3} for k in pairs(t) do t[k] = nil end"),
              Contains("1, 2, 3"));
  EXPECT_THAT(wordsAtLast("visit", "return next({1, 2, 3}, 2)"), Contains("…"));
}

TEST(SceneMechanism, ALoopIsNotMistakenForAnotherOverTheSameTable) {
  constexpr std::string_view start = "local t = {1, 2, 3}\nfor k in pairs(t) do";
  for (const char* inner : {"\nfor _ in pairs(t) do end", "\nnext(t)"}) {
    const std::string script = fmt::format("{} {} t[k] = nil end", start, inner);
    EXPECT_THAT(wordsAtLast("exhausted", script), Contains("1, 2, 3"));
    EXPECT_THAT(wordsAtLast("write", fmt::format("{} t[k] = nil {} end", start, inner)),
                Contains("loop"));
  }
  EXPECT_THAT(wordsAtLast("exhausted", fmt::format("{} next(t) t[k] = nil end", start)),
              Contains(HasSubstr("…")));
}

TEST(SceneMechanism, AStoreInsideALoopShowsWhereTheLoopStands) {
  constexpr std::string_view start =
      "local t = {[56] = 1, [57] = 2, [61] = 3, [112] = 4, [168] = 5}"
      "for k in pairs(t) do if k == 61 then t[62] = 6 ";
  Stage stage{run(fmt::format("{} end end", start))};
  stage.seekLast("relocate");
  const Scene picture = stage.picture();
  const Rect cell = cellOf(picture, Place::at(NodeIndex{5}));
  EXPECT_THAT(wordsIn(picture, cell.moved({0, -cell.height})), Contains("loop"));
  EXPECT_THAT(wordsAtLast("relocate", fmt::format("{} break end end", start)),
              Not(Contains("loop")));
}

TEST(SceneMechanism, ALookupGoesDownToEachMetatableAndUpFromItsIndexField) {
  Stage stage{run(R"(local Base = {hello = 1}
    local Class = setmetatable({a = 1}, {__index = Base})
    local object = setmetatable({b = 1}, {__index = Class})
    return object.hello)")};
  stage.seekLast("read");
  const std::vector<std::string> header =
      wordsIn(stage.picture(), {0, 0, smallPanel.width, stage.picture().viewport.top});
  EXPECT_THAT(header, testing::ElementsAre("object", "Class", "Base", "Base.hello"));
  const Scene picture = stage.picture();
  const Rect below{0, picture.viewport.bottom(), smallPanel.width, smallPanel.height};
  EXPECT_THAT(wordsIn(picture, below),
              testing::UnorderedElementsAre("metatable", "metatable#5", "__index", "Class",
                                            "metatable", "metatable#3", "__index", "Base"));
}

TEST(SceneMechanism, AnOperatorShowsWhatEachOperandsMetatableHas) {
  Stage stage{run(R"(local empty, full = {}, {__add = print}
    local a, b = setmetatable({}, empty), setmetatable({}, full)
    return a + b)")};
  stage.seekLast("follow");
  const Scene picture = stage.picture();
  const Rect left{0, picture.viewport.bottom(), smallPanel.width / 2, smallPanel.height};
  EXPECT_THAT(wordsIn(picture, left),
              testing::UnorderedElementsAre("metatable", "empty", "__add", "none"));
  EXPECT_THAT(wordsIn(picture, left.moved({left.width, 0})),
              testing::UnorderedElementsAre("metatable", "full", "__add", "print"));
}

TEST(SceneMechanism, AMetatableThatBothOperandsShareIsSaidToBeOne) {
  Stage stage{run(R"(local meta = {}
    local a, b = setmetatable({}, meta), setmetatable({}, meta)
    return a + b)")};
  stage.seekLast("consult");
  EXPECT_THAT(wordsOf(stage.picture()), testing::IsSupersetOf({"metatable", "the same"}));
}

TEST(SceneMechanism, ATableValueLinksToItsTable) {
  Stage stage{run("local inner = {} local outer = {inner}")};
  stage.seekLast("write");
  const Scene picture = stage.picture();
  ASSERT_EQ(picture.links.size(), 1U);
  EXPECT_EQ(picture.links[0].table, stage.replay().trace().scriptTables.front());
  EXPECT_TRUE(encloses(cellOf(picture, Place::slot(1)), picture.links[0].rect));
}

TEST(SceneMechanism, AQuestionShowsTheStatementAndNothingThatFollowsFromIt) {
  Stage stage{run(relocationScript)};
  for (const std::string_view eventName : {"main_position", "insert"}) {
    stage.seekLast(eventName);
    Subject subject = stage.subject();
    subject.showing = Showing::Question;
    const Scene picture = stage.build(subject);
    EXPECT_THAT(wordsOf(picture), Contains(HasSubstr("104")).Times(1));
    EXPECT_THAT(wordsOf(picture), Contains("t[104] = \"new\""));
    EXPECT_FALSE(picture.focus);
  }
}

TEST(SceneMechanism, ABlankDiagramHasEveryPlaceAndNoContent) {
  Stage stage{run(relocationScript)};
  stage.seekLast("insert");
  Subject subject = stage.subject();
  subject.showing = Showing::Blank;
  const Scene picture = stage.build(subject);
  EXPECT_EQ(picture.targets.size(), 4U + 8U);
  for (const Target& target : picture.targets)
    EXPECT_THAT(wordsIn(picture, target.rect), testing::IsEmpty());
  EXPECT_THAT(all<Line>(picture), testing::IsEmpty());
}

TEST(SceneScale, AnyZoomOfAHugeTableHasFewShapesAndReachesAnyPlace) {
  Stage stage{
      run("local t = {} for i = 1, 1 << 20 do t[i] = i end for i = 1, 1 << 17 do t[-i] = i end")};
  stage.seekLast("insert");
  const Scene whole = stage.picture(largePanel);
  EXPECT_TRUE(encloses(whole.viewport, whole.bounds));
  for (int doublings = 0; convert<float>(1 << doublings) < whole.largestZoom; ++doublings) {
    View view = largePanel;
    const auto zoom = convert<float>(1 << doublings);
    view.camera = {zoom, whole.viewport.centre() - whole.focus.value().centre() * zoom};
    EXPECT_THAT(stage.picture(view, 0.5F).shapes.size(),
                testing::AllOf(testing::Gt(30U), testing::Lt(4000U)))
        << zoom;
  }
  for (const Place place :
       {Place::slot(1), Place::slot(987654), Place::slot(1U << 20U), Place::at(NodeIndex{77777})}) {
    View view = largePanel;
    view.camera = cameraOn(stage.subject(), view, place);
    const Scene near = stage.picture(view);
    EXPECT_LE(view.camera.zoom, near.largestZoom);
    EXPECT_THAT(wordsIn(near, cellOf(near, place)),
                Contains(std::to_string(stage.moment().after->valueAt(place).asInteger())));
  }
}

TEST(SceneScale, CountsAreGroupedButKeysAreNot) {
  EXPECT_THAT(
      wordsAtLast("write", "local t = {} for i = 1, 2000 do t[i] = i end"),
      testing::AllOf(Contains(HasSubstr("2,000 of 2,048 slots")), Contains("t[2000] = 2000")));
}

TEST(SceneScale, LongKeysThatDifferOnlyInTheMiddleShowThatPart) {
  Stage stage{
      run("local t, head, tail = {}, ('h'):rep(61), ('t'):rep(68)\n"
          "for n = 10, 73 do t[head .. n .. tail] = true end")};
  stage.seekLast("insert");
  for (const View& view : {smallPanel, largePanel, projector}) {
    const Scene picture = stage.picture(view);
    for (std::uint32_t node = 0; node < 64; ++node) {
      const Place place = Place::at(NodeIndex{node});
      const StringId key = stage.moment().after->keyAt(place).asString();
      const std::string middle{stage.replay().trace().strings[key].substr(61, 2)};
      EXPECT_THAT(wordsIn(picture, cellOf(picture, place)),
                  Contains(testing::ContainsRegex("…h*" + middle)));
    }
  }
}

TEST(SceneScale, TheMapShowsWhereAnArrayIsEmpty) {
  Stage stage{
      run("local t = {} for i = 1, 65536 do t[i] = i end for i = 1, 32768 do t[i] = nil end")};
  stage.seekLast("write");
  const Scene picture = stage.picture();
  const auto blueAt = [&](float down) {
    for (const Box& box : all<Box>(picture)) {
      if (overlap(inflated(box.rect, 1), around(within(picture.bounds, 0.3F, down))))
        return convert<int>(box.fill.blue);
    }
    return -1;
  };
  EXPECT_EQ(blueAt(0.25F), themeNamed(ThemeName::Dark).raised.blue);
  EXPECT_GT(blueAt(0.75F), 160);
}

}  // namespace
}  // namespace moonscope::test
