// The memory that Lua runs in.
//
// Tables and functions hash by address, so it lies at a fixed place and hands out the same
// addresses on every run. A Tag in front of each block gives the object's identity in one read,
// and is wiped when the block is freed, which settles address reuse.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "core/record/process/address.h"

namespace moonscope::worker {

enum class Role : std::uint8_t { Unknown, Value, Table, Prototype };

struct Tag {
  Role role : 2;
  bool duringScript : 1;
  std::uint32_t id : 29;
  std::uint32_t detail;  // a string's hash, or where a table's or prototype's record is
};
static_assert(sizeof(Tag) == 8);

inline Tag& tagOf(Address block) { return *pointerTo<Tag>(block - sizeof(Tag)); }

class Heap {
 public:
  // False if the system refuses the addresses.
  bool open(std::uint64_t limitMib);
  void beginScript() { duringScript_ = true; }
  bool inScript() const { return duringScript_; }

  // In between, small blocks come from a place apart, and move no later block.
  void beginAside();
  void endAside();
  std::size_t bytesAside() const { return bytesAside_; }

  // Past the limit the run ends here, so that no pcall can catch it.
  Address allocate(std::size_t size) {
    const std::size_t sizeClass = classOf(size);
    Address block = freeLists_[sizeClass];
    if (block == 0 || size > largestSmall) [[unlikely]] {
      block = allocateSlowly(size);
    } else {
      freeLists_[sizeClass] = load(block);
    }
    tagOf(block) = Tag{Role::Unknown, duringScript_, 0, 0};
    return block;
  }

  void free(Address block, std::size_t size) {
    if (block - aside_ < asideBytes) [[unlikely]]
      return;
    if (size > largestSmall) [[unlikely]]
      giveBack(block, size);
    tagOf(block) = Tag{};
    store(block, freeLists_[classOf(size)]);
    freeLists_[classOf(size)] = block;
  }

  Address resize(Address block, std::size_t oldSize, std::size_t size);

 private:
  static constexpr std::size_t alignment = 16;
  static constexpr std::size_t smallClasses = 64;
  static constexpr std::size_t largestSmall = smallClasses * alignment - sizeof(Tag);

  // Steps of 16 bytes, and beyond those, four classes to each doubling.
  static std::size_t classOf(std::size_t size) {
    if (size <= largestSmall) return (size + sizeof(Tag) - 1) / alignment;
    const std::size_t shift = std::bit_width(size) - 3;
    return smallClasses + shift * 4 + (size >> shift) % 4;
  }
  static std::size_t spanOf(std::size_t size);

  Address allocateSlowly(std::size_t size);
  void giveBack(Address block, std::size_t size);
  static std::size_t residentBytes(std::size_t size);
  void charge(std::size_t bytes, std::size_t resident);

  using FreeLists = std::array<Address, smallClasses + 256>;
  static constexpr std::size_t asideBytes = 4096;

  FreeLists freeLists_{};
  std::optional<FreeLists> listsWhileAside_;
  std::size_t asideUsed_ = alignment;
  std::size_t bytesAside_ = 0;
  Address aside_ = 0;
  Address unused_ = 0;
  Address end_ = 0;
  std::size_t footprint_ = 0;
  std::size_t limit_ = 0;
  bool duringScript_ = false;
};

}  // namespace moonscope::worker
