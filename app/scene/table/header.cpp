// The strip above the tables: their names, and the statement being run.
#include "app/scene/table/pane.h"
#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope::scene {
namespace {

std::string whatIsRunning(const Canvas& canvas, const Activity& activity) {
  if (activity.operation.kind != OperationKind::Observe) return activity.statement;
  if (activity.is<event::Mismatch>()) return canvas.text["scene.mismatch"];
  return canvas.text[activity.is<event::Snapshot>() ? "scene.from_memory" : "scene.collector"];
}

}  // namespace

float drawName(Canvas& canvas, TableId table, const TableState* state, const Rect& area,
               float notesEnd) {
  const float unit = canvas.unit;
  const Text& text = canvas.text;
  const Point start = within(area, 0, nameLine);
  canvas.begin(spriteId("name", table.value), Layer::Board, around(start));
  const Pen namePen{Font::MonoBold, text_size::tableName * canvas.spacing, canvas.theme.text,
                    Align::Left};
  float end = canvas.write(start, tableName(canvas.trace, table), namePen, area.width).right();
  if (state == nullptr) return end;

  const auto append = [&](const std::string& words, Color color) -> std::optional<Rect> {
    const Pen pen{Font::Sans, text_size::note * unit, color, Align::Left};
    const float drop = (namePen.size - canvas.legible(pen.size)) * capitalHeight / 2;
    const float left = end + noteGap * unit;
    if (left + canvas.leastWidthOf(words, pen) > notesEnd) return std::nullopt;
    const Rect covered = canvas.write({left, start.y + drop}, words, pen, notesEnd - left);
    end = covered.right();
    return covered;
  };
  const std::string bytes =
      text("scene.bytes", fmt::arg("bytes", grouped(canvas.trace.bytesOf(state->shape()))));
  if (!append(bytes + " · " + text.counted("scene.rehashes", state->rehashes), canvas.theme.muted))
    append(bytes, canvas.theme.muted);
  if (state->metatable) {
    const auto link = append(
        text("scene.metatable_is", fmt::arg("name", tableName(canvas.trace, state->metatable))),
        canvas.theme.accent);
    if (link) canvas.still.scene.links.push_back({*link, state->metatable});
  }
  return end;
}

float leastWidthOfStatement(const Canvas& canvas, const Activity& activity) {
  return canvas.leastWidthOf(whatIsRunning(canvas, activity),
                             {Font::MonoBold, text_size::statement * canvas.unit});
}

void drawStatement(Canvas& canvas, const Activity& activity, const Rect& area) {
  const Point end = within(area, 1, statementLine);
  const Color color =
      activity.is<event::Mismatch, event::RejectKey>() ? canvas.theme.bad : canvas.theme.active;
  canvas.begin(spriteId("statement"), Layer::Board, around(end));
  canvas.write(end, whatIsRunning(canvas, activity),
               {Font::MonoBold, text_size::statement * canvas.unit, color, Align::Right},
               area.width);
}

}  // namespace moonscope::scene
