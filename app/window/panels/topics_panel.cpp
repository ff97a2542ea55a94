// The quiet row of views above the picture.
#include "app/window/panels/panels.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/wording.h"

namespace moonscope::window {

void drawTopics(Ui& ui, Workbench& bench, Rect row) {
  ui.fill(Rect{row}.cutBottom(1), faded(ui.theme.border, 0.45F));
  float spare = row.width;
  for (const Topic topic : allTopics) spare -= ui.width(topicName(ui.text, topic), bold(14, {}));
  // Half a padding is left at either end.
  const float padding = keptWithin(spare / convert<float>(allTopics.size() + 1), 0, 24);
  row.cutLeft(padding / 2);
  for (const Topic topic : allTopics) {
    const std::string& name = topicName(ui.text, topic);
    Rect place = row.cutLeft(std::min(ui.width(name, bold(14, {})) + padding, row.width));
    const Touch touch = ui.touch(place);
    const bool offered = offersTopic(bench, topic);
    const Color ink = !offered        ? faded(ui.theme.muted, 0.45F)
                      : touch.hovered ? ui.theme.text
                                      : ui.theme.muted;
    const bool chosen = topic == bench.mode().topic();
    ui.label(place, name,
             (chosen ? bold(14, ui.theme.accent) : sans(14, ink)).aligned(Align::Centre));
    if (chosen)
      ui.fill(place.cutBottom(2).inset(std::max(padding / 2 - 2, 0.0F), 0), ui.theme.accent);
    if (touch.hovered && !chosen)
      ui.tip(offered ? topicNote(ui.text, topic) : ui.text["window.topic_not_in_trace"]);
    if (touch.clicked) ui.afterDrawing([&bench, topic] { chooseTopic(bench, topic); });
  }
}

}  // namespace moonscope::window
