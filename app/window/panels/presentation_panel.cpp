// The whole screen as a slide: a heading, the picture and a caption, in large type.
#include "app/window/panels/panels.h"

namespace moonscope::window {
namespace {

constexpr float slideMargin = 48;
constexpr float slidePictureScale = 1.35F;
constexpr float slideComparisonScale = 1.3F;

struct Slide {
  std::string title;
  std::string lead;  // in bold, above the caption
  Color leadColor;
  std::string caption;
};

Slide slideFor(const Ui& ui, const Run& run, const Lesson* lesson) {
  if (run.asking()) return {ui.text["window.question"], "", {}, run.predictor->question().prompt};
  const Cursor& cursor = run.playback.lead();
  const Narration told = narrate(*cursor.moment(), cursor.events(), ui.text, Detail::WordsOnly);
  Slide slide{told.title, "", {}, told.body};
  if (run.predictor && run.playback.step() == run.predictor->question().shown.next()) {
    std::tie(slide.lead, slide.leadColor) = verdictOf(ui, *run.predictor);
    if (!slide.lead.empty()) slide.caption = run.predictor->question().why;
  }
  if (!slide.lead.empty() || lesson == nullptr) return slide;
  const LessonNote note = lessonNote(ui.text, *lesson, run);
  if (note.current &&
      (run.playback.atStart() || run.stopHere() != nullptr || run.playback.atEnd())) {
    slide.lead = lesson->title + " · " + note.heading;
    slide.leadColor = ui.theme.accent;
    slide.caption = note.body;
  }
  return slide;
}

void drawSlide(Ui& ui, Workbench& bench, Rect area) {
  const Slide slide = slideFor(ui, *bench.run(), bench.lesson());
  const Cursor& cursor = bench.run()->playback.lead();
  area.cutTop(16);
  Rect heading = area.cutTop(48).inset(slideMargin, 0);
  std::string place = "Lua " + cursor.trace().info.release;
  if (const Site* site = cursor.site(); site != nullptr && site->line != 0)
    place = lineName(ui, site->line) + " · " + place;
  ui.labelRight(heading, place, sans(20, ui.theme.muted), 24);
  ui.label(heading, slide.title, ui.shrunk(slide.title, heading.width, bold(34, ui.theme.text)));

  Rect caption =
      area.cutBottom(std::clamp(area.height * 0.17F, 108.0F, 170.0F)).inset(slideMargin, 0);
  drawPicture(ui, bench, 0, area.inset(slideMargin - 32, 0), slidePictureScale);
  if (bench.run()->asking()) drawAnswerRow(ui, bench, caption.cutBottom(42, 2), 22);
  if (!slide.lead.empty()) ui.label(caption.cutTop(28), slide.lead, bold(20, slide.leadColor));
  ui.squeeze(caption, slide.caption, sans(25, ui.theme.text));
}

}  // namespace

void drawPresentation(Ui& ui, Workbench& bench, Rect area) {
  const Run& run = *bench.run();
  Rect bar = area.cutBottom(8, 8);
  if (!bench.mode().predicts()) {
    ui.fill(bar, ui.theme.raised);
    bar.width *= convert<float>(TimelineRange{run.trace->lastStep()}.shareOf(run.playback.step()));
    ui.fill(bar, ui.theme.accent);
  }
  if (run.playback.comparison() != nullptr) {
    drawComparison(ui, bench, area.inset(16, 8).moved({0, 8}), slideComparisonScale);
  } else if (run.playback.lead().moment() != nullptr) {
    drawSlide(ui, bench, area);
  } else {
    drawPicture(ui, bench, 0, area);
  }
  if (bench.keyboard().focus() != Focus::Console) return;
  const Rect console = area.cutTop(70).inset(slideMargin - 4, 8).moved({0, 4});
  ui.layer("console", console.inset(-2, -2),
           [&] { drawConsole(ui, bench.keyboard(), console, 26); });
}

}  // namespace moonscope::window
