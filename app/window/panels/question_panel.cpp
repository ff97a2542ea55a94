// Predict mode's question, and then whether the answer was right.
#include "app/ui/editor/text_views.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

constexpr float choiceMargin = 12;

void drawChoice(Ui& ui, Workbench& bench, Rect area, std::size_t choice, float size) {
  const Question& question = bench.run()->predictor->question();
  if (ui.button(area, "")) answer(bench, checkChoice(question, choice));
  if (typedChoice(question, bench.keyboard().answer) == choice) ui.frame(area, {}, ui.theme.accent);
  area = area.inset(choiceMargin, 0);
  const float down =
      std::min(ui.height(question.choices[choice], area.width, sans(size, {})), area.height);
  ui.squeeze(area.withHeight(down), question.choices[choice], sans(size, ui.theme.text));
}

void drawAnswerField(Ui& ui, Keyboard& keyboard, Rect area, float size) {
  const FieldLook look{keyboard.focus() == Focus::Answer, ui.text["window.answer_hint"], size};
  if (drawField(ui, area, keyboard.answer, look)) keyboard.giveTo(Focus::Answer);
}

}  // namespace

void drawQuestion(Ui& ui, Workbench& bench, Rect& column) {
  const Question& question = bench.run()->predictor->question();
  Rect header = column.cutTop(20, 3);
  ui.label(header, ui.text["window.question"], bold(13, ui.theme.accent));
  ui.labelRight(header, score(ui.text, *bench.run()->predictor), ui.small);
  ui.paragraph(column, question.statement, {Font::MonoBold, 18, ui.theme.active, Align::Left}, 8);
  ui.paragraph(column, question.prompt, sans(17, ui.theme.text), 14);
  for (std::size_t choice = 0; choice < question.choices.size(); ++choice) {
    const float down =
        ui.height(question.choices[choice], column.width - 2 * choiceMargin, sans(16, {}));
    drawChoice(ui, bench, column.cutTop(down + 16, 8), choice, 16);
  }
  drawAnswerField(ui, bench.keyboard(), column.cutTop(38, 8), 16);
  ui.paragraph(column, question.inputHint, ui.note, 12);
  Rect row = column.cutTop(buttonHeight);
  if (ui.buttonLeft(row, ui.text["window.show_answer"], Look::Plain, "PgDn"))
    answer(bench, std::nullopt);
}

void drawAnswerRow(Ui& ui, Workbench& bench, Rect row, float size) {
  const Question& question = bench.run()->predictor->question();
  const std::size_t count = question.choices.size();
  drawAnswerField(ui, bench.keyboard(), row.cutLeft(size * 13, gutter), size);
  if (count == 0) ui.label(row, question.inputHint, sans(size - 2, ui.theme.muted));
  for (std::size_t choice = 0; choice < count; ++choice) {
    const auto left = convert<float>(count - choice);
    drawChoice(ui, bench, row.cutLeft((row.width - gutter * (left - 1)) / left, gutter), choice,
               size);
  }
}

std::pair<std::string, Color> verdictOf(const Ui& ui, const Predictor& predictor) {
  const Color color = predictor.state() == Predictor::State::Right   ? ui.theme.good
                      : predictor.state() == Predictor::State::Wrong ? ui.theme.bad
                                                                     : ui.theme.accent;
  return {verdictWords(ui.text, predictor), color};
}

void drawVerdict(Ui& ui, const Predictor& predictor, Rect& column) {
  const auto [verdict, color] = verdictOf(ui, predictor);
  if (verdict.empty()) return;
  const Pen heading = bold(16, color);
  const std::string& why = predictor.question().why;
  const float across = column.width - 8;
  const Rect box =
      column.cutTop(ui.height(verdict, across, heading) + ui.height(why, across, ui.body) + 20, 12)
          .inset(-8, 1);  // or the panel would clip its edge
  ui.frame(box, faded(color, 0.1F), faded(color, 0.6F));
  Rect inside = box.inset(12, 7);
  ui.paragraph(inside, verdict, heading, 4);
  ui.paragraph(inside, why, ui.body);
}

}  // namespace moonscope::window
