#include "core/record/process/heap.h"

#include <algorithm>
#include <utility>

#include "core/platform/memory.h"
#include "core/record/process/budget.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {
namespace {

constexpr std::size_t mebibyte = 1U << 20U;
// Blocks from this size return their pages when freed; smaller ones keep counting.
using host::returnedFrom;

}  // namespace

bool Heap::open(std::uint64_t limitMib) {
  limit_ = std::min<std::uint64_t>(limitMib, 1U << 24U) * mebibyte;
  const std::optional<Address> start = host::openArena();
  if (!start) return false;
  aside_ = *start;
  unused_ = aside_ + asideBytes + alignment;
  end_ = *start + host::arenaStep;
  return true;
}

Address Heap::resize(Address block, std::size_t oldSize, std::size_t size) {
  if (size < returnedFrom && oldSize < returnedFrom && classOf(size) == classOf(oldSize)) {
    return block;
  }
  const Address moved = allocate(size);
  std::memcpy(pointerTo<void>(moved), pointerTo<void>(block), std::min(size, oldSize));
  free(block, oldSize);
  return moved;
}

std::size_t Heap::spanOf(std::size_t size) {
  if (size <= largestSmall) return (classOf(size) + 1) * alignment;
  const std::size_t shift = std::bit_width(size) - 3;
  return (((size >> shift) + 1) << shift) + alignment;
}

// With no small block on a list, each is allocated slowly.
void Heap::beginAside() {
  listsWhileAside_ = freeLists_;
  std::fill_n(freeLists_.begin(), smallClasses, 0);
}

void Heap::endAside() {
  std::copy_n(listsWhileAside_->begin(), smallClasses, freeLists_.begin());
  listsWhileAside_.reset();
}

Address Heap::allocateSlowly(std::size_t size) {
  if (listsWhileAside_ && size <= largestSmall && asideUsed_ + spanOf(size) <= asideBytes) {
    bytesAside_ += size;
    return aside_ + std::exchange(asideUsed_, asideUsed_ + spanOf(size));
  }
  if (size >= returnedFrom) charge(size, residentBytes(size));
  Address& freeList = freeLists_.at(classOf(size));
  if (freeList != 0) return std::exchange(freeList, load(freeList));

  if (size < returnedFrom) charge(spanOf(size), spanOf(size));
  const Address block = std::exchange(unused_, unused_ + spanOf(size));
  if (unused_ > end_) {
    const std::size_t more = ((unused_ - end_) / host::arenaStep + 1) * host::arenaStep;
    if (!host::growArena(end_, more)) channel.overflow(Overflow::System);
    end_ += more;
  }
  return block;
}

void Heap::giveBack(Address block, std::size_t size) {
  if (size < returnedFrom) return;
  footprint_ -= size;
  budget::refund(residentBytes(size));
  host::releasePages(block, size);
}

// A huge page brings in the unused end of a block too.
std::size_t Heap::residentBytes(std::size_t size) {
  return std::min(spanOf(size), size + host::arenaStep);
}

void Heap::charge(std::size_t bytes, std::size_t resident) {
  if (bytes > limit_ - footprint_) channel.overflow(Overflow::Heap);
  footprint_ += bytes;
  budget::spend(resident);
}

}  // namespace moonscope::worker
