// A comparison in the stack's view: the running function as each side has compiled it.
#include "app/scene/bytecode/paired_listings.h"
#include "app/window/panels/panels.h"
#include "core/trace/stack_state.h"

namespace moonscope::window {
namespace {

// The innermost frame that has a listing, with the instruction that the step is about.
FrameImage listedFrameOf(const Cursor& cursor) {
  if (cursor.moment() == nullptr) return {};
  const StackStep step = stackStepAt(cursor.events(), cursor.step());
  const ThreadStack& stack = step.after.running();
  for (auto frame = stack.frames.rbegin(); frame != stack.frames.rend(); ++frame) {
    if (cursor.trace().prototype(frame->prototype) == nullptr) continue;
    FrameImage listed = *frame;
    if (frame->depth == stack.depth && step.event.pc != 0) listed.pc = step.event.pc;
    return listed;
  }
  return {};
}

}  // namespace

void drawPairedListings(Ui& ui, Workbench& bench, Rect area) {
  Run& run = *bench.run();
  const Comparison& comparison = *run.playback.comparison();
  const FrameImage frame = run.playback.atEnd() ? FrameImage{} : listedFrameOf(run.playback.lead());
  const PrototypeImage* function =
      run.trace->prototype(frame.prototype ? frame.prototype : PrototypeId{0});
  ui.panel(area);
  if (function == nullptr) {
    ui.squeeze(area.inset(cardMargin, cardMargin), ui.text["bytecode.none"], ui.body);
    return;
  }
  auto known = run.pairedListings.find(function->id);
  if (known == run.pairedListings.end()) {
    PairedListing paired = pairListings(*run.trace, *function, comparison.trace(1),
                                        {comparison.name(0), comparison.name(1)}, ui.text);
    known = run.pairedListings.emplace(function->id, std::move(paired)).first;
  }
  const PairedListing& paired = known->second;
  constexpr float padding = 8;
  const float down = ui.height(paired.summary, area.width - 2 * cardMargin, ui.body) + 2 * padding;
  Rect caption = area.cutBottom(std::min(down, area.height / 3)).inset(cardMargin, 0);
  ui.rule(caption.cutTop(1, padding));
  ui.squeeze(caption, paired.summary, ui.body);
  const scene::View view{area.width, area.height, 1, {}, false, ui.leastText};
  const scene::Scene scene = scene::buildPairedListings(*run.trace, paired, frame.pc, view,
                                                        {ui.theme, ui.text, ui.glyphs()});
  ui.layer("listings", area, [&] { ui.paint(scene.shapes, area.corner()); });
}

}  // namespace moonscope::window
