// The C source of the step: scrolled by the wheel, and followed by a click on a name.
#include <cmath>

#include "app/scene/source/source_card.h"
#include "app/window/panels/panels.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

constexpr float linesPerWheelNotch = 3;

void scrollListing(SourceReader& reader) {
  const float whole = std::trunc(reader.unscrolled);
  reader.unscrolled -= whole;
  std::optional<std::size_t>& top = reader.trail.back().top;
  if (top) top = convert<std::size_t>(std::max(convert<float>(*top) + whole, 0.0F));
}

void followNames(Ui& ui, SourceReader& reader, const SourceView& view,
                 const scene::SourceCard& card, const Touch& touch) {
  for (const auto& [rect, line] : card.cutLines) {
    if (rect.contains(ui.mouse())) ui.tip(ui.text.code(line));
  }
  for (const scene::SourceName& name : card.names) {
    if (!name.rect.contains(ui.mouse())) continue;
    const CDefinition* target = view.source->definitionOf(name.name, name.file->name());
    if (target == nullptr) return;
    ui.point(Pointer::Hand);
    ui.fill(Rect{name.rect}.cutBottom(1.5F).moved({0, -1}), ui.theme.accent);
    ui.tip(fmt::format("{}:{}", target->file->name(), target->lines.first));
    if (touch.clicked) reader.trail.push_back({target});
  }
}

}  // namespace

void drawSource(Ui& ui, Run& run, std::size_t side, const SourceView& view, Rect area, float size) {
  SourceReader& reader = run.readers[side];
  const Step step = run.playback.sides()[side].step();
  const bool stepped = std::exchange(reader.step, step) != step;
  if (stepped) reader.trail.resize(1);
  if (std::exchange(reader.definition, view.definition) != view.definition ||
      (stepped && !view.declarations.empty()))
    reader.trail = {{}};

  const bool resized =
      std::exchange(reader.height, area.height) != area.height && reader.trail.size() == 1;
  const float backWidth = 1.9F * size;
  scrollListing(reader);
  scene::SourceFrame frame{area,
                           size,
                           colorOf(ui.theme, narrationAt(ui.text, run.playback, side).mechanism),
                           reader.trail.back().followed,
                           reader.trail.back().top,
                           backWidth};
  const scene::Style style{ui.theme, ui.text, ui.glyphs()};
  scene::SourceCard card = buildSourceCard(view, frame, style);
  // The listing stays where it is for as long as the lit line is in view.
  if ((stepped || resized) && frame.top && !card.showsLitLine) {
    frame.top.reset();
    card = buildSourceCard(view, frame, style);
  }
  reader.trail.back().top = card.top;

  ui.layer(side == 0 ? "source" : "other source", area, [&] {
    ui.painter().paint(card.shapes);
    const Rect heading = area.cutTop(1.7F * size);
    const Touch touch = ui.touch(area);
    reader.unscrolled -=
        touch.drag.y / (scene::listingPitch * size) + touch.wheel * linesPerWheelNotch;
    if (touch.hovered) followNames(ui, reader, view, card, touch);
    const Rect back = Rect{heading}.cutLeft(backWidth + 4).inset(3, 1);
    if (!card.isAway || !ui.button(back, "←", Look::Plain, ui.text["listing.back"])) return;
    reader.trail.pop_back();
    if (reader.trail.empty()) reader.trail.emplace_back();
  });
}

}  // namespace moonscope::window
