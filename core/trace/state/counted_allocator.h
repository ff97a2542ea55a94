// Shared pages belong to no one checkpoint, so what they take is counted as they come and go.
#pragma once

#include <cstdint>
#include <memory>

namespace moonscope {

// Allocated less freed, by this thread. Only differences mean anything.
inline thread_local std::int64_t countedBytes = 0;

template <class T>
struct CountedAllocator {
  using value_type = T;

  CountedAllocator() = default;
  template <class Other>
  CountedAllocator(const CountedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    countedBytes += bytesFor(count);
    return std::allocator<T>{}.allocate(count);
  }
  void deallocate(T* block, std::size_t count) {
    countedBytes -= bytesFor(count);
    std::allocator<T>{}.deallocate(block, count);
  }

  bool operator==(const CountedAllocator&) const = default;

 private:
  static std::size_t bytesFor(std::size_t count) {
    constexpr std::size_t blockOverhead = 16;
    return count * sizeof(T) + blockOverhead;
  }
};

}  // namespace moonscope
