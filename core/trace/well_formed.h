// What the views may take for granted about the events of other topics, whatever file they came
// from.
#pragma once

#include <algorithm>

#include "core/model/topics/bytes_events.h"
#include "core/model/topics/object_events.h"
#include "core/model/topics/stack_events.h"
#include "core/model/topics/string_events.h"

namespace moonscope {

inline bool isWellFormed(const event::Bytes& bytes) {
  return !bytes.blocks.empty() && bytes.blocks.front().role == BlockRole::Cell;
}

inline bool isWellFormed(const event::Strings& strings) {
  const bool whole =
      strings.change == StringChange::Resized || strings.change == StringChange::Swept;
  const std::size_t subjects = whole ? 0 : strings.change == StringChange::Compared ? 2 : 1;
  return strings.bucketCount > 0 && !strings.buckets.empty() &&
         strings.subjects.size() == subjects &&
         std::ranges::all_of(strings.subjects,
                             [](const StringImage& each) { return each.string.is(Kind::String); });
}

// Of `count` prototypes in all. Its children come after it, so none contains itself.
inline bool isWellFormed(const PrototypeImage& prototype, std::size_t count) {
  return !prototype.code.empty() && prototype.lines.size() == prototype.code.size() &&
         prototype.parameters <= prototype.registers && prototype.registers < 256 &&
         std::ranges::all_of(prototype.children, [&](PrototypeId child) {
           return child > prototype.id && child.value < count;
         });
}

// Far beyond any stack, and low enough that sums do not overflow.
inline constexpr std::uint32_t highestSlot = 1U << 30U;

inline bool isWellFormed(const StackEdit& edit) {
  const SlotRange recorded{edit.floor, edit.top - edit.floor};
  return edit.floor <= edit.top && edit.top < highestSlot && recorded.count <= mostSlotsRecorded &&
         std::ranges::all_of(edit.slots,
                             [&](const SlotImage& each) { return recorded.has(each.slot); }) &&
         std::ranges::all_of(edit.frames, [&](const FrameImage& each) {
           return each.depth - 1 < edit.depth && each.origin < each.base && each.base <= edit.top &&
                  each.varargs < each.base - each.origin;
         });
}

inline bool isWellFormed(const event::Stack& stack) {
  if (!isWellFormed(stack.edit) || (stack.change == StackChange::Api && !stack.api)) return false;
  if (stack.results && std::max(stack.results->first, stack.results->count) > highestSlot)
    return false;
  if (!stack.threads) return true;
  const std::vector<ThreadEdit>& threads = stack.threads->threads;
  return threads.size() <= mostThreadsRecorded &&
         std::ranges::count(threads, ThreadStatus::Running, &ThreadEdit::status) == 1 &&
         std::ranges::all_of(threads, [](const ThreadEdit& each) {
           return !each.edit || isWellFormed(*each.edit);
         });
}

inline bool isWellFormed(const event::Objects& objects) {
  return !objects.marking || objects.marking->part <= objects.marking->parts;
}

}  // namespace moonscope
