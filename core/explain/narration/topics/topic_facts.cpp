#include "core/explain/narration/topics/topic_facts.h"

#include <algorithm>

#include "core/model/standard_functions.h"

namespace moonscope {

std::optional<std::uint64_t> tagOfValue(const Trace& trace, const event::Bytes& bytes) {
  for (const MemoryBlock& block : bytes.blocks) {
    if (block.role != BlockRole::Cell) continue;
    for (const StructField& field : releaseOf(trace.info.version).structs[block.layout].fields()) {
      if (field.kind == FieldKind::Tag) return fieldValue(trace.strings[block.bytes], field);
    }
  }
  return std::nullopt;
}

bool isExternal(const Trace& trace, const StringImage& string) {
  constexpr std::size_t longestInterned = 40;
  return string.external.value_or(string.isLong && trace.strings[string.string.asString()].size() <=
                                                       longestInterned);
}

// An external string of 5.5 may equal an interned one, and its comparison tries no address first.
bool comparesContents(LuaVersion version, const StringImage& left, const StringImage& right) {
  if (releaseOf(version).traits.hasExternalStrings) return left.isLong || right.isLong;
  return left.isLong && right.isLong && left.address != right.address;
}

const ThreadImage* runningIn(const event::Stack& stack) {
  const auto thread = std::ranges::find_if(stack.threads, [](const auto& each) {
    return each.status == ThreadStatus::Running && !each.frames.empty();
  });
  return thread != stack.threads.end() ? &*thread : nullptr;
}

bool switchesToClose(const event::Stack& stack, const event::Stack& previous) {
  const auto isInClose = [](const ThreadImage* thread) {
    return thread != nullptr && standardNameOf(thread->frames.back().function) == "coroutine.close";
  };
  if (stack.change == StackChange::Resumed) return isInClose(runningIn(previous));
  return stack.change == StackChange::Finished && !stack.failed && isInClose(runningIn(stack));
}

Value scriptFunction(const EventReader& events) {
  const std::optional<Step> first = events.nextShown({Topic::Stack}, Step{});
  if (!first) return {};
  const auto& frames = std::get<event::Stack>(events.at(*first).event).threads.front().frames;
  return frames.empty() ? Value{} : frames.front().function;
}

}  // namespace moonscope
