// One thread's array of slots, growing upwards. Frames are brackets on alternate sides, so that a
// caller's and its callee's can both name the slots that they share.
#include <fmt/format.h>

#include <algorithm>

#include "app/scene/bytecode/listing_row.h"
#include "app/scene/stack/stack_parts.h"
#include "core/explain/bytecode/loop_registers.h"
#include "core/explain/bytecode/register_names.h"
#include "core/model/standard_functions.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

constexpr std::uint32_t usualRows = 11;
constexpr std::uint32_t fewestRows = 7;  // a short stack has larger slots
constexpr std::size_t mostRows = 32;
constexpr float leastRowInEms = 1.45F;
constexpr float tallestSlot = 56;
constexpr float rowGapShare = 0.1F;
constexpr float slotShare = 0.4F;    // of the column's width
constexpr float valueShare = 0.55F;  // of a row's height, for the size of its type
constexpr float largestValueText = 20;
constexpr float slotNumberText = 11.5F;
constexpr float numberOpacity = 0.7F;
constexpr float droppedOpacity = 0.55F;
constexpr float emptyBracketShare = 0.22F;  // of a row
constexpr float besideSlot = 8;
constexpr float bracketTick = 8;
constexpr float footerInEms = 1.7F;
constexpr float upvalueArrow = 20;
constexpr float upvalueHead = 8;
// A C function's frame has no size of its own, so the view leaves it room in steps of this many.
constexpr std::uint32_t roomForPushes = 3;

constexpr std::string_view usualFunctionWords = "function count";

enum class Side : std::uint8_t { Left, Right };
Side sideOf(const FrameImage& frame) { return frame.depth % 2 == 1 ? Side::Left : Side::Right; }
Side opposite(Side side) { return side == Side::Left ? Side::Right : Side::Left; }

SpriteId valueId(Value thread, std::uint32_t slot, Value value) {
  return spriteId("stack value", thread.bits(), slot, ordinal(value.kind()), value.bits());
}

class ThreadColumn {
 public:
  ThreadColumn(Canvas& canvas, const StackReading& reading, const ThreadStack& stack, Rect area)
      : canvas_(canvas),
        theme_(canvas.theme),
        reading_(reading),
        stack_(stack),
        earlier_(reading.step.before.thread(stack.thread)),
        activity_(activityOf(canvas, reading, stack)),
        labelSize_(canvas.legible(text_size::body * canvas.unit)),
        footer_(area.cutBottom(footerInEms * labelSize_)),
        area_(area),
        dropped_(droppedFrames()),
        pitch_(keptWithin(area.height / convert<float>(rowsWanted()), leastRowInEms * labelSize_,
                          tallestSlot * canvas.spacing)),
        rows_(convert<std::uint32_t>(std::min(howManyFit(area.height + 1, pitch_, 0), mostRows))) {
    chooseSlots();
  }

  void draw() {
    for (std::uint32_t slot = shown_.first; slot < shown_.end(); ++slot) drawSlot(slot);
    for (const FrameImage& frame : stack_.frames) drawFrame(frame);
    for (const FrameImage& frame : dropped_) drawDropped(frame);
    for (const OpenUpvalue& upvalue : stack_.upvalues) drawUpvalue(upvalue);
    drawFooter();
  }

 private:
  bool isRunning(const FrameImage& frame) const {
    return stack_.status == ThreadStatus::Running && frame.depth == stack_.depth;
  }

  // A Lua frame has all its registers, in use or not.
  std::uint32_t endOf(const FrameImage& frame) const {
    const std::uint32_t used =
        frame.depth == stack_.depth ? stack_.top() : stack_.frameAt(frame.depth + 1).origin;
    const PrototypeImage* prototype = canvas_.trace.prototype(frame.prototype);
    return std::max(used, frame.base + (prototype != nullptr ? prototype->registers : 0));
  }

  // An error's step still shows the frames that it has removed.
  std::vector<FrameImage> droppedFrames() const {
    std::vector<FrameImage> frames;
    if (reading_.step.event.change != StackChange::Unwound ||
        stack_.status != ThreadStatus::Running)
      return frames;
    for (const FrameImage& frame : earlier_.frames) {
      if (frame.depth > stack_.depth && frame.depth <= deepestDropped(reading_.step))
        frames.push_back(frame);
    }
    return frames;
  }
  std::uint32_t endOfDropped(const FrameImage& frame) const {
    return frame.depth == earlier_.depth ? earlier_.top()
                                         : earlier_.frameAt(frame.depth + 1).origin;
  }
  std::uint32_t droppedEnd() const { return dropped_.empty() ? 0 : endOfDropped(dropped_.back()); }

  // A caller's registers above the innermost frame hold nothing, and so are left out.
  std::uint32_t drawnEnd() const {
    return std::max({endOf(stack_.frame()), stack_.top(), droppedEnd()});
  }
  std::uint32_t wantedEnd() const {
    const FrameImage& frame = stack_.frame();
    const std::uint32_t end = std::max(endOf(frame), stack_.top());
    const std::uint32_t pushes = (end - frame.base + roomForPushes - 1) / roomForPushes;
    return std::max(frame.isLua() ? end : frame.base + pushes * roomForPushes, droppedEnd());
  }
  // Threads side by side have slots of one size.
  std::uint32_t rowsWanted() const {
    if (reading_.step.after.threads.size() > 1) return usualRows;
    return std::clamp(wantedEnd() - std::min(lowestSlot(), wantedEnd()), fewestRows, usualRows);
  }

  // From 5.4 a script begins by copying itself up, as any function with `...` does.
  std::uint32_t lowestSlot() const {
    const FrameImage& outermost = stack_.frameAt(1);
    const bool onlyCopied = outermost.base == outermost.origin + 2 && outermost.varargs == 0;
    return std::max(stack_.floor, onlyCopied ? outermost.base - 1 : 0);
  }

  // The view stays still while a frame runs, unless that frame alone is too tall for it.
  void chooseSlots() {
    const FrameImage& frame = stack_.frame();
    const std::uint32_t lowest = std::min(lowestSlot(), stack_.top());
    std::uint32_t first = std::max(lowest + rows_, wantedEnd()) - rows_;
    if (first > std::max(frame.origin, lowest) && rows_ > 0) {
      first = std::max(frame.origin, lowest);
      const std::vector<std::uint32_t>& touched =
          activity_.written.empty() ? activity_.read : activity_.written;
      const std::uint32_t subject = std::min(
          touched.empty() ? stack_.top() : *std::ranges::max_element(touched), stack_.top() - 1);
      const std::uint32_t stride = std::max(rows_ / 2, 1U);
      if (subject >= first + rows_ && stack_.top() > 0)
        first += ((subject - first - rows_) / stride + 1) * stride;
    }
    shown_ = {first, std::min(rows_, std::max(drawnEnd(), first) - first)};
    const std::string widest(std::to_string(std::max(shown_.end(), 10U)).size(), '0');
    const float digits = canvas_.widthOf(widest + ":", numberPen());
    if (digits < area_.width * slotShare / 3) gutter_ = digits + besideSlot / 2 * canvas_.spacing;
    hiddenBelow_ = first > lowest || (!stack_.frames.empty() && stack_.frames[0].depth > 1);
  }

  Rect rowOf(std::uint32_t slot) const {
    const float above = convert<float>(std::int64_t{slot} - shown_.first + 1);
    return Rect{area_.left, area_.bottom() - above * pitch_, area_.width, pitch_}.inset(
        0, pitch_ * rowGapShare / 2);
  }
  Rect cellOf(std::uint32_t slot) const {
    Rect cell = rowOf(slot).inset(area_.width * (1 - slotShare) / 2, 0);
    cell.cutLeft(gutter_);
    return cell;
  }
  // The room between a slot and the brackets on one side.
  Rect besideOf(std::uint32_t slot, Side side) const {
    Rect row = rowOf(slot).inset((bracketTick + besideSlot / 2) * canvas_.spacing, 0);
    const float width = (row.width - area_.width * slotShare) / 2 - besideSlot * canvas_.spacing;
    return side == Side::Left ? row.cutLeft(width) : row.cutRight(width);
  }

  void drawSlot(std::uint32_t slot) {
    const Rect cell = cellOf(slot);
    const float radius = std::min(cellRadius * canvas_.spacing, cell.height / 4);
    const Stroke dashes{theme_.border, stroke_width::faint * canvas_.spacing, 4 * canvas_.spacing};
    canvas_.beginWith(spriteId("stack socket", stack_.thread.bits(), slot), Layer::Socket,
                      Box{cell, radius, {}, dashes});
    canvas_.begin(spriteId("stack slot", stack_.thread.bits(), slot), Layer::Link, cell);
    // The number stays outside the box, so that it is not taken for a value.
    if (gutter_ > 0) {
      canvas_.write(within(cell, 0, 0.5F) - Point{besideSlot / 2 * canvas_.spacing, 0},
                    fmt::format("{}:", slot), numberPen(), gutter_);
    }
    if (const std::optional<Value> value = shownAt(slot)) {
      drawValue(slot, *value, radius);
    } else if (slot >= stack_.top() && slot < droppedEnd()) {
      if (const std::optional<Value> lost = earlier_.at(slot)) drawLost(slot, *lost, radius);
    }
  }

  Pen numberPen() const {
    return {Font::Sans, slotNumberText * canvas_.unit, faded(theme_.muted, numberOpacity),
            Align::Right};
  }

  // A temporary is out of use once it has been read, but the step that reads it still shows it.
  std::optional<Value> shownAt(std::uint32_t slot) const {
    if (stack_.at(slot) || reading_.step.event.change != StackChange::Executed)
      return stack_.at(slot);
    return std::ranges::count(activity_.read, slot) > 0 ? earlier_.at(slot) : std::nullopt;
  }

  void drawLost(std::uint32_t slot, Value value, float radius) {
    const Rect cell = cellOf(slot);
    const Stroke dashes{theme_.bad, stroke_width::cell * canvas_.spacing, 4 * canvas_.spacing};
    canvas_.beginWith(spriteId("lost value", stack_.thread.bits(), slot), Layer::Entry,
                      Box{cell, radius, {}, dashes});
    const Pen pen{Font::Mono, labelSize_, faded(theme_.text, droppedOpacity)};
    const float room = cell.width - besideSlot * canvas_.spacing;
    const std::string words = wordsFor(value, pen, room, reading_.step.before);
    if (words.empty()) {
      canvas_.writeLiteral(cell.centre(), value, pen, room);
    } else {
      canvas_.write(cell.centre(), words, penForCode(canvas_, words, pen, room), room);
    }
  }

  void drawValue(std::uint32_t slot, Value value, float radius) {
    const Rect cell = cellOf(slot);
    const bool written = std::ranges::count(activity_.written, slot) > 0;
    const bool read = std::ranges::count(activity_.read, slot) > 0;
    const Stroke edge{written ? theme_.good
                      : read  ? theme_.number
                              : theme_.border,
                      (written ? stroke_width::ring : stroke_width::cell) * canvas_.spacing};
    Sprite& sprite = canvas_.beginWith(valueId(stack_.thread, slot, value), Layer::Entry,
                                       Box{cell, radius, theme_.raised, edge});
    const auto arrival = std::ranges::find(activity_.arrivals, slot, &SlotActivity::Arrival::slot);
    if (arrival != activity_.arrivals.end()) {
      sprite.entrance = Entrance::Flight;
      if (!arrival->copied) sprite.source = valueId(arrival->fromThread, arrival->fromSlot, value);
      if (arrival->copied && shown_.has(arrival->fromSlot))
        sprite.origin = cellOf(arrival->fromSlot);
    }
    if (written && stack_.status == ThreadStatus::Running) canvas_.still.scene.focus = cell;

    const Rect room = cell.inset(besideSlot / 2 * canvas_.spacing, 0);
    const float size = keptWithin(pitch_ * valueShare, labelSize_, largestValueText * canvas_.unit);
    const Pen pen{Font::Mono, value.isFunction() ? labelSize_ : size, canvas_.colorOf(value)};
    const std::string words = wordsFor(value, pen, room.width, reading_.step.after);
    if (words.empty()) {
      canvas_.writeValue(room.centre(), value, pen, room.width);
    } else {
      canvas_.write(room.centre(), words, penForCode(canvas_, words, pen, room.width), room.width);
    }
  }

  // Empty for what is best shown as a literal.
  std::string wordsFor(Value value, const Pen& pen, float room, const StackState& state) const {
    if (value.is(Kind::LuaFunction) && value == reading_.script)
      return canvas_.text["stack.script"];
    std::string name = wordsOnStack(canvas_.trace, state, value);
    if (value.is(Kind::Table)) return name;
    if (name.empty() || (value.is(Kind::CFunction) && name == literal(canvas_.trace, value)))
      return {};
    // The choice of word is the column's, and only a long name departs from it.
    const bool isRoomy = canvas_.leastWidthOf(usualFunctionWords, pen) <= room;
    std::string words = (isRoomy ? "function " : "fn ") + name;
    if (canvas_.leastWidthOf(words, pen) <= room) return words;
    return canvas_.leastWidthOf("fn " + name, pen) <= room ? "fn " + name : name;
  }

  // The next frame on the same side takes over from its own origin.
  std::uint32_t endOfSide(const FrameImage& frame) const {
    const auto dropped = std::ranges::find(dropped_, frame.depth + 2, &FrameImage::depth);
    const FrameImage& next = dropped != dropped_.end() ? *dropped : stack_.frameAt(frame.depth + 2);
    return next.depth > 0 ? std::min(next.origin, shown_.end()) : shown_.end();
  }

  void drawDropped(const FrameImage& frame) {
    const std::uint32_t end = std::min(endOfDropped(frame), endOfSide(frame));
    const std::uint32_t first = std::max(frame.base, shown_.first);
    if (end > first) drawBracket(frame, {first, end - first}, end == endOfDropped(frame));
    if (shown_.has(frame.origin) && !isPointedAt(frame.origin, sideOf(frame)))
      drawTitle(frame, frame.origin);
  }

  void drawFrame(const FrameImage& frame) {
    const std::uint32_t whole = endOf(frame);
    const std::uint32_t end = std::min(whole, endOfSide(frame));
    const std::uint32_t first = std::max(frame.base, shown_.first);
    if (end > first) drawBracket(frame, {first, end - first}, end == whole);
    if (whole == frame.base && shown_.has(whole - 1)) drawBracket(frame, {whole, 0}, true);
    const SlotRange varargs = varargsOf(canvas_.trace, frame);
    const std::uint32_t titled = std::max(frame.origin, lowestSlot());
    const std::vector<std::string> names = namesIn(frame);
    for (std::uint32_t slot = first; slot < end; ++slot) drawIndex(frame, slot, names);
    for (std::uint32_t slot = std::max(titled, shown_.first);
         slot < std::min(frame.base, shown_.end()); ++slot) {
      if (slot == titled) {
        drawTitle(frame, slot);
      } else if (varargs.has(slot)) {
        drawLabel(frame, slot, fmt::format("... {}", slot - varargs.first + 1), {});
      } else if (frame.prototype) {
        drawLabel(
            frame, slot,
            canvas_.text[slot < varargs.first ? "stack_picture.moved_up" : "stack_picture.copy"],
            {});
      }
    }
  }

  // By register. A variable whose scope this instruction has ended is shown this once more.
  std::vector<std::string> namesIn(const FrameImage& frame) const {
    const Trace& trace = canvas_.trace;
    const std::uint32_t ran = isRunning(frame) ? reading_.step.event.pc : frame.pc;
    const bool ends = localsOf(trace, frame, ran).size() > localsOf(trace, frame, frame.pc).size();
    const std::uint32_t pc = ends ? ran : frame.pc;
    std::vector<std::string> names;
    for (const Value local : localsOf(trace, frame, pc)) names.push_back(visibleName(trace, local));
    const PrototypeImage* function = trace.prototype(frame.prototype);
    if (function == nullptr) return names;
    const auto labels = loopLabelsAt(trace, *function, pc, registersFrom(stack_, frame.base));
    for (std::size_t index = 0; index < std::min(labels.size(), names.size()); ++index) {
      if (!labels[index].empty()) names[index] = canvas_.text[labels[index]];
    }
    return names;
  }

  bool isDropped(const FrameImage& frame) const { return frame.depth > stack_.depth; }
  Color inkOf(const FrameImage& frame) const {
    return isDropped(frame) ? theme_.bad : isRunning(frame) ? theme_.active : theme_.muted;
  }

  void drawBracket(const FrameImage& frame, SlotRange slots, bool closed) {
    const bool left = sideOf(frame) == Side::Left;
    const float x = left ? area_.left : area_.right();
    const float tick = x + (left ? bracketTick : -bracketTick) * canvas_.spacing;
    const float bottom = rowOf(slots.first).bottom();
    const float top =
        slots.count > 0 ? rowOf(slots.end() - 1).top : bottom - emptyBracketShare * pitch_;
    const Point from{slots.first == frame.base ? tick : x, bottom};
    const Point to{closed ? tick : x, top};
    canvas_.begin(idOf("stack bracket", frame), Layer::Link,
                  united(around({x, top}), around({tick, bottom})));
    canvas_.add(
        Line{{from, {x, bottom}, {x, top}, to},
             {inkOf(frame),
              (isRunning(frame) ? stroke_width::ring : stroke_width::arrow) * canvas_.spacing,
              isDropped(frame) ? 4 * canvas_.spacing : 0}});
  }

  SpriteId idOf(std::string_view role, const FrameImage& frame, std::uint32_t slot = 0) const {
    return spriteId(role, stack_.thread.bits(), frame.depth, frame.function.bits(), slot);
  }

  Rect underBracket(const FrameImage& frame, std::uint32_t slot) const {
    const Rect room = besideOf(slot, sideOf(frame));
    const float wider = (bracketTick + besideSlot / 2) * canvas_.spacing;
    return {room.left - (sideOf(frame) == Side::Left ? wider : 0), room.top, room.width + wider,
            room.height};
  }

  // The longest wording that fits.
  std::string titleFor(const FrameImage& frame, const Pen& pen, float room) const {
    std::string name = isDropped(frame) && frame.function != reading_.script
                           ? nameOfFrame(canvas_.trace, reading_.step.before, frame)
                           : titleOf(canvas_, reading_, frame);
    const bool isScript = frame.function == reading_.script;
    std::string phrase =
        canvas_.text(isDropped(frame) ? "stack_picture.dropped" : "stack_picture.frame_of",
                     fmt::arg("name", name));
    if (!isScript && shown_.has(frame.origin) && canvas_.widthOf(phrase, pen) <= room)
      return phrase;
    if (canvas_.leastWidthOf(name, pen) <= room) return name;
    if (isScript) return canvas_.text["stack_picture.main_short"];
    if (name.starts_with("function#")) return "fn" + name.substr(name.find('#'));
    return name.substr(name.find('.') + 1);
  }

  void drawTitle(const FrameImage& frame, std::uint32_t slot) {
    const Rect room = underBracket(frame, slot);
    const bool left = sideOf(frame) == Side::Left;
    const Pen pen{Font::SansBold, labelSize_, inkOf(frame), left ? Align::Left : Align::Right};
    const std::string words = titleFor(frame, pen, room.width);
    canvas_.begin(idOf("stack frame", frame), Layer::Link, room);
    canvas_.write(within(room, left ? 0 : 1, 0.5F), words, pen, room.width);
  }

  void drawIndex(const FrameImage& frame, std::uint32_t slot,
                 const std::vector<std::string>& names) {
    const std::uint32_t index = slot - frame.base;
    if (frame.isLua()) {
      const bool named = index < names.size() && stack_.at(slot);
      drawLabel(frame, slot, fmt::format("R{}", index), named ? names[index] : "");
    } else {
      drawLabel(frame, slot, std::to_string(index + 1),
                isRunning(frame) ? fmt::format("{:>3}", -std::int64_t{stack_.top() - slot}) : "");
    }
  }

  void drawLabel(const FrameImage& frame, std::uint32_t slot, const std::string& number,
                 const std::string& name) {
    const Side side = sideOf(frame);
    if (isPointedAt(slot, side)) return;
    const Rect room = besideOf(slot, side);
    const bool inUse = isRunning(frame) && shownAt(slot) && slot >= frame.base;
    const Pen pen{Font::Mono, labelSize_, inUse ? theme_.text : theme_.muted,
                  side == Side::Left ? Align::Right : Align::Left};
    std::string words = name.empty() ? number : number + " " + name;
    if (frame.isLua() && !name.empty() &&
        canvas_.leastWidthOf(words, {Font::Sans, labelSize_}) > room.width) {
      words = name;
    }
    canvas_.begin(idOf("stack label", frame, slot), Layer::Link, room);
    canvas_.write(within(room, side == Side::Left ? 1 : 0, 0.5F), words,
                  penForCode(canvas_, words, pen, room.width), room.width);
  }

  // An upvalue lies across from the label of its variable, in place of a caller's label.
  Side sideOfUpvalue(std::uint32_t slot) const {
    Side side = Side::Right;
    for (const FrameImage& frame : stack_.frames) {
      if (frame.origin <= slot) side = opposite(sideOf(frame));
    }
    return side;
  }
  bool isPointedAt(std::uint32_t slot, Side side) const {
    return std::ranges::count(stack_.upvalues, slot, &OpenUpvalue::slot) > 0 &&
           sideOfUpvalue(slot) == side;
  }

  void drawUpvalue(const OpenUpvalue& upvalue) {
    if (!shown_.has(upvalue.slot)) return;
    const bool left = sideOfUpvalue(upvalue.slot) == Side::Left;
    Rect room = besideOf(upvalue.slot, left ? Side::Left : Side::Right);
    const float shaft = (upvalueArrow - besideSlot) * canvas_.spacing;
    left ? room.cutRight(shaft) : room.cutLeft(shaft);
    const Pen pen{Font::Sans, text_size::note * canvas_.unit, theme_.relocation};
    const float padding = besideSlot * canvas_.spacing;
    const std::string closure =
        upvalue.closure.isNil() ? ""
                                : nameOnStack(canvas_.trace, reading_.step.after, upvalue.closure);
    std::string words = canvas_.text("stack_picture.upvalue_of", fmt::arg("name", closure));
    if (closure.empty() || canvas_.leastWidthOf(words, pen) > room.width - 2 * padding)
      words = canvas_.text["stack_picture.upvalue"];
    if (canvas_.leastWidthOf(words, pen) > room.width - padding)
      words = canvas_.text["stack_picture.upvalue_short"];
    const float width = std::min(room.width, canvas_.widthOf(words, pen) + 2 * padding);
    const Rect pill = (left ? room.cutRight(width) : room.cutLeft(width))
                          .withHeight(std::min(room.height, leastRowInEms * labelSize_));
    canvas_.begin(spriteId("open upvalue", stack_.thread.bits(), upvalue.slot), Layer::Link, pill);
    canvas_.pill(pill, theme_.relocation, canvas_.tint(theme_.relocation));
    canvas_.write(pill.centre(), words, pen, width - padding);
    const Point tip = within(cellOf(upvalue.slot), left ? 0 : 1, 0.5F) -
                      Point{left ? gutter_ + canvas_.spacing : 0, 0};
    canvas_.arrow({within(pill, left ? 1 : 0, 0.5F), tip},
                  {theme_.relocation, stroke_width::arrow * canvas_.spacing},
                  upvalueHead * canvas_.spacing);
  }

  // The thread's name and status, and what there is no room for.
  void drawFooter() {
    const Value thread = stack_.thread;
    std::string name = thread.bits() == 0 ? canvas_.text["stack_picture.main_thread"]
                                          : literal(canvas_.trace, thread);
    std::vector<std::string> notes;
    if (reading_.step.after.threads.size() > 1)
      notes.push_back(wordFor(canvas_, "status", stack_.status));
    if (stack_.top() > shown_.end())
      notes.push_back(
          canvas_.text.counted("stack_picture.more_above", stack_.top() - shown_.end()));
    const auto lowest = std::ranges::find_if(
        stack_.frames, [&](const FrameImage& each) { return each.origin >= shown_.first; });
    const std::uint32_t outer = lowest != stack_.frames.end() ? lowest->depth - 1 : stack_.depth;
    if (hiddenBelow_ && outer > 0)
      notes.push_back(canvas_.text.counted("stack_picture.more_below", outer));
    if (notes.empty()) notes.push_back(canvas_.text["stack_picture.note"]);
    const std::string note = fmt::format("{}", fmt::join(notes, " · "));
    const float width =
        canvas_.widthOf(name, {Font::SansBold, text_size::heading * canvas_.spacing}) +
        (canvas_.widthOf(note, {Font::Sans, text_size::note * canvas_.unit}) +
         noteGap * canvas_.unit);
    const Rect room = footer_.inset(std::max(footer_.width - width, 0.0F) / 2, 0);
    canvas_.heading(spriteId("thread", thread.bits()), Layer::Board, within(room, 0, 0.6F),
                    std::move(name), note, room.width + 1);
  }

  Canvas& canvas_;
  const Theme& theme_;
  const StackReading& reading_;
  const ThreadStack& stack_;
  const ThreadStack& earlier_;
  SlotActivity activity_;
  float labelSize_;
  Rect footer_;
  Rect area_;
  std::vector<FrameImage> dropped_;
  float pitch_;
  std::uint32_t rows_;
  SlotRange shown_;
  float gutter_ = 0;  // for the slots' numbers
  bool hiddenBelow_ = false;
};

}  // namespace

std::string titleOf(const Canvas& canvas, const StackReading& reading, const FrameImage& frame) {
  return frame.function == reading.script ? canvas.text["stack_picture.main_chunk"]
                                          : nameOfFrame(canvas.trace, reading.step.after, frame);
}

void drawThread(Canvas& canvas, const StackReading& reading, const ThreadStack& stack, Rect area) {
  ThreadColumn{canvas, reading, stack, area}.draw();
}

}  // namespace moonscope::scene
