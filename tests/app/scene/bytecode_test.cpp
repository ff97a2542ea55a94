// Listings and the instruction's card, at every size that a picture can give them.
#include "app/scene/bytecode/bytecode.h"

#include <gmock/gmock.h>

#include <set>

#include "app/export/linux/cairo_painter.h"
#include "app/scene/bytecode/paired_listings.h"
#include "tests/app/scene/checks.h"
#include "tests/core/bytecode/samples.h"

namespace moonscope::test {
namespace {

using testing::Contains;

SharedTrace stackTraceOf(std::string_view script, LuaVersion version = LuaVersion::Lua54) {
  RunOptions options;
  options.version = version;
  options.topics.add(Topic::Stack);
  return run(script, options);
}

struct BytecodePictures : testing::TestWithParam<Language> {
  const Text text = *Text::load(sourceFolder() / "assets", GetParam());
  const CairoPainter painter;
  const scene::Style style{scene::themeNamed(scene::ThemeName::Dark), text, painter};
};
INSTANTIATE_TEST_SUITE_P(, BytecodePictures, testing::Values(Language::English, Language::Chinese));

TEST_P(BytecodePictures, EveryInstructionIsTidyAndItsRowIsInView) {
  constexpr std::array views{smallPanel, lowSlide, comparedSlide};
  for (const LuaVersion version : {LuaVersion::Lua51, LuaVersion::Lua54}) {
    const SharedTrace trace = stackTraceOf(everyOpcode(version), version);
    const Stage stage{trace};
    std::set<Opcode> seen;
    for (const PrototypeImage& function : trace->prototypes) {
      for (std::uint32_t pc = 1; pc <= function.code.size() && !HasFailure(); ++pc) {
        const Formula formula = formulaOf(*trace, function, pc, text);
        if (!seen.insert(formula.opcode).second) continue;
        for (const scene::View& view : views) {
          SCOPED_TRACE(fmt::format("{} in {} by {}", formula.line(), view.width, view.height));
          scene::Canvas canvas{*trace, style, view};
          scene::Rect area{0, 0, view.width, view.height};
          const float card = instructionCardHeight(canvas, area.width);
          drawInstructionCard(canvas, function, pc, {}, area.cutBottom(card));
          const std::array frames{scene::ListedFrame{trace->prototypes[0], "caller", 1, 30, false},
                                  scene::ListedFrame{function, "callee", 2, pc, true}};
          drawListings(canvas, frames, area);
          const scene::Scene picture{shapesOf(std::move(canvas.still.sprites))};
          expectTidy(stage, picture, view);
          EXPECT_THAT(wordsIn(picture, area), Contains(std::to_string(pc)));
        }
      }
    }
  }
}

TEST_P(BytecodePictures, PairedListingsAreTidyAndFollowTheLitRow) {
  const std::string script = everyOpcode(LuaVersion::Lua51);
  const SharedTrace trace = stackTraceOf(script);
  const Stage stage{trace};
  const PairedListing paired =
      pairListings(*trace, trace->prototypes[0], *stackTraceOf(script, LuaVersion::Lua51),
                   {"Lua 5.4.4", "Lua 5.1.5"}, text);
  for (const scene::View& view : {smallPanel, largePanel, fullSlide}) {
    for (const std::uint32_t pc :
         {1U, 77U, 300U, convert<std::uint32_t>(paired.formulas[0].size())}) {
      const scene::Scene picture = buildPairedListings(*trace, paired, pc, view, style);
      expectTidy(stage, picture, view);
      EXPECT_THAT(wordsIn(picture, {0, 0, view.width / 2, view.height}),
                  Contains(std::to_string(pc)));
    }
  }
}

TEST_P(BytecodePictures, AQuestionShowsItsInstructionAndNotItsAnswer) {
  Stage stage{stackTraceOf("local a = 617\nlocal b = a * 2"), GetParam(), Topic::Stack};
  int asked = 0;
  stage.forEachStep([&] {
    if (asked > 0 || std::ranges::count(wordsOf(stage.picture(largePanel)), "1234") == 0) return;
    ++asked;
    scene::Subject subject = stage.subject();
    subject.showing = scene::Showing::Question;
    const std::vector<std::string> words = wordsOf(stage.build(subject, largePanel));
    EXPECT_THAT(words, testing::Not(Contains(testing::HasSubstr("1234"))));
    EXPECT_THAT(words, testing::IsSupersetOf({"617", "K[C]"}));
  });
  EXPECT_EQ(asked, 1);
}

}  // namespace
}  // namespace moonscope::test
