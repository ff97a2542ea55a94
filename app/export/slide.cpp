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
constexpr float markSize = 16;

Block captionOf(const Stage& stage, float scale) {
  const Job& job = stage.job();
  const scene::Theme& theme = job.theme();
  const Narration& narration = stage.narration();
  Block block(job.painter, captionWidth);
  const scene::Color color = colorOf(theme, narration.mechanism);
  block.paragraph(narration.label, Font::SansBold, 17, color);
  block.paragraph(narration.title, Font::SansBold, 26 * scale, theme.text);
  block.skip(14 * scale);
  block.paragraph(narration.body, Font::Sans, 21 * scale, theme.text);
  block.skip(14 * scale);
  block.paragraph(narration.aside, Font::Sans, 19 * scale, theme.muted);
  return block;
}

// A long narration is set smaller, never cut.
std::vector<Layer> fittedCaption(const Stage& stage) {
  for (float scale = 1;; scale *= 0.92F) {
    const Block caption = captionOf(stage, scale);
    if (caption.height() <= footerTop - slideMargin) {
      return caption.layersAt({captionLeft, slideMargin + 2});
    }
  }
}

scene::Label markAt(scene::Point at, scene::Align align, std::string words, const Job& job) {
  return {at, std::move(words), Font::Sans, markSize, align, job.theme().muted};
}

}  // namespace

Picture slideOf(const Stage& stage, float progress) {
  const Job& job = stage.job();
  const std::string run = runLabel(*job.trace, job.text);
  std::string step = job.text("export.step", fmt::arg("step", stage.moment().step.number),
                              fmt::arg("last", job.trace->lastStep().number));
  Picture slide{slideWidth, slideHeight, job.theme().panel};
  constexpr float lastLine = slideHeight - 26;
  if (!job.request.caption) {
    const scene::Label mark =
        markAt({slideWidth - slideMargin, lastLine}, scene::Align::Right, step + " · " + run, job);
    slide.layers = {
        {stage.shapes(slideWidth, lastLine - markSize - sceneTop, progress), {0, sceneTop}},
        {{mark}}};
    return slide;
  }

  if (!stage.narration().body.empty() && stage.site().line > 0) {
    step += " · " + job.text("export.line", fmt::arg("line", stage.site().line));
  }
  constexpr float divider = captionLeft - slideMargin;
  slide.layers = fittedCaption(stage);
  slide.layers.push_back({stage.shapes(divider, slideHeight - sceneTop, progress), {0, sceneTop}});
  slide.layers.push_back({{
      scene::Line{{{divider, slideMargin}, {divider, slideHeight - slideMargin}},
                  {job.theme().border}},
      markAt({captionLeft, lastLine - 1.5F * markSize}, scene::Align::Left, step, job),
      markAt({captionLeft, lastLine}, scene::Align::Left, run, job),
  }});
  return slide;
}

}  // namespace moonscope::figure
