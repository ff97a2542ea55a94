// The stack: each thread's frames, outermost first, with their registers and variable names.
// A cell is known by its stack slot, so arguments are seen to become the callee's registers.
#include <map>

#include "app/scene/topics/topic.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

constexpr Point registerSize{92, 52};
constexpr float registerGap = 6;
constexpr float frameTitleHeight = 28;
constexpr float framePadding = 8;

using StackSlot = std::pair<std::uint64_t, std::uint32_t>;  // the thread and the slot in it
using StackContents = std::map<StackSlot, Value>;

StackContents contentsOf(const event::Stack* stack) {
  StackContents contents;
  if (stack == nullptr) return contents;
  for (const ThreadImage& thread : stack->threads) {
    for (const FrameImage& frame : thread.frames) {
      std::uint32_t slot = frame.base;
      for (const CellImage& cell : frame.cells)
        contents[{thread.thread.bits(), slot++}] = cell.value;
    }
  }
  return contents;
}

SpriteId slotId(StackSlot slot) { return spriteId("stack slot", slot.first, slot.second); }

// How one thread's frames fit its column.
struct FrameFit {
  std::size_t columnsIn(float width) const {
    return howManyFit(width - (2 * framePadding - registerGap) * scale,
                      std::max(registerSize.x * scale, leastCellWidth) + registerGap * scale, 1);
  }
  float heightOf(const FrameImage& frame, float width) const {
    const std::size_t columns = columnsIn(width);
    const std::size_t rows = std::min((frame.cells.size() + columns - 1) / columns, mostRows);
    return (frameTitleHeight + convert<float>(rows) * (registerSize.y + registerGap) + 4) * scale;
  }

  float scale = 1;
  float leastCellWidth = 0;
  std::size_t firstFrame = 0;
  std::size_t mostRows = 24;
};

// Type shrinks only so far. After that outer frames go, then rows of registers, then the caller.
FrameFit fitFrames(const Canvas& canvas, const ThreadImage& thread, const Rect& area) {
  FrameFit fit{1.2F * canvas.spacing, 6.2F * canvas.leastText};
  const auto fits = [&] {
    float height = -framePadding * fit.scale;
    for (std::size_t index = fit.firstFrame; index < thread.frames.size(); ++index) {
      height += fit.heightOf(thread.frames[index], area.width) + framePadding * fit.scale;
    }
    return height <= area.height;
  };
  for (const float scale : {1.0F, 0.85F, 0.72F}) {
    if (!fits()) fit.scale = std::max(scale * canvas.spacing, canvas.leastText / 20);
  }
  while (!fits() && fit.firstFrame + 2 < thread.frames.size()) ++fit.firstFrame;
  while (!fits() && fit.mostRows > 1) --fit.mostRows;
  if (!fits() && thread.frames.size() > 1) ++fit.firstFrame;
  if (!fits()) fit.mostRows = 0;
  return fit;
}

class StackPainter {
 public:
  StackPainter(Canvas& canvas, const Reading<event::Stack>& reading)
      : canvas_(canvas),
        theme_(canvas.theme),
        now_(contentsOf(&reading.now)),
        before_(contentsOf(reading.before)),
        script_(scriptFunction(reading.events)) {}

  void drawThread(const ThreadImage& thread, const std::string& name, Rect area) {
    const Rect title = area.cutTop(34 * canvas_.spacing);
    const FrameFit fit = fitFrames(canvas_, thread, area);
    const std::size_t shown = thread.frames.size() - fit.firstFrame;
    std::string note = wordFor(canvas_, "status", thread.status);
    const std::string_view outer =
        thread.depth < mostFramesCounted ? "scene.outer_frames" : "scene.outer_frames_at_least";
    if (thread.depth > shown) note += " · " + canvas_.text.counted(outer, thread.depth - shown);
    canvas_.heading(spriteId("thread", thread.thread.bits()), Layer::Board, within(title, 0, 0.45F),
                    name, note, title.width);
    for (std::size_t index = fit.firstFrame; index < thread.frames.size(); ++index) {
      const FrameImage& frame = thread.frames[index];
      drawFrame(thread, frame, titleOf(frame), area.cutTop(fit.heightOf(frame, area.width)), fit);
      area.cutTop(framePadding * fit.scale);
    }
    if (thread.frames.empty())
      drawNotice(canvas_, spriteId("no frames", thread.thread.bits()),
                 area.cutTop(70 * canvas_.unit), canvas_.text["scene.no_frames"]);
  }

 private:
  // A name with a space in it is only the recorder's description.
  std::string titleOf(const FrameImage& frame) const {
    std::string name = nameIn(canvas_, frame.name);
    if (!name.empty() && name.find(' ') == std::string::npos) return name;
    return frame.function == script_ ? canvas_.text["scene.main_chunk"]
                                     : literal(canvas_.trace, frame.function);
  }

  void drawFrame(const ThreadImage& thread, const FrameImage& frame, const std::string& title,
                 const Rect& rect, const FrameFit& fit) {
    const bool running = thread.status == ThreadStatus::Running && &frame == &thread.frames.back();
    const float scale = fit.scale;
    const bool inC = frame.function.is(Kind::CFunction);
    const std::size_t columns = fit.columnsIn(rect.width);
    const std::size_t shown = std::min(frame.cells.size(), fit.mostRows * columns);
    canvas_.begin(spriteId("frame", thread.thread.bits(), frame.base), Layer::Entry,
                  around({rect.left, rect.top}));
    canvas_.add(Box{rect,
                    9 * scale,
                    {},
                    {running ? theme_.active : theme_.border, (running ? 2 : 1.4F) * scale,
                     inC ? 5 * scale : 0}});
    const Point start{rect.left + (framePadding + 2) * scale, rect.top + 15 * scale};
    const float room = rect.width - 2 * (framePadding + 2) * scale;
    const float used =
        canvas_
            .write(start, title,
                   {Font::MonoBold, 16 * scale, running ? theme_.active : theme_.text, Align::Left},
                   room * 0.75F)
            .width +
        9 * scale;
    const std::string note = inC ? canvas_.text["scene.c_function"]
                                 : canvas_.text("scene.at_line", fmt::arg("line", frame.line));
    const std::string more =
        frame.size > shown ? canvas_.text.counted("scene.more_cells", frame.size - shown) : "";
    const Pen pen{Font::Sans, 14 * scale, theme_.muted, Align::Left};
    canvas_.write(
        start + Point{used, 0},
        canvas_.fitting({more.empty() ? note : note + " · " + more, more}, pen, room - used), pen,
        room - used);

    const std::size_t first = pageStart(subjectIn(thread, frame), shown, frame.cells.size());
    const float pitch =
        (rect.width - (2 * framePadding - registerGap) * scale) / convert<float>(columns);
    for (std::size_t index = 0; index < shown; ++index) {
      const std::size_t row = index / columns;
      const Rect cell{
          rect.left + framePadding * scale + pitch * convert<float>(index % columns),
          rect.top +
              (frameTitleHeight + (registerSize.y + registerGap) * convert<float>(row)) * scale,
          pitch - registerGap * scale, registerSize.y * scale};
      const auto number = convert<std::uint32_t>(first + index);
      drawCell(frame.cells[number], {thread.thread.bits(), frame.base + number},
               inC ? std::to_string(number + 1) : fmt::format("R{}", number), cell);
    }
  }

  bool hasChanged(StackSlot slot) const {
    const Value value = now_.at(slot);
    const auto earlier = before_.find(slot);
    return !value.isNil() && !before_.empty() &&
           (earlier == before_.end() || !(earlier->second == value));
  }

  // The first cell that has changed, or else the newest variable.
  std::size_t subjectIn(const ThreadImage& thread, const FrameImage& frame) const {
    std::size_t named = 0;
    for (std::uint32_t index = 0; index < frame.cells.size(); ++index) {
      if (hasChanged({thread.thread.bits(), frame.base + index})) return index;
      if (!frame.cells[index].name.isNil()) named = index;
    }
    return named;
  }

  void drawCell(const CellImage& cell, StackSlot slot, const std::string& number,
                const Rect& rect) {
    const float scale = rect.height / registerSize.y;
    const bool changed = hasChanged(slot);
    Sprite& sprite = canvas_.begin(slotId(slot), Layer::Entry, rect);
    if (changed) {
      canvas_.still.scene.focus = rect;
      sprite.source = vacatedBy(cell.value);
      if (sprite.source) sprite.entrance = Entrance::Flight;
    }
    const bool empty = cell.value.isNil() && cell.name.isNil();
    canvas_.add(Box{rect,
                    7 * scale,
                    empty ? Color{} : theme_.raised,
                    {changed ? theme_.good : theme_.border, (changed ? 2.6F : 1.3F) * scale,
                     empty ? 3.5F * scale : 0}});
    const Point corner = Point{rect.left, rect.top} + Point{6, 13} * scale;
    const float used =
        canvas_
            .write(corner, number, {Font::Mono, 12.5F * scale, theme_.muted, Align::Left},
                   rect.width / 2)
            .width +
        5 * scale;
    canvas_.write(corner + Point{used, 0}, nameIn(canvas_, cell.name),
                  {Font::MonoBold, 13.5F * scale, theme_.text, Align::Left},
                  rect.width - used - 9 * scale);
    const Point at = within(rect, 0.5F, 0.69F);
    const Pen pen{Font::Mono, 18 * scale, canvas_.colorOf(cell.value)};
    const float room = rect.width - 4 * scale;
    // A C function does better without its library or its number than without its middle.
    const std::string name =
        cell.value.is(Kind::CFunction) ? literal(canvas_.trace, cell.value) : "";
    if (canvas_.leastWidthOf(name, pen) > room) {
      canvas_.write(at, name.substr(0, name.find('#')).substr(name.find('.') + 1), pen, room);
    } else {
      canvas_.writeValue(at, cell.value, pen, room);
    }
  }

  // A result, or a value passed between threads, comes from a slot that is no longer in use.
  std::optional<SpriteId> vacatedBy(Value value) const {
    const auto found = std::find_if(before_.rbegin(), before_.rend(), [&](const auto& each) {
      return each.second == value && !now_.contains(each.first);
    });
    return found == before_.rend() ? std::nullopt : std::optional{slotId(found->first)};
  }

  Canvas& canvas_;
  const Theme& theme_;
  StackContents now_;
  StackContents before_;
  Value script_;
};

void drawInstruction(Canvas& canvas, const event::Stack& stack, const Rect& area) {
  if (!stack.instruction) return;
  const float end = canvas.heading(spriteId("instruction"), Layer::Board, within(area, 0, 0.55F),
                                   canvas.text["scene.instruction"], std::to_string(stack.pc),
                                   area.width * 0.4F) +
                    16 * canvas.spacing;
  canvas.write({end, within(area, 0, 0.55F).y}, stack.instruction.text(),
               {Font::MonoBold, 19 * canvas.unit, canvas.theme.active, Align::Left},
               area.right() - end);
}

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Stack>& reading) {
  Rect area = reading.area;
  drawInstruction(canvas, reading.now, area.cutBottom(34 * canvas.spacing));
  // The coroutines go by number, not by recency, so that they keep their columns.
  std::vector<const ThreadImage*> threads;
  const std::size_t most = std::min<std::size_t>(
      howManyFit(area.width, std::max(165 * canvas.spacing, 13.5F * canvas.leastText), 1), 4);
  for (const ThreadImage& thread : reading.now.threads) threads.push_back(&thread);
  if (threads.empty()) return {};
  const ThreadImage* mainThread = threads.front();
  std::stable_partition(
      threads.begin() + (most > 1 ? 1 : 0), threads.end(),
      [](const ThreadImage* each) { return each->status == ThreadStatus::Running; });
  const std::size_t leftOut = threads.size() - std::min(threads.size(), most);
  threads.resize(threads.size() - leftOut);
  std::sort(threads.begin() + 1, threads.end(), [](const ThreadImage* a, const ThreadImage* b) {
    return a->thread.bits() < b->thread.bits();
  });

  StackPainter painter{canvas, reading};
  const float gap = 16 * canvas.spacing;
  const float pitch = (area.width + gap) / convert<float>(threads.size());
  for (std::size_t index = 0; index < threads.size(); ++index) {
    painter.drawThread(
        *threads[index],
        threads[index] == mainThread ? canvas.text["scene.main_thread"]
                                     : literal(canvas.trace, threads[index]->thread),
        {area.left + pitch * convert<float>(index), area.top, pitch - gap, area.height});
  }
  const std::string note = leftOut > 0 ? canvas.text.counted("left_out.threads", leftOut) : "";
  if (reading.before != nullptr && switchesToClose(reading.now, *reading.before))
    return {note, "coroutine.close", note};
  const bool tail = reading.now.call && reading.now.call->tail;
  return {note,
          tail ? canvas.text["scene.tail_call"] : wordFor(canvas, "stack", reading.now.change),
          note};
}

}  // namespace moonscope::scene
