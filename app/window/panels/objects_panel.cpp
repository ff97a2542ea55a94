// The graph of objects under the mouse, and "Why is this alive?" beside it.
#include <fmt/ranges.h>

#include "app/window/panels/panels.h"
#include "app/workbench/actions/exploring.h"

namespace moonscope::window {
namespace {

using GraphPart = scene::ObjectTarget::Part;

// In ems of the answer's text.
constexpr float hopIndent = 1.3F;
constexpr float hopDot = 0.5F;
constexpr float hopGap = 0.25F;
// A longer path shows its ends.
constexpr std::size_t mostHopsTold = 12;

std::vector<std::string> hopsOf(const Ui& ui, const WhyAlive& why) {
  std::vector<std::string> hops;
  for (std::size_t index = 0; index < why.path.size(); ++index) {
    const PathLine& line = why.path[index];
    if (index < mostHopsTold / 2 || index + mostHopsTold / 2 >= why.path.size()) {
      hops.push_back(line.holder + " " + line.how);
    } else if (index == mostHopsTold / 2) {
      hops.push_back(ui.text.counted("graph.more", why.path.size() - mostHopsTold));
    }
  }
  return hops;
}

void drawHops(const Ui& ui, const WhyAlive& why, Pen pen, Rect& column) {
  const float dot = hopDot * pen.size;
  std::optional<Point> above;
  for (const std::string& hop : hopsOf(ui, why)) {
    const Point centre{column.left + dot / 2, column.top + lineHeight(pen) / 2};
    if (above) ui.painter()(scene::Line{{*above, centre}, {ui.theme.good, dot / 4}});
    ui.fill(scene::around(centre, dot, dot), ui.theme.good, dot / 2);
    above = centre;
    Rect words = column;
    words.cutLeft(hopIndent * pen.size);
    ui.paragraph(words, hop, pen, hopGap * pen.size);
    column.cutTop(words.top - column.top);
  }
}

void drawObjectButtons(Ui& ui, Workbench& bench, Rect row) {
  const Run& run = *bench.run();
  const Value selected = selectedObject(run);
  const auto offer = [&](std::string_view label, Command command) {
    const std::string& words = ui.text[label];
    if (ui.buttonWidth(words) <= row.width &&
        ui.buttonLeft(row, words, Look::Plain, hintFor(ui, command)))
      ui.afterDrawing([&bench, command] { perform(bench, command); });
  };
  if (!run.explorer.trail.empty()) offer("graph.do_back", Command::ExploreBack);
  if (selected != run.explorer.exploration.outlook.centre)
    offer("graph.do_explore", Command::ExploreObject);
  if (selected.is(Kind::Table)) offer("graph.do_open", Command::OpenObject);
}

}  // namespace

void pointAtObjects(Ui& ui, Workbench& bench, const scene::Scene& scene, const Touch& touch,
                    Point origin) {
  const Point mouse = ui.mouse() - origin;
  if (!exploresObjects(*bench.run()) || !scene.viewport.contains(mouse)) return;
  // Later targets lie on earlier ones, and a row answers as its card does.
  const auto target = std::find_if(
      scene.objects.rbegin(), scene.objects.rend(),
      [&](const auto& each) { return each.part != GraphPart::Row && each.rect.contains(mouse); });
  if (target == scene.objects.rend()) {
    if (touch.clicked) selectObject(bench, {});
    return;
  }
  ui.point(Pointer::Hand);
  const float margin = target->part == GraphPart::Card ? -3 : 1;
  ui.painter(origin)(
      scene::Box{target->rect.inset(margin, margin), 9, {}, {faded(ui.theme.text, 0.5F), 1.2F}});
  if (target->part == GraphPart::Onward) ui.tip(ui.text["graph.onward_tip"]);
  if (touch.rightClicked) {
    selectObject(bench, target->object);
    openObjectMenu(bench, ui.mouse());
  } else if (touch.clicked && target->part == GraphPart::Onward) {
    exploreFrom(bench, target->link.target);
  } else if (touch.clicked && target->part == GraphPart::Fold) {
    unfoldObject(bench, target->object);
  } else if (touch.clicked) {
    selectObject(bench, target->object);
  }
}

void drawWhy(Ui& ui, Workbench& bench, Rect area, float size) {
  const WhyAlive& why = bench.run()->explorer.why;
  const Value selected = selectedObject(*bench.run());
  if (!bench.presenting()) drawObjectButtons(ui, bench, area.cutBottom(buttonHeight, 6));
  ui.scroll("why", area, convert<std::uint32_t>(selected.bits()), [&](Rect& column) {
    ui.paragraph(column, why.title, bold(size + 1, ui.theme.text), size / 2);
    drawHops(ui, why, sans(size, ui.theme.text), column);
    column.cutTop(why.path.empty() ? 0 : size / 3);
    for (const std::string& remark : why.remarks)
      ui.paragraph(column, remark, sans(size, ui.theme.text), size / 2);
    ui.paragraph(column, why.facts, sans(size - 1, ui.theme.muted));
    if (bench.presenting() && selected.is(Kind::Table)) {
      ui.paragraph(column,
                   ui.text("graph.enter_hint", fmt::arg("key", keyHint(Command::OpenObject))),
                   sans(size - 1, ui.theme.muted));
    }
  });
}

std::string whyInOneParagraph(const Ui& ui, const WhyAlive& why) {
  std::vector<std::string> parts = why.remarks;
  if (!why.path.empty())
    parts.insert(parts.begin(), fmt::format("{}.", fmt::join(hopsOf(ui, why), "  →  ")));
  parts.push_back(why.facts);
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace moonscope::window
