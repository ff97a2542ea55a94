#include "core/record/worker/topics/stack_mirror.h"

#include <algorithm>

#include "core/model/standard_functions.h"
#include "core/record/worker/topics/frame_names.h"

namespace moonscope::worker {
namespace {

constexpr Raw unusedCell{0, 0xFF};
// The floor lies at least this far below the top, and moves in strides, so that it seldom moves.
constexpr std::uint32_t slotsWanted = 48;
constexpr std::uint32_t floorStride = 16;

constexpr std::uint32_t lessBy(std::uint32_t slot, std::uint32_t amount) {
  return slot - std::min(slot, amount);
}

constexpr bool differ(Raw one, Raw other) {
  return ((one.bits ^ other.bits) | (one.tag ^ other.tag)) != 0;
}

}  // namespace

StackMirror::StackMirror(lua_State* thread, Listings& listings)
    : thread_(thread),
      identity_(session.identities.valueOf({addressOf(thread), LUA_TTHREAD})),
      listings_(listings) {}

std::optional<std::uint32_t> StackMirror::follow(RawFrame frame) {
  const RawThread raw{thread_};
  std::optional<std::uint32_t> unwound;
  const auto dropFrom = [&](std::uint32_t slot) {
    for (; hasFrames() && innermost().functionSlot >= slot; frames_.pop_back()) {
      if (innermost().hooked && !innermost().ending) unwound = innermost().image.origin;
    }
  };
  std::vector<RawFrame> missing;
  // The outermost frame belongs to no function.
  for (;; frame = *raw.callerOf(frame)) {
    if (!raw.callerOf(frame)) {
      dropFrom(0);
      break;
    }
    const std::uint32_t slot = raw.slotOf(raw.functionCell(frame));
    dropFrom(slot + 1);
    if (hasFrames() && innermost().functionSlot == slot && innermost().hooked &&
        !innermost().ending && innermost().key == frameKeyOf(thread_, frame)) {
      break;
    }
    dropFrom(slot);
    missing.push_back(frame);
  }
  for (; !missing.empty(); missing.pop_back()) push(missing.back());
  return unwound;
}

// TFORPREP goes on to its TFORCALL without calling the hook.
void StackMirror::followIntoLoop(RawFrame caller) {
  if (!hasFrames() || innermost().listing == nullptr) return;
  MirroredFrame& frame = innermost();
  if (frame.upcoming->opcode != opcode("TFORPREP")) return;
  frame.image.pc = RawThread{thread_}.pcOf(caller) + 1;
  frame.upcoming = &frame.listing->instructions[frame.image.pc - 1];
  frame.sent = false;
}

void StackMirror::enter(RawFrame frame, bool tail) {
  followIntoLoop(*RawThread{thread_}.callerOf(frame));
  push(frame);
  MirroredFrame& entered = innermost();
  entered.hooked = true;
  entered.image.tail = tail;
  if (entered.listing == nullptr) return;
  Listing& listing = *entered.listing;
  if (tail) {
    entered.image.name = listing.namedClosure == entered.image.function ? listing.name : Value{};
  } else if (!entered.image.name.isNil()) {
    listing.namedClosure = entered.image.function;
    listing.name = entered.image.name;
  }
}

void StackMirror::push(RawFrame frame) {
  const RawThread raw{thread_};
  // C, or an instruction that calls a metamethod, can have changed its own slots on the way.
  const bool midway = hasFrames() && (innermost().listing == nullptr ||
                                      innermost().upcoming->opcode != opcode("CALL"));
  firstToReview_ = std::min(firstToReview_, frames_.size() - (midway ? 1 : 0));
  MirroredFrame& pushed = frames_.emplace_back();
  FrameImage& image = pushed.image;
  const Raw function = Raw::at(raw.functionCell(frame));
  pushed.key = frameKeyOf(thread_, frame);
  pushed.functionSlot = image.origin = raw.slotOf(raw.functionCell(frame));
  image.depth = convert<std::uint32_t>(frames_.size());
  image.function = session.identities.valueOf(function);
  if (image.function.bits() < firstStandardId) image.name = frame_names::nameOf(thread_, frame);
  image.base = image.origin + 1;
  if (!function.isLuaFunction()) return;

  const RawPrototype prototype{frame.prototype()};
  pushed.listing = &listings_.of(frame.prototype());
  image.prototype = pushed.listing->id;
  image.base = raw.slotOf(frame.registers());
  image.pc = raw.pcOf(frame) + 1;
  pushed.upcoming = &pushed.listing->instructions[image.pc - 1];
  if constexpr (at::frame.varargCount == at::none) {
    image.varargs = lessBy(image.base - image.origin - 1, prototype.parameterCount());
  } else if (prototype.isVararg() && !prototype.hasVarargTable() && image.pc > 1) {
    image.varargs = load<std::uint32_t>(frame.address() + at::frame.varargCount);
    image.origin -= image.varargs + prototype.parameterCount() + 1;
  }
}

void StackMirror::reviewFrom(std::uint32_t slot) {
  firstToReview_ = std::min(firstToReview_, frames_.size());
  while (firstToReview_ > lowestFrame_ &&
         (firstToReview_ == frames_.size() || frames_[firstToReview_].image.origin > slot)) {
    --firstToReview_;
  }
}

void StackMirror::forget() {
  for (std::size_t index = lowestFrame_; index < frames_.size(); ++index)
    frames_[index].sent = false;
  cells_.clear();
  firstUpvalue_.reset();
  firstToReview_ = 0;
}

std::uint32_t StackMirror::endOf(const MirroredFrame& frame, std::uint32_t top) const {
  if (frame.end != noSlot) return frame.end;
  if (frame.listing == nullptr) return std::max(top, frame.image.base);
  return frame.image.base + std::max(frame.upcoming->before.end,
                                     frame.finished != nullptr ? frame.finished->after.end : 0);
}

void StackMirror::moveFloor(std::uint32_t top) {
  const std::uint32_t lowest = hasFrames() ? frames_.front().image.origin : std::min(top, 1U);
  const std::uint32_t callers = frames_.size() > 1 ? frames_.end()[-2].image.origin : 0;
  const std::uint32_t wanted = std::max({lowest, lessBy(top, mostSlotsRecorded - floorStride),
                                         std::min(lessBy(top, slotsWanted), callers)});
  if (floor_ < lowest || floor_ > wanted || floor_ + 4 * floorStride < wanted ||
      top - floor_ > mostSlotsRecorded) [[unlikely]] {
    const std::uint32_t floor = std::max(lowest, lessBy(wanted, floorStride));
    if (floor < floor_) {
      cells_.insert(cells_.begin(), std::min(floor_ - floor, mostSlotsRecorded), unusedCell);
    } else {
      cells_.erase(cells_.begin(),
                   cells_.begin() + std::min<std::ptrdiff_t>(floor - floor_, std::ssize(cells_)));
    }
    floor_ = floor;
    firstToReview_ = 0;
    firstUpvalue_.reset();
  }
  while (lowestFrame_ > 0 &&
         (lowestFrame_ >= frames_.size() || frames_[lowestFrame_].image.origin > floor_)) {
    firstToReview_ = std::min(firstToReview_, --lowestFrame_);
  }
  while (lowestFrame_ + 1 < frames_.size() && frames_[lowestFrame_ + 1].image.origin <= floor_)
    frames_[lowestFrame_++].sent = false;
}

void StackMirror::editSlot(StackEdit& edit, std::uint32_t slot, Raw held) {
  cells_[slot - floor_] = held;
  // The compiler keeps things on the stack that are not values.
  edit.slots.push_back({slot, held.type() <= LUA_TTHREAD
                                  ? std::optional{session.identities.valueOf(held)}
                                  : std::nullopt});
}

inline void StackMirror::editFrame(StackEdit& edit, MirroredFrame& frame, std::uint32_t end) {
  if (!std::exchange(frame.sent, true)) edit.frames.push_back(frame.image);
  const Address stack = RawThread{thread_}.stack();
  const std::uint32_t used = std::min(end, endOf(frame, end));
  const std::uint32_t base = frame.image.base;
  RegisterSet registers = frame.listing != nullptr ? frame.upcoming->before.set : ~RegisterSet{};
  if (frame.finished != nullptr) registers |= frame.finished->after.set;
  for (std::uint32_t slot = std::max(frame.image.origin, floor_); slot < end; ++slot) {
    // Before the registers and beyond the most that there can be, all that is used is a value.
    const bool holds = slot < used && (slot - base >= registers.size() || registers[slot - base]);
    const Raw held = holds ? Raw::at(stack + slot * at::valueBytes) : unusedCell;
    if (differ(cells_[slot - floor_], held)) editSlot(edit, slot, held);
  }
}

// Lua lists them from the highest slot down, and closes them from the start of that list.
void StackMirror::editUpvalues(StackEdit& edit) {
  const RawThread raw{thread_};
  std::vector<OpenUpvalue> open;
  for (Address each = raw.firstOpenUpvalue(); each != 0; each = RawUpvalue{each}.nextOpen()) {
    const std::uint32_t slot = raw.slotOf(RawUpvalue{each}.cell());
    if (slot < floor_) break;
    const auto known = std::ranges::find(upvalues_, slot, &OpenUpvalue::slot);
    open.push_back({slot, known != upvalues_.end() ? known->closure : newClosure_});
  }
  if (open != upvalues_ || !firstUpvalue_) edit.upvalues = open;
  upvalues_ = std::move(open);
  firstUpvalue_ = raw.firstOpenUpvalue();
  newClosure_ = {};
}

void StackMirror::edit(StackEdit& edit, Address top) {
  const RawThread raw{thread_};
  edit.top = hasFrames() ? endOf(innermost(), raw.slotOf(top)) : raw.slotOf(top);
  moveFloor(edit.top);
  edit.floor = floor_;
  edit.depth = convert<std::uint32_t>(frames_.size());
  while (cells_.size() < edit.top - floor_) cells_.push_back(unusedCell);
  cells_.resize(edit.top - floor_);
  if (hasFrames()) {
    const std::size_t last = frames_.size() - 1;
    for (std::size_t index = std::clamp(firstToReview_, lowestFrame_, last); index <= last; ++index)
      editFrame(edit, frames_[index], index < last ? frames_[index + 1].image.origin : edit.top);
  } else {
    for (std::uint32_t slot = floor_; slot < edit.top; ++slot) {
      const Raw held = Raw::at(raw.stack() + slot * at::valueBytes);
      if (differ(cells_[slot - floor_], held)) editSlot(edit, slot, held);
    }
  }
  firstToReview_ = frames_.size();
  if (firstUpvalue_ != raw.firstOpenUpvalue() || !newClosure_.isNil()) editUpvalues(edit);
}

}  // namespace moonscope::worker
