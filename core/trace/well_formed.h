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

inline bool isWellFormed(const event::Stack& stack) {
  return std::ranges::any_of(stack.threads, [](const ThreadImage& thread) {
    return thread.status == ThreadStatus::Running && !thread.frames.empty();
  });
}

inline bool isWellFormed(const event::Objects& objects) {
  return !objects.marking || objects.marking->part <= objects.marking->parts;
}

}  // namespace moonscope
