// The stack: the code that runs on the left, as far as there is room, and the threads on the right.
#include <algorithm>

#include "app/scene/bytecode/bytecode.h"
#include "app/scene/stack/stack_parts.h"

namespace moonscope::scene {
namespace {

constexpr float narrowestThread = 310;
constexpr float narrowestOfTwo = 220;  // a switch of threads makes no sense with one of them
constexpr float widestThread = 470;
constexpr float paneGap = 26;
constexpr float narrowestCode = 0.76F;
constexpr float widestCode = 1.5F;        // both times a listing's usual width
constexpr float leastListings = 130;      // in height, beside the instruction's card
constexpr float tallEnoughForBoth = 620;  // to put the code above the threads
constexpr float codeShareOfHeight = 0.36F;
constexpr float apiShareOfHeight = 0.55F;  // where there is no card for the calls to replace

// The running one, the one that ran before and the main one come first. They are drawn by number.
std::vector<const ThreadStack*> threadsByInterest(const StackStep& step) {
  std::vector<const ThreadStack*> threads;
  const Value left = step.before.running().thread;
  for (const ThreadStack& each : step.after.threads) {
    const bool isSpent = each.status == ThreadStatus::Dead && each.slots.empty() &&
                         step.before.thread(each.thread).slots.empty();
    if (!isSpent) threads.push_back(&each);
  }
  const auto rank = [&](const ThreadStack* each) {
    if (each->status == ThreadStatus::Running) return 0;
    if (each->thread == left || each->slots != step.before.thread(each->thread).slots) return 1;
    return each->status == ThreadStatus::Normal      ? 2
           : each->status == ThreadStatus::Suspended ? 3
                                                     : 4;
  };
  std::ranges::stable_sort(threads, {}, rank);
  return threads;
}

Formula formulaInHand(const Canvas& canvas, const StackReading& reading) {
  const InstructionInHand& inHand = reading.inHand;
  return formulaOf(canvas.trace, *inHand.function, inHand.pc, canvas.text, inHand.execution);
}

// The two innermost Lua frames.
std::vector<ListedFrame> listedFrames(const Canvas& canvas, const StackReading& reading) {
  const ThreadStack& stack = reading.step.after.running();
  std::vector<const FrameImage*> frames;
  for (const FrameImage& frame : stack.frames) {
    if (canvas.trace.prototype(frame.prototype) != nullptr) frames.push_back(&frame);
  }
  std::vector<ListedFrame> listed;
  for (std::size_t index = std::max<std::size_t>(frames.size(), 2) - 2; index < frames.size();
       ++index) {
    const FrameImage& frame = *frames[index];
    const bool running = frame.depth == stack.depth;
    listed.push_back({*canvas.trace.prototype(frame.prototype), titleOf(canvas, reading, frame),
                      frame.depth, running ? reading.step.event.pc : frame.pc, running});
    if (!running || reading.inHand.function == nullptr) continue;
    listed.back().next = reading.inHand.execution.next;
    listed.back().outcome = formulaInHand(canvas, reading).outcome;
  }
  return listed;
}

void drawCode(Canvas& canvas, const StackReading& reading, const Reading<event::Stack>& source,
              Rect area) {
  const float gap = paneGap / 2 * canvas.spacing;
  const float cardHeight = instructionCardHeight(canvas, area.width);
  const bool hasCard = area.height - cardHeight - gap >= leastListings * canvas.unit;
  const ThreadStack& stack = reading.step.after.running();
  const InstructionInHand& inHand = reading.inHand;
  // When a Lua function is called, the step is its caller's.
  const bool enters = reading.step.event.change == StackChange::Called && stack.frame().isLua() &&
                      !stack.frame().tail;
  const FrameImage& frame = enters ? stack.caller() : stack.frame();
  if (frame.function.is(Kind::CFunction)) {
    drawApiCalls(canvas, reading, frame, source.events, source.step,
                 area.cutBottom(hasCard ? cardHeight : area.height * apiShareOfHeight, gap));
  } else if (hasCard) {
    const Rect card = area.cutBottom(cardHeight, gap);
    if (inHand.function != nullptr)
      drawInstructionCard(canvas, *inHand.function, inHand.pc, inHand.execution, card);
  }
  drawListings(canvas, listedFrames(canvas, reading), area);
}

std::string statementOf(const Canvas& canvas, const StackReading& reading) {
  const event::Stack& event = reading.step.event;
  const InstructionInHand& inHand = reading.inHand;
  if (switchesToClose(reading.step)) return "coroutine.close";
  if (event.change == StackChange::Api) return apiCallText(canvas.trace, event);
  if (event.change == StackChange::Called && reading.step.after.running().frame().tail)
    return canvas.text["stack_picture.tail_call"];
  if (callsErrorHandler(canvas.trace, reading.step)) return canvas.text["stack_picture.handler"];
  if (event.change != StackChange::Executed) return wordFor(canvas, "stack", event.change);
  if (inHand.function == nullptr) return instructionBehind(canvas.trace, reading.step).text();
  const Formula formula = formulaInHand(canvas, reading);
  if (!formula.outcome) return formula.line();
  return canvas.text(*formula.outcome ? "stack_picture.true" : "stack_picture.false",
                     fmt::arg("condition", formula.condition));
}

// Makes it a step about the instruction that comes next, in which nothing has changed yet.
void turnToNext(StackStep& step) {
  step.event = {.pc = step.event.next};
  step.before = step.after;
}

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Stack>& source) {
  StackReading reading{stackStepAt(source.events, source.step), {}, scriptFunction(source.events)};
  if (source.showing == Showing::Question) turnToNext(reading.step);
  reading.inHand = instructionInHand(canvas.trace, reading.step);
  if (source.showing == Showing::Question) reading.inHand.execution = {};
  Rect area = source.area;
  const float gap = paneGap * canvas.spacing;
  const float narrowest = narrowestThread * canvas.unit + gap;
  std::vector<const ThreadStack*> threads = threadsByInterest(reading.step);
  const std::size_t all = threads.size();

  // Two threads matter more than the code, and the code more than a third.
  const bool listed = !canvas.trace.prototypes.empty();
  const float codeWidth = listingWidth(canvas);
  const std::size_t besideCode = howManyFit(area.width - narrowestCode * codeWidth, narrowest, 0);
  const bool codeBeside = listed && besideCode >= std::clamp<std::size_t>(all, 1, 2);
  const std::size_t fewest = area.width >= 2 * narrowestOfTwo * canvas.unit + gap ? 2 : 1;
  threads.resize(
      std::min(all, codeBeside ? besideCode : howManyFit(area.width + gap, narrowest, fewest)));
  std::ranges::sort(threads, {}, [](const ThreadStack* each) { return each->thread.bits(); });
  const auto columns = convert<float>(std::max<std::size_t>(threads.size(), 1));
  if (codeBeside) {
    const float spare = area.width - columns * (widestThread * canvas.unit + gap);
    const float shared = (area.width - columns * narrowest + codeWidth) / 2;
    const float width =
        keptWithin(std::max(spare, std::min(shared, area.width / (columns + 1) - gap)), codeWidth,
                   widestCode * codeWidth);
    drawCode(canvas, reading, source,
             area.cutLeft(std::min(width, area.width - columns * narrowest), gap));
  } else if (listed && area.height >= tallEnoughForBoth * canvas.unit) {
    drawCode(canvas, reading, source, area.cutTop(area.height * codeShareOfHeight, gap));
  }
  const float pitch = (area.width + gap) / columns;
  for (const ThreadStack* stack : threads) {
    const Rect column = area.cutLeft(pitch - gap, gap);
    drawThread(canvas, reading, *stack,
               column.inset(std::max(column.width - widestThread * canvas.unit, 0.0F) / 2, 0));
  }
  const std::string leftOut =
      all > threads.size() ? canvas.text.counted("left_out.threads", all - threads.size()) : "";
  return {leftOut, statementOf(canvas, reading), leftOut};
}

}  // namespace moonscope::scene
