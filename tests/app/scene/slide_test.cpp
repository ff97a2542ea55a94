// On a slide no text is small, and a table of any size makes good use of the room.
#include <gmock/gmock.h>

#include "core/text/literal.h"
#include "tests/app/scene/checks.h"

namespace moonscope::test {
namespace {

using namespace scene;

constexpr View slide(float width, float height, float scale = 1) {
  return {width * scale, height * scale, scale, {}, true, 20 * scale};
}

// On a 4:3 screen without and with the C source, on a 16:9 screen, and in a comparison on each.
constexpr std::array slides{slide(1000, 440), slide(1000, 370), slide(860, 545), slide(494, 400),
                            slide(664, 400)};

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
       {"local t = {1, 2}", "local t = {x = 1, y = 2}", "local t = {1, 2, 3, x = 1, y = 2}"}) {
    Stage stage{run(script)};
    stage.seekLast(script.find('x') == std::string_view::npos ? "write" : "insert");
    Subject atRest = stage.subject();
    atRest.moment = nullptr;
    for (const View& view : {smallPanel, largePanel, projector, slides[0], slides[2], slides[3]}) {
      SCOPED_TRACE(fmt::format("{} in {}x{}", script, view.width, view.height));
      const Scene picture = stage.build(atRest, view);
      expectLegible(stage, picture, view);
      const Rect& bounds = picture.bounds;
      EXPECT_GT(bounds.width * bounds.height, picture.viewport.width * picture.viewport.height / 5);
      EXPECT_NEAR(bounds.centre().x, view.width / 2, view.width / 20);
    }
  }
}

TEST(SceneSlide, PointersAreNamedOverTheirPlacesAndMoveNothing) {
  Stage stage{run(relocationScript)};
  stage.seekLast("relocate");
  const auto node = [](std::uint32_t index) { return Place::at(NodeIndex{index}); };
  const std::vector<Pointer> pointers{
      {"mp", node(6)}, {"othern", node(2)}, {"f", node(5)}, {"n", node(6)}, {"i", Place::slot(2)}};
  Subject subject = stage.subject();
  subject.pointers = pointers;
  for (const View& view :
       {smallPanel, halfPanel, slides[0], slides[1], slides[2], slides[3], slides[4]}) {
    SCOPED_TRACE(fmt::format("{}x{}", view.width, view.height));
    const Scene picture = stage.build(subject, view);
    expectLegible(stage, picture, view);
    const std::vector<Label> labels = all<Label>(picture);
    for (std::size_t position = 0; position < pointers.size(); ++position) {
      const auto& [name, place, age] = pointers[position];
      const Rect cell = cellOf(picture, place);
      EXPECT_EQ(distance(cell.corner(), cellOf(stage.picture(view), place).corner()), 0);
      const auto label = std::ranges::find(labels, name, &Label::text);
      ASSERT_NE(label, labels.end()) << name;
      EXPECT_TRUE(cell.moved({0, -0.7F * cell.height}).contains(stage.inkOf(*label).centre()))
          << name;
      EXPECT_EQ(label->color.red, pointerColor(themeNamed(ThemeName::Dark), position).red);
    }
  }
}

}  // namespace
}  // namespace moonscope::test
