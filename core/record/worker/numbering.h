// Tables, functions, userdata and threads are numbered as Lua makes them, each type apart, so
// that a number does not depend on which topics are looking.
//
// The script's count from 1. Older ones take a range of their own, which the script's step over:
// high enough to be met seldom, and low enough for ids to index vectors.
#pragma once

#include <array>

#include "core/record/process/heap.h"
#include "core/record/worker/raw/state.h"

namespace moonscope::worker {

class Numbering {
 public:
  void setMainThread(Address thread) { mainThread_ = thread; }
  Address mainThread() const { return mainThread_; }
  // The compiler's working tables, whose count differs between releases, are not the script's.
  void beginCompiling() {
    beforeHeapChanges(0);
    compiling_ = true;
  }
  void beginRunning() { running_ = true; }

  std::uint32_t next(int type) {
    Counts& counts = counts_.at(type - LUA_TTABLE);
    const bool older = type == LUA_TTABLE ? !running_ : !compiling_;
    if (older) return lastBeforeOlder + ++counts.older;
    ++counts.own;
    return counts.own + (counts.own > lastBeforeOlder ? counts.older : 0);
  }

  std::uint32_t numberOf(Address block, int type) {
    Tag& tag = tagOf(block);
    if (tag.id == 0) tag.id = next(type);
    return tag.id;
  }

  // From 5.2 the allocator is told the type of a new object. 5.1 shows it only afterwards.
  void onAllocation(Address block, std::size_t size, std::size_t typeHint) {
    if constexpr (!linked.traits.tellsAllocatorTypes) {
      if (size > at::objectMarks) awaitType(block);
    } else if (isNumbered(typeHint)) {
      tagOf(block).id = next(convert<int>(typeHint));
    }
  }
  // `freeing` is the block that is about to go, if any.
  void beforeHeapChanges(Address freeing) {
    if (!linked.traits.tellsAllocatorTypes && latest_ != 0) numberLatest(freeing);
  }

 private:
  static constexpr std::uint32_t lastBeforeOlder = 9000;

  struct Counts {
    std::uint32_t older = 0;
    std::uint32_t own = 0;
  };

  static bool isNumbered(std::size_t type) { return type >= LUA_TTABLE && type <= LUA_TTHREAD; }
  void awaitType(Address block);
  void numberLatest(Address freeing);

  std::array<Counts, LUA_TTHREAD - LUA_TTABLE + 1> counts_{};
  Address mainThread_ = 0;
  Address latest_ = 0;
  bool compiling_ = false;
  bool running_ = false;
};

}  // namespace moonscope::worker
