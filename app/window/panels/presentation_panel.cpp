// The whole screen as a slide: a heading, the script, the picture and a caption, in large type.
#include "app/window/panels/panels.h"
#include "app/workbench/actions/exploring.h"
#include "app/workbench/actions/own_lessons.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

// In points, of which a slide is at least 1024 by 768.
constexpr float slideMargin = 12;
constexpr float wordsIndent = 14;
constexpr float headingHeight = 58;
constexpr float usualCaptionHeight = 130;
constexpr float sourceCaptionHeight = 111;  // under a strip with the C source
constexpr float comparisonCaptionHeight = 60;
constexpr float leadHeight = 30;
constexpr float answerRowHeight = 44;
constexpr float widthForColumn = 1280;  // a narrower slide has the script above the picture
constexpr float columnWidth = 450;
constexpr float sourceColumnWidth = 500;
constexpr float sourceStripHeight = 234;
constexpr std::size_t usualStripRows = 3;
constexpr std::size_t mostStripRows = 7;
constexpr float consoleShare = 0.45F;  // of the heading
constexpr float stripScriptShare = 0.55F;
constexpr float whyColumnShare = 0.46F;
constexpr float captionSize = 25;

struct Slide {
  std::string title;
  std::string lead;  // in bold, above the caption
  Color leadColor;
  std::string caption;
};

Slide comparisonSlide(const Ui& ui, const Run& run) {
  const Comparison& comparison = *run.playback.comparison();
  Slide slide{ui.text("window.side_by_side", fmt::arg("one", comparison.name(0)),
                      fmt::arg("other", comparison.name(1)))};
  if (const Difference* difference = run.differenceHere()) {
    slide = {.title = difference->title, .caption = difference->why};
  } else if (run.playback.atEnd()) {
    slide.caption = comparison.outputVerdict(ui.text);
  }
  return slide;
}

Slide slideFor(const Ui& ui, const Run& run, const Lesson* lesson) {
  if (run.playback.comparison() != nullptr) return comparisonSlide(ui, run);
  if (run.asking()) return {ui.text["window.question"], "", {}, run.predictor->question().prompt};
  const Narration told = narrationAt(ui.text, run.playback, 0);
  Slide slide{told.title, told.label, colorOf(ui.theme, told.mechanism), told.body};
  if (run.predictor && run.playback.step() == run.predictor->question().shown.next()) {
    if (const auto [verdict, color] = verdictOf(ui, *run.predictor); !verdict.empty())
      return {told.title, verdict, color, run.predictor->question().why};
  }
  const Guide::Page page = run.page();
  if (page == Guide::Page::Between) return slide;
  const LessonNote note = lessonNote(ui.text, *lesson, run);
  if (page != Guide::Page::Stop) return {lesson->title, note.heading, ui.theme.accent, note.body};
  return {told.title, lesson->title + " · " + note.heading, ui.theme.accent, note.body};
}

void drawSlideHeading(Ui& ui, Workbench& bench, const Slide& slide, Rect row) {
  const Run& run = *bench.run();
  row = row.inset(wordsIndent, 0);
  std::string place = stepCount(ui.text, run);
  if (run.playback.comparison() == nullptr)
    place = "Lua " + run.trace->info.release + " · " + place;
  if (bench.keyboard().focus() == Focus::Console) {
    const Rect field = row.cutRight(row.width * consoleShare, 20).withHeight(44);
    drawConsole(ui, bench.keyboard(), field, 24, place);
  } else {
    ui.labelRight(row, place, sans(leastSlideText, ui.theme.muted), 20);
    const std::string& edited = ui.text["lesson.edited_restore"];
    if (bench.lesson() != nullptr && bench.script().edited() &&
        ui.button(row.cutRight(ui.buttonWidth(edited), 12).withHeight(36), edited, Look::Halt,
                  editedLessonRemark(ui.text, run)))
      ui.afterDrawing([&bench] { restoreLesson(bench); });
  }
  const Pen pen = ui.shrunk(slide.title, row.width, bold(34, ui.theme.text));
  if (ui.width(slide.title, pen) <= row.width) {
    ui.label(row, slide.title, pen);
  } else {
    ui.squeeze(row, slide.title, pen);
  }
}

// It keeps its height from step to step, unless its words need more at the least size.
void drawSlideCaption(Ui& ui, Workbench& bench, const Slide& slide, float usual, Rect& area) {
  const Run& run = *bench.run();
  const float across = area.width - 2 * wordsIndent;
  const float needed = ui.height(slide.caption, across, sans(leastSlideText, {})) +
                       (slide.lead.empty() ? 0 : leadHeight) + (run.asking() ? answerRowHeight : 0);
  Rect caption =
      area.cutBottom(std::clamp(needed, usual, area.height * 2 / 3), 6).inset(wordsIndent, 0);
  if (run.asking()) drawAnswerRow(ui, bench, caption.cutBottom(answerRowHeight), 22);
  if (!slide.lead.empty())
    ui.label(caption.cutTop(leadHeight), slide.lead, bold(leastSlideText, slide.leadColor));
  ui.squeeze(caption, slide.caption, sans(captionSize, ui.theme.text));
}

void drawScriptOverOutput(Ui& ui, Workbench& bench, Rect area, int outputRows) {
  ui.panel(area);
  drawSlideOutput(ui, bench, area.cutBottom(slideRows(outputRows)));
  ui.rule(Rect{area}.cutBottom(1).inset(wordsIndent, 0));
  drawSlideScript(ui, bench, area);
}

// A question is about the whole script, and the ending about its output too.
std::size_t rowsWanted(const Run& run) {
  if (run.playback.atEnd()) return std::max(run.scriptExtent.lines, run.output.size() + 2);
  return run.page() == Guide::Page::Question ? run.scriptExtent.lines : usualStripRows;
}

void drawScriptAbove(Ui& ui, Workbench& bench, Rect& area) {
  const std::size_t rows = std::clamp(rowsWanted(*bench.run()), usualStripRows, mostStripRows);
  Rect strip = area.cutTop(slideRows(convert<int>(rows)), slideMargin / 2);
  ui.panel(strip);
  drawSlideScript(ui, bench, strip.cutLeft(strip.width * stripScriptShare));
  ui.rule(strip.cutLeft(1).inset(0, 10));
  drawSlideOutput(ui, bench, strip);
}

void drawSourceAbove(Ui& ui, Workbench& bench, Rect& area) {
  Rect strip = area.cutTop(sourceStripHeight, slideMargin / 2);
  drawScriptOverOutput(ui, bench, strip.cutLeft(columnWidth, slideMargin / 2), 1);
  drawSlideSource(ui, bench, strip);
}

void drawComparedSlide(Ui& ui, Workbench& bench, Rect area) {
  if (bench.run()->litLine().second != 0) {
    const Rect strip = area.cutTop(slideRows(1), slideMargin / 2);
    ui.panel(strip);
    drawSlideScript(ui, bench, strip);
  }
  drawSides(ui, bench, area);
}

void drawScriptBeside(Ui& ui, Workbench& bench, Rect& area) {
  const bool wide = bench.settings().showsSource && area.width > widthForColumn;
  Rect column = area.cutLeft(wide ? sourceColumnWidth : columnWidth, slideMargin);
  if (!selectedObject(*bench.run()).isNil()) {
    const Rect answer = column.cutBottom(column.height * whyColumnShare, slideMargin);
    ui.panel(answer);
    drawWhy(ui, bench, answer.inset(wordsIndent, slideMargin), leastSlideText);
    return drawScriptOverOutput(ui, bench, column, 1);
  }
  if (!bench.cSource(0))
    return drawScriptOverOutput(ui, bench, column, bench.run()->playback.atEnd() ? 8 : 4);
  drawScriptOverOutput(ui, bench, column.cutTop(slideRows(5) + slideRows(1), slideMargin), 1);
  drawSlideSource(ui, bench, column);
}

}  // namespace

void drawPresentation(Ui& ui, Workbench& bench, Rect area) {
  const Run& run = *bench.run();
  Rect bar = area.cutBottom(8, 2);
  if (!bench.mode().predicts()) {
    ui.fill(bar, ui.theme.raised);
    bar.width *= convert<float>(run.playback.position()) / convert<float>(run.playback.length());
    ui.fill(bar, ui.theme.accent);
  }
  const bool compares = run.playback.comparison() != nullptr;
  const bool beside = area.width >= widthForColumn ||
                      (run.page() == Guide::Page::Question && rowsWanted(run) > mostStripRows);
  const bool sourceAbove = !beside && bench.cSource(0);
  area = area.inset(slideMargin, 0);
  Slide slide = slideFor(ui, run, bench.lesson());
  // With no column for it, the answer takes the caption's place, so that the picture keeps its own.
  if (const WhyAlive& why = run.explorer.why; !beside && !selectedObject(run).isNil())
    slide = {slide.title, why.title, ui.theme.good, whyInOneParagraph(ui, why)};
  drawSlideHeading(ui, bench, slide, area.cutTop(headingHeight));
  drawSlideCaption(ui, bench, slide,
                   compares      ? comparisonCaptionHeight
                   : sourceAbove ? sourceCaptionHeight
                                 : usualCaptionHeight,
                   area);
  if (compares) {
    drawComparedSlide(ui, bench, area);
  } else {
    (beside ? drawScriptBeside : sourceAbove ? drawSourceAbove : drawScriptAbove)(ui, bench, area);
    ui.panel(area);
    drawPicture(ui, bench, 0, area);
  }
  drawNotices(ui, bench.notices(), bench.tasks(), area);
}

}  // namespace moonscope::window
