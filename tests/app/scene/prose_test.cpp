#include "app/scene/prose.h"

#include <gmock/gmock.h>
#include <utf8.h>

#include "core/base/numeric.h"
#include "core/text/literal.h"
#include "core/text/prose.h"

namespace moonscope::scene {
namespace {

using testing::ElementsAre;

struct OneEach : TextMetrics {
  float width(std::string_view text, Font /*font*/, float size) const override {
    return convert<float>(utf8::distance(text.begin(), text.end())) * size;
  }
};

constexpr Pen unitPen{Font::Sans, 1, {}, Align::Left};
std::string marked(std::string_view written) { return fromBackticks(written, Markup::Code); }

TEST(Prose, ChineseWrapsAnywhereButBeforePunctuation) {
  EXPECT_THAT(wrapped("节点已满。键", 4, unitPen, OneEach{}), ElementsAre("节点已", "满。键"));
  EXPECT_THAT(wrapped("ab cd\nefghij", 4, unitPen, OneEach{}),
              ElementsAre("ab ", "cd", "efgh", "ij"));
}

TEST(Prose, CodeStaysWholeWhereItCanAndStaysCodeWhereItCannot) {
  EXPECT_THAT(wrapped(marked("so `a = b` it is"), 7, unitPen, OneEach{}),
              ElementsAre("so ", marked("`a = b` "), "it is"));
  EXPECT_THAT(wrapped(marked("`aa = bb + cc`"), 6, unitPen, OneEach{}),
              ElementsAre(marked("`aa = `"), marked("`bb + `"), marked("`cc`")));
  EXPECT_EQ(shortened(marked("x `abcdef` y"), 6, unitPen, OneEach{}), marked("x `ab`…"));
}

TEST(Prose, CodeIsSetInTheCodeFontOnAPlate) {
  const std::vector<Shape> shapes = proseShapes({}, marked("`c` becomes"), unitPen, OneEach{});
  ASSERT_EQ(shapes.size(), 3);
  const auto& code = std::get<Label>(shapes[1]);
  const auto& words = std::get<Label>(shapes[2]);
  EXPECT_EQ(std::pair(code.text, code.font), std::pair(std::string{"c"}, Font::Mono));
  EXPECT_EQ(words.font, Font::Sans);
  EXPECT_FLOAT_EQ(std::get<Box>(shapes[0]).rect.right(), words.at.x);
}

TEST(Prose, AUsersTextCannotBecomeCode) {
  EXPECT_EQ(marked("a ` alone"), "a ` alone");
  EXPECT_EQ(runsOf(displayable(marked("a `b` c") + " `d`")).size(), 1);
}

}  // namespace
}  // namespace moonscope::scene
