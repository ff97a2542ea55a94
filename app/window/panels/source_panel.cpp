// The C source of the step: scrolled by the wheel, and followed by a click on a name.
#include <cmath>

#include "app/scene/source/source_card.h"
#include "app/window/panels/panels.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

constexpr float linesPerWheelNotch = 3;

void scrollListing(SourceReader& reader, const scene::SourceCard& card, float lines) {
  reader.wheel += lines;
  const float whole = std::trunc(reader.wheel);
  reader.wheel -= whole;
  reader.trail.back().top = convert<std::size_t>(
      keptWithin(convert<float>(card.top) + whole, 0, convert<float>(card.lineCount - 1)));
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
  const bool away = reader.trail.size() > 1;
  scene::SourceFrame frame{area,
                           size,
                           colorOf(ui.theme, narrationAt(ui.text, run.playback, side).mechanism),
                           reader.trail.back().followed,
                           reader.trail.back().top,
                           away ? backWidth : 0};
  const scene::Style style{ui.theme, ui.text, ui.glyphs()};
  scene::SourceCard card = buildSourceCard(view, frame, style);
  // The listing stays where it is for as long as the lit line is in view.
  if ((stepped || resized) && frame.top && !card.showsLitLine) {
    frame.top.reset();
    card = buildSourceCard(view, frame, style);
  }
  if (stepped || resized) reader.trail.back().top = card.top;

  ui.layer(side == 0 ? "source" : "other source", area, [&] {
    ui.painter().paint(card.shapes);
    const Rect heading = area.cutTop(1.7F * size);
    const Touch touch = ui.touch(area);
    const float dragged = -touch.drag.y / (scene::listingPitch * size);
    if (touch.wheel != 0 || dragged != 0)
      scrollListing(reader, card, dragged - touch.wheel * linesPerWheelNotch);
    if (touch.hovered) followNames(ui, reader, view, card, touch);
    if (away && ui.button(Rect{heading}.cutLeft(backWidth + 4).inset(3, 1), "←", Look::Plain,
                          ui.text["listing.back"]))
      reader.trail.pop_back();
  });
}

}  // namespace moonscope::window
