// What the step does and why, above the outline of Lua's algorithm.
#include <cctype>

#include "app/window/panels/panels.h"
#include "app/workbench/actions/exploring.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

std::string inCapitals(std::string words) {
  for (char& letter : words) letter = convert<char>(std::toupper(convert<unsigned char>(letter)));
  return words;
}

constexpr float wordsMargin = 10;
constexpr float outlineHeader = 41;
constexpr float outlineTopShare = 0.42F;
constexpr float whyShare = 0.52F;
constexpr float lowestOutlineTop = 330;
constexpr float lowestSourceTop = 200;
constexpr float heightForLargerType = 640;

float indentOf(const OutlineLine& line) { return 32 + convert<float>(line.depth) * 17; }

float heightOf(const Ui& ui, const OutlineLine& line, float across) {
  return ui.height(line.text, across - indentOf(line) - 4, ui.body) + 8;
}

void drawOutline(Ui& ui, const Outline& outline, Color color, Rect& column) {
  ui.rule(column.cutTop(1, 8).inset(wordsMargin, 0));
  Rect header = column.cutTop(30, 2).inset(wordsMargin, 0);
  ui.labelRight(header, outline.function, mono(13, ui.theme.muted), 8);
  ui.label(header, outline.title, bold(14, ui.theme.muted));
  for (const OutlineLine& line : outline.lines) {
    const std::array inks{ui.theme.muted, color, ui.theme.text, faded(ui.theme.muted, 0.6F)};
    const Pen pen = sans(15, inks.at(ordinal(line.progress)));
    Rect row = column.cutTop(heightOf(ui, line, column.width));
    const Point sign{row.left + 16, row.top + 14.5F};
    if (line.progress == Progress::Current) {
      ui.fill(row, faded(color, 0.16F), 6);
      ui.painter(sign)(scene::Triangle{{-3, -4.5F}, {4.5F, 0}, {-3, 4.5F}, color});
    }
    if (line.progress == Progress::Done) ui.tick(sign, 9, ui.theme.good);
    row.cutLeft(indentOf(line));
    row.cutRight(4);
    row.cutTop(4);
    ui.paragraph(row, line.text, pen);
  }
}

// Without an outline where the source is shown; `remark` says why it is not.
void drawStep(Ui& ui, const Run& run, Rect& column, float visibleHeight, Detail detail,
              std::string_view remark) {
  const Narration narration = narrationAt(ui.text, run.playback, 0, detail);
  const Color color = colorOf(ui.theme, narration.mechanism);
  const bool roomy = visibleHeight > heightForLargerType;
  const float size = roomy ? 16.5F : 15.5F;
  const float top = column.top;
  Rect words = column.inset(wordsMargin, 0);
  if (run.predictor) drawVerdict(ui, *run.predictor, words);
  ui.label(words.cutTop(20, 3), inCapitals(narration.label), bold(13, color));
  ui.paragraph(words, narration.title, bold(size + 4, ui.theme.text), 7);
  ui.paragraph(words, narration.body, sans(size, ui.theme.text), 12);
  ui.paragraph(words, narration.aside, sans(size - 1, ui.theme.muted), 12);
  ui.paragraph(words, remark, sans(size - 1, ui.theme.relocation), 12);
  // The outline keeps its place from step to step, unless it or the words need the room.
  float spare = visibleHeight - outlineHeader - 1;
  for (const OutlineLine& line : narration.outline.lines) spare -= heightOf(ui, line, column.width);
  const float wanted = std::min({visibleHeight * outlineTopShare, lowestOutlineTop, spare});
  column.cutTop(words.top - column.top);
  if (narration.outline.lines.empty()) return;
  column.cutTop(std::max(wanted - (words.top - top), 0.0F));
  drawOutline(ui, narration.outline, color, column);
}

void drawSourceSwitch(Ui& ui, Workbench& bench, Rect row) {
  for (const bool source : {false, true}) {
    const bool chosen = bench.settings().showsSource == source;
    if (ui.buttonLeft(row, ui.text[source ? "listing.source" : "listing.outline"],
                      chosen ? Look::Plain : Look::Quiet, hintFor(ui, Command::ShowSource)))
      bench.settings().showsSource = source;
  }
}

void drawWelcome(const Ui& ui, Rect& area) {
  const std::string words = ui.text(
      "window.welcome", fmt::arg("step", keyHint(Command::StepForward)),
      fmt::arg("start", keyHint(Command::ToStart)), fmt::arg("lessons", keyHint(Command::Lessons)),
      fmt::arg("help", keyHint(Command::Help)));
  const Pen pen = sans(16, ui.theme.text);
  const float down = ui.height(words, area.width - 4 * wordsMargin, pen) + 2 * wordsMargin;
  const Rect box = area.cutBottom(down + 2 * wordsMargin).inset(wordsMargin, wordsMargin);
  ui.frame(box, faded(ui.theme.accent, 0.14F), ui.theme.accent);
  Rect inside = box.inset(wordsMargin, wordsMargin);
  ui.paragraph(inside, words, pen);
}

}  // namespace

void drawNarration(Ui& ui, Workbench& bench, Rect area) {
  ui.panel(area);
  drawSourceSwitch(ui, bench, area.cutBottom(buttonHeight + 12).inset(wordsMargin, 6));
  if (bench.run()->welcomeAt == bench.run()->playback.moves()) drawWelcome(ui, area);
  const std::optional<Result<SourceView>> source = bench.cSource(0);
  const bool inquires = !selectedObject(*bench.run()).isNil();
  const bool listed = inquires || (source && *source);
  if (inquires) {
    Rect answer = area.cutBottom(area.height * whyShare).inset(2 * wordsMargin, 0);
    ui.rule(answer.cutTop(1, wordsMargin));
    drawWhy(ui, bench, answer, 15.5F);
  } else if (listed) {
    Rect listing =
        area.cutBottom(area.height - std::min(area.height * outlineTopShare, lowestSourceTop));
    ui.rule(listing.cutTop(1, 4).inset(wordsMargin, 0));
    drawSource(ui, *bench.run(), 0, **source, listing, 13);
  }
  const std::string remark = source && !listed ? source->failure().message : "";
  area.cutLeft(wordsMargin);
  area = area.inset(0, 12);
  ui.scroll("narration", area, bench.run()->playback.position(), [&](Rect& column) {
    if (!bench.run()->asking())
      return drawStep(ui, *bench.run(), column, area.height,
                      listed ? Detail::WordsOnly : Detail::WithOutline, remark);
    column = column.inset(wordsMargin, 0);
    drawQuestion(ui, bench, column);
  });
}

}  // namespace moonscope::window
