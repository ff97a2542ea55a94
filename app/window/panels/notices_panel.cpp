// Messages and progress, floating over the foot of the picture.
#include <cmath>

#include "app/window/panels/panels.h"

namespace moonscope::window {
namespace {

constexpr float widestNotice = 680;
constexpr Point progressSize{400, 54};
constexpr double secondsUnnoticed = 0.15;

Rect floatAbove(Rect& area, float across, float down) {
  return around(area.cutBottom(down, 8).centre(), across, down);
}

void drawNotice(Ui& ui, Notices& notices, Rect& area) {
  const Notice notice = *notices.current();
  const float buttons = 36 + (notice.offer ? ui.buttonWidth(notice.offer->label) + 8 : 0);
  const float across =
      std::min({ui.width(notice.message, ui.body) + 1, area.width - buttons - 60, widestNotice});
  const float down = std::min(ui.height(notice.message, across, ui.body), area.height / 2);
  const Rect box = floatAbove(area, across + buttons + 30, down + 24);
  ui.layer("notice", box.inset(-2, -2), [&] {
    ui.frame(box, ui.theme.raised,
             notice.kind == Notice::Kind::Problem ? ui.theme.bad : ui.theme.accent, 8);
    Rect row = box.inset(8, 0).withHeight(buttonHeight);
    if (ui.closeButton(row.cutRight(buttonHeight, 6))) notices.dismiss();
    if (notice.offer && ui.buttonRight(row, notice.offer->label, Look::Chosen))
      ui.afterDrawing(notice.offer->action);
    Rect words = box.inset(16, 12).cutLeft(across);
    ui.paragraph(words, notice.message, ui.body);
  });
}

void drawProgress(Ui& ui, Task& task, TaskKind kind, Rect& area) {
  const bool stoppable = kind == TaskKind::Load || kind == TaskKind::Export;
  const Rect box = floatAbove(area, std::min(progressSize.x, area.width), progressSize.y);
  ui.layer(task.label().c_str(), box.inset(-2, -2), [&] {
    ui.frame(box, ui.theme.raised, ui.theme.border, 8);
    Rect inside = box.inset(14, 12);
    if (stoppable && ui.buttonRight(inside, ui.text["window.stop"], Look::Halt)) task.stop();
    Rect bar = inside.cutBottom(4, 6);
    ui.label(inside, task.label(), ui.body);
    if (task.steps > 0) ui.labelRight(inside, stepName(ui, task.steps), ui.body);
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

void drawNotices(Ui& ui, Notices& notices, const RunningTasks& tasks, Rect area) {
  area.cutBottom(14);
  for (const TaskKind kind : allTaskKinds) {
    Task* task = tasks.find(kind);
    if (task != nullptr && task->age() > secondsUnnoticed) drawProgress(ui, *task, kind, area);
  }
  if (notices.current()) drawNotice(ui, notices, area);
}

}  // namespace moonscope::window
