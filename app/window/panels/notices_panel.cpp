// Messages and progress, floating over the foot of the picture.
#include <cmath>

#include "app/window/panels/panels.h"
#include "app/workbench/running.h"
#include "app/workbench/task.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

Area floatAbove(Area& area, float across, float down) {
  return Area::around(area.cutBottom(down, 8).centre(), across, down);
}

void drawNotice(Ui& ui, Workbench& bench, Area& area) {
  const Notice notice = *bench.notice;
  const Pen pen = sans(15, ui.theme.text);
  const float buttons = 36 + (notice.offer ? ui.buttonWidth(notice.offer->label) + 8 : 0);
  const float across =
      std::min({ui.width(notice.message, pen) + 1, area.width - buttons - 60, 680.0F});
  const float down = std::min(ui.height(notice.message, across, pen), area.height / 2);
  const Area box = floatAbove(area, across + buttons + 30, down + 24);
  ui.layer("notice", box.inset(-2, -2), [&] {
    ui.frame(box, ui.theme.raised,
             notice.kind == Notice::Kind::Problem ? ui.theme.bad : ui.theme.accent, 8);
    Area row = box.inset(8, 0).withHeight(30);
    if (ui.closeButton(row.cutRight(30, 6))) bench.notice.reset();
    if (notice.offer && ui.buttonRight(row, notice.offer->label, Look::Chosen))
      ui.afterDrawing(notice.offer->action);
    Area words = box.inset(16, 12).cutLeft(across);
    ui.paragraph(words, notice.message, pen);
  });
}

void drawProgress(Ui& ui, Task& task, bool stoppable, Area& area) {
  const Area box = floatAbove(area, std::min(400.0F, area.width), 54);
  ui.layer(task.label().c_str(), box.inset(-2, -2), [&] {
    ui.frame(box, ui.theme.raised, ui.theme.border, 8);
    Area inside = box.inset(14, 12);
    if (stoppable && ui.buttonRight(inside, ui.text["window.stop"], Look::Halt)) task.stop();
    Area bar = inside.cutBottom(4, 6);
    const Pen pen = sans(15, ui.theme.text);
    ui.label(inside, task.label(), pen);
    if (task.steps > 0)
      ui.label(inside, ui.text("window.step", fmt::arg("step", grouped(task.steps))),
               pen.aligned(Align::Right));
    ui.fill(bar, ui.theme.border, 2);
    if (task.fraction > 0) {
      bar.width *= convert<float>(task.fraction.load());
    } else {
      bar = bar.cutLeft(bar.width / 4)
                .moved({bar.width * convert<float>(0.5 - std::cos(task.age() * 2) / 2), 0});
    }
    ui.fill(bar, ui.theme.accent, 2);
  });
}

}  // namespace

void drawNotices(Ui& ui, Workbench& bench, Area area) {
  area.cutBottom(14);
  for (const Job job : {Job::Load, Job::Export, Job::Profile, Job::Seek, Job::Search}) {
    Task* task = bench.task(job);
    if (task != nullptr && task->age() > 0.15)
      drawProgress(ui, *task, job == Job::Load || job == Job::Export, area);
  }
  if (bench.notice) drawNotice(ui, bench, area);
}

}  // namespace moonscope::window
