#include "app/export/slide.h"

#include "app/export/typesetting.h"
#include "core/text/run_text.h"

namespace moonscope::figure {
namespace {

using scene::Font;

constexpr float slideMargin = 24;
constexpr float captionLeft = 940;
constexpr float captionWidth = slideWidth - captionLeft - slideMargin;
constexpr float footerTop = 656;
constexpr float sceneTop = 8;
constexpr float paragraphGap = 14;
constexpr float markSize = 16;

void writeCaption(Block& block, const StoryboardCursor& cursor, float scale) {
  const Storyboard& storyboard = cursor.storyboard();
  const scene::Theme& theme = storyboard.theme();
  const Narration& narration = cursor.narration();
  const scene::Color color = colorOf(theme, narration.mechanism);
  block.paragraph(narration.label, Font::SansBold, 17, color);
  block.paragraph(narration.title, Font::SansBold, 26 * scale, theme.text);
  block.skip(paragraphGap * scale);
  block.paragraph(narration.body, Font::Sans, 21 * scale, theme.text);
  block.skip(paragraphGap * scale);
  block.paragraph(narration.aside, Font::Sans, 19 * scale, theme.muted);
}

scene::Label markAt(scene::Point at, scene::Align align, std::string words,
                    const Storyboard& storyboard) {
  return {at, std::move(words), Font::Sans, markSize, align, storyboard.theme().muted};
}

}  // namespace

Picture slideOf(const StoryboardCursor& cursor, float progress) {
  if (cursor.page() != nullptr) return lessonSlideOf(cursor);
  const Storyboard& storyboard = cursor.storyboard();
  const std::string run = runLabel(*storyboard.trace, storyboard.text);
  std::string step = cursor.counter();
  Picture slide{slideWidth, slideHeight, storyboard.theme().panel};
  constexpr float lastLine = slideHeight - 26;
  if (!storyboard.request.caption) {
    const scene::Label mark = markAt({slideWidth - slideMargin, lastLine}, scene::Align::Right,
                                     step + " · " + run, storyboard);
    slide.drawings = {
        {cursor.shapes(slideWidth, lastLine - markSize - sceneTop, progress), {0, sceneTop}},
        {{mark}}};
    return slide;
  }

  if (!cursor.narration().body.empty() && cursor.site().line > 0) {
    step += " · " + storyboard.text("export.line", fmt::arg("line", cursor.site().line));
  }
  constexpr float divider = captionLeft - slideMargin;
  slide.drawings = fittedIn({captionLeft, slideMargin + 2, captionWidth, footerTop - slideMargin},
                            storyboard.painter,
                            [&](Block& block, float scale) { writeCaption(block, cursor, scale); });
  slide.drawings.push_back(
      {cursor.shapes(divider, slideHeight - sceneTop, progress), {0, sceneTop}});
  slide.drawings.push_back({{
      scene::Line{{{divider, slideMargin}, {divider, slideHeight - slideMargin}},
                  {storyboard.theme().border}},
      markAt({captionLeft, lastLine - 1.5F * markSize}, scene::Align::Left, step, storyboard),
      markAt({captionLeft, lastLine}, scene::Align::Left, run, storyboard),
  }});
  return slide;
}

}  // namespace moonscope::figure
