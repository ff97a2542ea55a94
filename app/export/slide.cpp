#include "app/export/slide.h"

#include "app/export/typesetting.h"
#include "core/explain/literal.h"

namespace moonscope::figure {
namespace {

using scene::Align;
using scene::Font;
using scene::Label;

constexpr float slideMargin = 36;
constexpr float textWidth = slideWidth - 2 * slideMargin;
constexpr float headingHeight = 72;
constexpr float narrationTop = 618;
constexpr float footerTop = 690;

void addHeading(std::vector<scene::Shape>& shapes, const Stage& stage) {
  const Job& job = stage.job();
  const scene::Theme& theme = job.theme();
  const Narration& narration = stage.narration();
  constexpr float titleWidth = textWidth * 0.62F;
  constexpr float right = slideWidth - slideMargin;
  const scene::Color color = colorOf(theme, narration.mechanism);
  shapes.emplace_back(
      Label{{slideMargin, 22}, narration.label, Font::SansBold, 16, Align::Left, color});
  shapes.emplace_back(
      fitted({{slideMargin, 51}, narration.title, Font::SansBold, 28, Align::Left, theme.text},
             titleWidth, job.painter));
  if (narration.statement.empty()) return;
  const std::string line = job.text("export.line", fmt::arg("line", stage.site().line));
  shapes.emplace_back(Label{{right, 22}, line, Font::Sans, 16, Align::Right, theme.muted});
  shapes.emplace_back(
      fitted({{right, 51}, narration.statement, Font::MonoBold, 22, Align::Right, theme.active},
             textWidth - titleWidth - 24, job.painter));
}

// Two lines at full size; a longer narration is set smaller, never cut.
void addNarration(std::vector<scene::Shape>& shapes, const Stage& stage) {
  const Job& job = stage.job();
  constexpr float leading = 1.36F;
  Label label{{slideMargin, 0}, stage.narration().body, Font::Sans, 22,
              Align::Left,      job.theme().text};
  std::vector<std::string> lines = wrapped(label, textWidth, job.painter);
  while (lines.size() * label.size * leading > footerTop - narrationTop - 8) {
    label.size *= 0.92F;
    lines = wrapped(label, textWidth, job.painter);
  }
  shapes.emplace_back(
      scene::Line{{{slideMargin, narrationTop}, {slideWidth - slideMargin, narrationTop}},
                  {job.theme().border}});
  label.at.y = narrationTop + 8 + label.size * leading / 2;
  for (std::string& line : lines) {
    label.text = std::move(line);
    shapes.emplace_back(label);
    label.at.y += label.size * leading;
  }
}

void addFooter(std::vector<scene::Shape>& shapes, const Stage& stage) {
  const Job& job = stage.job();
  const std::string step = job.text("export.step", fmt::arg("step", stage.moment().step.number),
                                    fmt::arg("last", job.trace->lastStep().number));
  const Label mark{{slideWidth - slideMargin, footerTop + 12},
                   step + " · " + runLabel(*job.trace, job.text),
                   Font::Sans,
                   15,
                   Align::Right,
                   job.theme().muted};
  shapes.emplace_back(mark);
  if (!job.request.caption) return;
  const float room = textWidth - job.painter.width(mark.text, mark.font, mark.size) - 32;
  shapes.emplace_back(fitted(
      {{slideMargin, mark.at.y}, stage.narration().aside, Font::Sans, 17, Align::Left, mark.color},
      room, job.painter));
}

}  // namespace

Picture slideOf(const Stage& stage, float progress) {
  const bool caption = stage.job().request.caption;
  const float top = caption ? headingHeight : 8;
  const float bottom = caption ? narrationTop : footerTop;
  constexpr float inset = 12;
  Layer words;
  if (caption) {
    addHeading(words.shapes, stage);
    addNarration(words.shapes, stage);
  }
  addFooter(words.shapes, stage);
  Picture slide{slideWidth, slideHeight, stage.job().theme().panel};
  slide.layers.push_back(
      {stage.shapes(slideWidth - 2 * inset, bottom - top, progress), {inset, top}});
  slide.layers.push_back(std::move(words));
  return slide;
}

}  // namespace moonscope::figure
