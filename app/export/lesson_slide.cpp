// A page of a lesson: its title above, the script beside the picture, and its words below.
#include <algorithm>

#include "app/export/slide.h"
#include "app/scene/prose.h"
#include "core/text/characters.h"
#include "core/text/run_text.h"

namespace moonscope::figure {
namespace {

using scene::Rect;

constexpr float lessonMargin = 28;
constexpr float titleHeight = 66;
constexpr float wordsHeight = 164;
constexpr float scriptWidth = 404;
constexpr float largestCode = 18;
constexpr float smallestCode = 13;
constexpr float codeLeading = 1.45F;
constexpr std::size_t mostOutputRows = 6;

struct CodeRow {
  std::string number;
  std::string code;
  scene::Color color;
  bool isLit = false;
};

std::vector<CodeRow> outputRows(const LessonPage& page, const Storyboard& storyboard, float width,
                                float size) {
  const Trace& trace = *storyboard.trace;
  const scene::Pen pen{scene::Font::Mono, size};
  const bool isWhole = page.kind == LessonPage::Kind::Answer && page.lit == Step{};
  const auto later = std::ranges::lower_bound(trace.outputs, page.step, {}, &Output::step);
  std::vector<std::string> lines = linesOf(std::string_view{trace.outputText}.substr(
      0, isWhole || later == trace.outputs.end() ? std::string::npos : later->offset));
  if (lines.size() > mostOutputRows) {
    lines.erase(lines.begin(), lines.end() - mostOutputRows);
    lines.front() = "…";
  }
  std::vector<CodeRow> rows;
  rows.reserve(lines.size());
  for (const std::string& line : lines)
    rows.push_back(
        {"›", scene::shortened(line, width, pen, storyboard.painter), storyboard.theme().good});
  if (!isWhole || trace.outcome.message.empty()) return rows;
  constexpr std::size_t longestError = 160;
  const std::string error = beginningOf(linesOf(trace.outcome.message)[0], longestError);
  for (const std::string& piece : scene::wrapped(error, width, pen, storyboard.painter))
    rows.push_back({"!", piece, storyboard.theme().bad});
  return rows;
}

std::vector<CodeRow> scriptRows(const StoryboardCursor& cursor, float width, float size) {
  const Storyboard& storyboard = cursor.storyboard();
  const scene::Theme& theme = storyboard.theme();
  const scene::Pen pen{scene::Font::Mono, size};
  const Site site = cursor.site();
  std::vector<CodeRow> rows;
  std::uint32_t number = 0;
  for (const std::string& line : linesOf(storyboard.trace->script().text)) {
    const bool isLit = ++number == site.line;
    std::vector<std::string> pieces{line};
    if (scene::proseWidth(line, pen, storyboard.painter) > width)
      pieces = scene::wrapped(line, width, pen, storyboard.painter);
    for (const std::string& piece : pieces) {
      rows.push_back({&piece == pieces.data() ? std::to_string(number) : "", piece,
                      isLit ? theme.active : theme.text, isLit});
    }
  }
  return rows;
}

// A script that does not fit in the smallest type shows the part around its lit line.
std::vector<scene::Shape> scriptShapes(const StoryboardCursor& cursor, Rect area) {
  constexpr float numbersWidth = 34;
  const Storyboard& storyboard = cursor.storyboard();
  const scene::Theme& theme = storyboard.theme();
  std::vector<scene::Shape> shapes{scene::Box{area, 10, {}, {theme.border}}};
  area = area.inset(4, 10);
  const float width = area.width - numbersWidth - 4;
  // The room for the output is kept on every page, so that the type does not change size.
  const auto room = [&](float size) {
    const std::size_t printed =
        outputRows({LessonPage::Kind::Answer}, storyboard, width, size).size();
    return convert<std::size_t>(area.height / size / codeLeading) - (printed > 0 ? printed + 1 : 0);
  };
  float size = largestCode;
  while (size > smallestCode && scriptRows(cursor, width, size).size() > room(size)) --size;
  std::vector<CodeRow> rows = scriptRows(cursor, width, size);
  if (rows.size() > room(size)) {
    const auto lit = std::ranges::find(rows, true, &CodeRow::isLit) - rows.begin();
    const auto shown = convert<std::ptrdiff_t>(room(size));
    const auto first =
        std::clamp<std::ptrdiff_t>(lit % std::ssize(rows) - shown / 2, 0, std::ssize(rows) - shown);
    const CodeRow more{"", "…", theme.muted};
    if (first > 0) rows[first] = more;
    if (first + shown < std::ssize(rows)) rows[first + shown - 1] = more;
    rows.erase(rows.begin(), rows.begin() + first);
    rows.resize(room(size));
  }
  const std::vector<CodeRow> output = outputRows(*cursor.page(), storyboard, width, size);
  if (!output.empty()) rows.emplace_back();
  rows.insert(rows.end(), output.begin(), output.end());
  for (const CodeRow& each : rows) {
    const Rect row = area.cutTop(size * codeLeading);
    if (each.isLit) shapes.emplace_back(scene::Box{row, 5, theme.raised, {theme.active}});
    shapes.emplace_back(scene::Label{{row.left + numbersWidth - 10, row.centre().y},
                                     each.number,
                                     scene::Font::Mono,
                                     smallestCode,
                                     scene::Align::Right,
                                     theme.muted});
    shapes.emplace_back(scene::Label{{row.left + numbersWidth, row.centre().y},
                                     each.code,
                                     scene::Font::Mono,
                                     size,
                                     scene::Align::Left,
                                     each.color});
  }
  return shapes;
}

}  // namespace

Picture lessonSlideOf(const StoryboardCursor& cursor) {
  const Storyboard& storyboard = cursor.storyboard();
  const scene::Theme& theme = storyboard.theme();
  const Narration& narration = cursor.narration();
  const LessonPage& page = *cursor.page();
  Picture slide{slideWidth, slideHeight, theme.panel};
  const auto add = [&](Rect area, const auto& write) {
    std::ranges::move(fittedIn(area, storyboard.painter, write),
                      std::back_inserter(slide.drawings));
  };
  Rect area = Rect{0, 0, slideWidth, slideHeight}.inset(lessonMargin, 14);
  Rect heading = area.cutTop(titleHeight).inset(0, 6);
  slide.drawings.push_back({{scene::Label{{heading.right(), heading.centre().y - 4},
                                          runLabel(*storyboard.trace, storyboard.text),
                                          scene::Font::Sans,
                                          16,
                                          scene::Align::Right,
                                          theme.muted}}});
  heading.cutRight(230);
  add(heading, [&](Block& block, float scale) {
    block.paragraph(narration.title, scene::Font::SansBold, 32 * scale, theme.text);
  });
  add(area.cutBottom(wordsHeight, 10), [&](Block& block, float scale) {
    block.paragraph(narration.label, scene::Font::SansBold, 19 * scale, theme.accent);
    block.paragraph(page.words, scene::Font::Sans, 26 * scale, theme.text);
    block.paragraph(page.task, scene::Font::Sans, 21 * scale, theme.muted);
  });
  slide.drawings.push_back({scriptShapes(cursor, area.cutLeft(scriptWidth, 10))});
  slide.drawings.push_back({cursor.shapes(area.width, area.height), area.corner()});
  return slide;
}

}  // namespace moonscope::figure
