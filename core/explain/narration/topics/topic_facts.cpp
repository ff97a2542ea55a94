#include "core/explain/narration/topics/topic_facts.h"

#include <algorithm>

#include "core/model/standard_functions.h"

namespace moonscope {

// Version 1 recorded gckind alone, which 5.4 clears between major collections. On 5.5 it did not
// tell major from minor, but minor collections always wait in the marking phase.
std::optional<GcMode> modeOf(LuaVersion version, const event::Heap& heap) {
  if (heap.mode) return heap.mode;
  const MajorCollections majors = releaseOf(version).gc.majors;
  if (majors == MajorCollections::InOneGo && !heap.generational) return std::nullopt;
  if (majors == MajorCollections::Stepwise && heap.generational) {
    return heap.phase == GcPhase::Mark ? std::nullopt : std::optional{GcMode::Major};
  }
  return heap.generational ? GcMode::Minor : GcMode::Incremental;
}

bool collectsInOneGo(LuaVersion version, GcMode mode) {
  return mode == GcMode::Minor ||
         (mode == GcMode::Major && releaseOf(version).gc.majors == MajorCollections::InOneGo);
}

bool isNewObject(const ObjectImage& object, const event::Heap& heap, const event::Heap& previous) {
  if (heap.tally) return std::ranges::count(heap.tally->made, object.address) > 0;
  return previous.objects.size() < mostObjectsShown && findObject(object, previous) == nullptr;
}

const ObjectImage* findObject(const ObjectImage& object, const event::Heap& heap) {
  const auto found = std::ranges::find_if(heap.objects, [&](const ObjectImage& each) {
    return each.address == object.address && each.type == object.type && each.value == object.value;
  });
  return found != heap.objects.end() ? &*found : nullptr;
}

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
