// On a slide no text is small, and a table of any size makes good use of the room.
#include <gmock/gmock.h>

#include <bit>

#include "core/text/literal.h"
#include "tests/app/scene/checks.h"

namespace moonscope::test {
namespace {

using namespace scene;
using testing::Contains;
using testing::IsSupersetOf;

void expectLegible(const Stage& stage, const Scene& picture, const View& view) {
  expectTidy(stage, picture, view);
  for (const Label& label : all<Label>(picture))
    ASSERT_GE(label.size, view.leastText) << label.text;
}

// Unless a census has the whole view, each place shows its index, and any short key and value
// whole.
void expectWhole(const Stage& stage, const Scene& picture) {
  constexpr std::size_t longestWhole = 4;
  const TableState* table = stage.moment().after.get();
  if (table == nullptr || picture.viewport.height <= 0) return;
  // An operation on a userdata is filed under its metatable, of which only a card is drawn.
  const Event& first = stage.replay().events().at(stage.moment().operation.first).event;
  if (const auto* asked = std::get_if<event::Consult>(&first);
      asked != nullptr && !asked->object.is(Kind::Table))
    return;
  std::size_t cells = 0;
  const std::vector<Label> labels = all<Label>(picture);
  for (const Target& target : picture.targets) {
    if (target.table != stage.moment().operation.table ||
        !picture.viewport.contains(target.rect.centre()))
      continue;
    ++cells;
    const Place place = target.place;
    std::vector<std::string> wanted{place.inArray() ? fmt::format("[{}]", place.index)
                                                    : std::to_string(place.index)};
    if (!table->valueAt(place).isNil()) {
      wanted.push_back(literal(stage.replay().trace(), table->valueAt(place)));
      if (!place.inArray()) wanted.push_back(literal(stage.replay().trace(), table->keyAt(place)));
    }
    Rect withIndex = target.rect;
    withIndex.cutTop(-0.6F * target.rect.height);
    for (const std::string& words : wanted) {
      ASSERT_TRUE(words.size() > longestWhole ||
                  std::ranges::any_of(labels,
                                      [&](const Label& label) {
                                        return label.text == words && withIndex.contains(label.at);
                                      }))
          << words << " is missing";
    }
  }
  ASSERT_EQ(cells, table->places());
}

class SceneSlides : public testing::TestWithParam<LuaVersion> {};

// Each step is drawn in every view. Languages and screen sizes take turns.
TEST_P(SceneSlides, EveryStepOfEveryLessonIsLegible) {
  std::size_t turn = 0;
  for (const auto& file : std::filesystem::directory_iterator(sourceFolder() / "assets/lessons")) {
    if (file.path().extension() != ".lua") continue;
    SCOPED_TRACE(file.path().filename().string());
    const SharedTrace trace = runFile(file.path(), {.version = GetParam()});
    if (trace->scriptTables.empty()) continue;  // a lesson on another topic
    for (const Language language : {Language::English, Language::Chinese}) {
      Stage stage{trace, language};
      stage.forEachStep([&] {
        const float scale = ++turn % 4 == 0 ? 1.4F : 1;
        for (const View& each : slides) {
          const View view = slide(each.width, each.height, scale);
          SCOPED_TRACE(fmt::format("{}x{}", view.width, view.height));
          const Scene picture = stage.picture(view);
          expectLegible(stage, picture, view);
          // In a comparison, a search for the length may leave the table no room for small print.
          if (each.width > 700 || stage.moment().operation.kind != OperationKind::Length)
            expectWhole(stage, picture);
        }
      });
    }
  }
  EXPECT_GT(turn, 1000U);
}

INSTANTIATE_TEST_SUITE_P(Versions, SceneSlides, testing::ValuesIn(installedVersions()));

TEST(SceneSlide, ALargeTableLosesDetailAndKeepsItsType) {
  Stage stage{run("local t = {} for i = 1, 300 do t[i] = i t['k' .. i] = #t end")};
  stage.forEachStep(
      [&] {
        for (const View& view : slides) {
          SCOPED_TRACE(fmt::format("{}x{}", view.width, view.height));
          expectLegible(stage, stage.picture(view), view);
        }
      },
      37);
}

TEST(SceneSlide, ASmallTableFillsAFifthOfItsViewportAndIsCentred) {
  for (const std::string_view script :
       {"local t = {1, 2}", "local t = {x = 1, y = 2}", "local t = {1, 2, 3, x = 1, y = 2}",
        "local t = {1, 2, 3, 4, 5, 6, 7, 8}"}) {
    Stage stage{run(script)};
    stage.seekLast(script.find('x') == std::string_view::npos ? "write" : "insert");
    Subject atRest = stage.subject();
    atRest.moment = nullptr;
    for (const View& view : {smallPanel, largePanel, projector, fullSlide, narrowSlide,
                             comparedSlide, slide(880, 570)}) {
      SCOPED_TRACE(fmt::format("{} in {}x{}", script, view.width, view.height));
      const Scene picture = stage.build(atRest, view);
      expectLegible(stage, picture, view);
      const Rect& bounds = picture.bounds;
      const Rect& viewport = picture.viewport;
      // Eight slots fill the width of a wide view in one row.
      if (script.find('8') != std::string_view::npos && view.width != narrowSlide.width) continue;
      EXPECT_GT(bounds.width * bounds.height, viewport.width * viewport.height / 5);
      EXPECT_NEAR(bounds.centre().x, view.width / 2, view.width / 20);
    }
  }
}

Place nodeAt(std::uint32_t index) { return Place::at(NodeIndex{index}); }

// What is written in a cell, over it or on its edges.
std::vector<std::string> wordsAround(const Scene& picture, const Rect& cell, const View& view) {
  const float line = std::max(view.leastText, cell.height / 3);
  return wordsIn(picture, cell.inset(-line / 2, -2 * line));
}

void expectNamed(const Stage& stage, const std::vector<Pointer>& pointers, const View& view) {
  SCOPED_TRACE(fmt::format("{}x{}", view.width, view.height));
  Subject subject = stage.subject();
  subject.pointers = pointers;
  const Scene picture = stage.build(subject, view);
  expectLegible(stage, picture, view);
  const std::vector<Label> labels = all<Label>(picture);
  for (std::size_t position = 0; position < pointers.size(); ++position) {
    const auto& [name, place, age] = pointers[position];
    const Rect cell = cellOf(picture, place);
    EXPECT_EQ(distance(cell.corner(), cellOf(stage.picture(view), place).corner()), 0);
    const std::string index = fmt::format("{}", place.index);
    EXPECT_THAT(wordsAround(picture, cell, view),
                IsSupersetOf({name, place.inArray() ? "[" + index + "]" : index}));
    const auto label = std::ranges::find(labels, name, &Label::text);
    ASSERT_NE(label, labels.end()) << name;
    EXPECT_EQ(label->color.red, pointerColor(themeNamed(ThemeName::Dark), position).red);
  }
}

TEST(SceneSlide, PointersAreNamedAtTheirPlacesAndMoveNothing) {
  Stage stage{run(relocationScript)};
  stage.seekLast("relocate");
  const std::vector<Pointer> pointers{{"mp", nodeAt(6)},
                                      {"othern", nodeAt(2)},
                                      {"f", nodeAt(5)},
                                      {"n", nodeAt(6)},
                                      {"i", Place::slot(2)}};
  for (const View& view : {smallPanel, halfPanel}) expectNamed(stage, pointers, view);
  for (const View& view : slides) expectNamed(stage, pointers, view);
}

TEST(SceneSlide, NarrowSlotsKeepTheirIndicesBesidePointers) {
  Stage sixteen{run("local t = {} for i = 1, 13 do t[i] = i end return #t")};
  sixteen.seekLast("length_probe");
  for (const View& view : {fullSlide, lowSlide})
    expectNamed(sixteen, {{"i", Place::slot(13)}, {"m", Place::slot(13)}, {"j", Place::slot(14)}},
                view);
  Stage eight{run("return #{1, 2, 3, 4, 5, 6, nil, nil}")};
  eight.seekLast("border");
  expectNamed(eight, {{"limit", Place::slot(6)}}, comparedSlide);
}

constexpr std::string_view thirtyKeys = "local t = {} for i = 1, 30 do t['key' .. i] = i end";

TEST(SceneSlide, PointersAreNamedAmongThirtyEntries) {
  Stage stage{run(thirtyKeys)};
  stage.seekLast("relocate");
  for (const View& view : {fullSlide, lowSlide, narrowSlide, smallPanel})
    expectNamed(stage, {{"mp", nodeAt(12)}, {"othern", nodeAt(17)}, {"f", nodeAt(5)}}, view);
}

TEST(SceneSlide, APointerIntoTheOldPartIsNamedThere) {
  Stage stage{run(relocationScript)};
  stage.seekLast("move");
  const std::array pointers{
      Pointer{"old", std::get<event::Move>(stage.moment().event).from, Age::Old}};
  Subject subject = stage.subject();
  subject.pointers = pointers;
  for (const View& view : slides) {
    SCOPED_TRACE(fmt::format("{}x{}", view.width, view.height));
    const Scene picture = stage.build(subject, view);
    expectLegible(stage, picture, view);
    const Rect aboveNewPart{0, 0, view.width, cellOf(picture, nodeAt(0)).top - view.leastText};
    EXPECT_THAT(wordsIn(picture, aboveNewPart), Contains("old"));
  }
}

TEST(SceneSlide, CellsWithoutIndicesHaveThoseOfTheirRowAndOfTheStep) {
  Stage stage{run(thirtyKeys)};
  stage.seekLast("move");
  const Place to = std::get<event::Move>(stage.moment().event).to;
  const Scene moving = stage.picture(fullSlide);
  EXPECT_THAT(wordsOf(moving), IsSupersetOf({"0", "8", "16", "24"}));
  EXPECT_THAT(wordsAround(moving, cellOf(moving, to), fullSlide),
              Contains(std::to_string(to.index)));
  for (const Label& label : all<Label>(moving)) {
    if (label.text.starts_with("\"key")) {
      EXPECT_EQ(label.size, fullSlide.leastText);
    }
  }

  Stage large{run("local t = {} for i = 1, 1000 do t[i] = i t[-i] = i end return t[-500]")};
  large.seekLast("read");
  const Place read = std::get<event::Read>(large.moment().event).place;
  const Scene map = large.picture(fullSlide);
  EXPECT_THAT(wordsIn(map, map.viewport),
              IsSupersetOf<std::string>({"[1]", "0", "512", std::to_string(read.index)}));
  EXPECT_THAT(wordsOf(map), Contains(testing::EndsWith(fmt::format("% 1023 = {}", read.index))));
}

TEST(SceneSlide, AStringAlwaysHasItsQuotes) {
  Stage stage{run("local t = {} for i = 1, 40 do t['integer' .. i] = 'boolean' end")};
  stage.forEachStep(
      [&] {
        for (const View& view : slides) {
          for (const Label& label : all<Label>(stage.picture(view))) {
            if (std::bit_cast<std::uint32_t>(label.color) !=
                std::bit_cast<std::uint32_t>(themeNamed(ThemeName::Dark).string))
              continue;
            ASSERT_THAT(label.text, testing::MatchesRegex("(\".+\")?"));
          }
        }
      },
      7, 60);
}

TEST(SceneSlide, MemoryAddsUpWithoutTheRowOfTheHeader) {
  Stage stage{run("local t = {'a', 'b', 'c', x = 1, y = 2, z = 3}")};
  stage.seekLast("write");
  Subject atRest = stage.subject();
  atRest.moment = nullptr;
  int noted = 0;
  for (const View& view : slides) {
    const std::vector<std::string> words = wordsOf(stage.build(atRest, view));
    if (std::ranges::count(words, "Memory") == 0 || std::ranges::count(words, "56 B") > 0) continue;
    ++noted;
    EXPECT_THAT(words, IsSupersetOf({"200 bytes, 56 in the header", "48 B", "96 B"}));
  }
  EXPECT_GT(noted, 0);
}

TEST(SceneSlide, ATraversalListsAllItsKeysIfTwoRowsHoldThem) {
  Stage stage{run("local t = {} for i = 1, 14 do t[i] = i end for _ in pairs(t) do end")};
  stage.seekLast("exhausted");
  EXPECT_THAT(wordsOf(stage.picture(narrowSlide)),
              testing::AllOf(Contains(testing::StartsWith("1, 2, 3,")),
                             Contains(testing::EndsWith("13, 14"))));
  Stage longer{run("local t = {} for i = 1, 31 do t[i] = i end for _ in pairs(t) do end")};
  longer.seekLast("exhausted");
  EXPECT_THAT(
      wordsOf(longer.picture(halfPanel)),
      testing::AllOf(Contains(testing::StartsWith("… ")), Contains(testing::EndsWith("31"))));
}

}  // namespace
}  // namespace moonscope::test
