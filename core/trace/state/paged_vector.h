// A vector whose copies share their pages until one is written to, which makes checkpoints cheap.
// A page that was never written is not allocated, so a million empty slots cost almost nothing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/trace/state/counted_allocator.h"

namespace moonscope {

template <class T>
class PagedVector {
 public:
  static constexpr std::uint32_t pageSize = 256;

  PagedVector() = default;
  explicit PagedVector(std::uint32_t size) : pages_(pagesFor(size)), size_(size) {}

  std::uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  const T& operator[](std::uint32_t index) const {
    const Page& page = pages_[index / pageSize];
    return page ? page[index % pageSize] : blank;
  }

  T& edit(std::uint32_t index) {
    Page& page = pages_[index / pageSize];
    if (page.use_count() != 1) [[unlikely]]
      page = copyOf(page, capacity(), capacity());
    return page[index % pageSize];
  }

  void forEachWritten(auto&& visit) const {
    for (std::uint32_t first = 0; first < size_; first += pageSize) {
      const Page& page = pages_[first / pageSize];
      const std::uint32_t count = page ? std::min(pageSize, size_ - first) : 0;
      for (std::uint32_t at = 0; at < count; ++at) visit(first + at, page[at]);
    }
  }

  // Shares the page that `index` is in with a vector of the same size. False if it already did.
  bool takePage(const PagedVector& other, std::uint32_t index) {
    Page& page = pages_[index / pageSize];
    if (page == other.pages_[index / pageSize]) return false;
    page = other.pages_[index / pageSize];
    return true;
  }

  void resize(std::uint32_t size) {
    const std::uint32_t kept = std::min(size, size_);
    size_ = size;
    pages_.resize(pagesFor(size));
    if (kept % pageSize != 0 && pages_[kept / pageSize]) {
      pages_[kept / pageSize] = copyOf(pages_[kept / pageSize], kept % pageSize, capacity());
    }
  }

 private:
  using Page = std::shared_ptr<T[]>;  // NOLINT(modernize-avoid-c-arrays): one allocation a page

  static std::size_t pagesFor(std::size_t size) { return (size + pageSize - 1) / pageSize; }
  std::uint32_t capacity() const { return std::min(size_, pageSize); }

  [[gnu::noinline]] static Page copyOf(const Page& page, std::uint32_t count,
                                       std::uint32_t capacity) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    Page copy = std::allocate_shared<T[]>(CountedAllocator<T>{}, capacity);
    if (page) std::copy_n(page.get(), count, copy.get());
    return copy;
  }

  static inline const T blank{};
  std::vector<Page, CountedAllocator<Page>> pages_;
  std::uint32_t size_ = 0;
};

}  // namespace moonscope
