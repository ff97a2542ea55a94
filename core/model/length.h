// The length operator. Each release narrows a pair of bounds, one present and one absent, until
// they touch; they differ in where they look first.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "core/model/lookup.h"

namespace moonscope::model {

template <class Emit>
class BorderSearch {
 public:
  BorderSearch(const Rules& rules, Table& table, std::uint32_t seed, Emit& emit)
      : rules_(rules), table_(table), emit_(emit), size_(table.arraySize()), seed_(seed) {}

  std::uint64_t run() {
    switch (rules_.lengthSearch) {
      case LengthSearch::FromEnd:
        return fromEnd();
      case LengthSearch::FromLimit:
        return size_ > 0 ? fromLimit() : pastArray();
      case LengthSearch::FromHint:
        return size_ > 0 ? fromHint() : pastArray();
    }
    return 0;
  }

 private:
  std::uint64_t fromEnd() {
    return size_ > 0 && !probe(size_, ProbeReason::ArrayEnd) ? bisect() : pastArray();
  }

  std::uint64_t fromLimit() {
    const std::uint64_t limit = table_.hint.value;
    if (!probe(limit, limit < size_ ? ProbeReason::Hint : ProbeReason::ArrayEnd)) {
      // The neighbour is no bound for the bisection, which starts again from 0..limit.
      if (limit < 2 || !peek(limit - 1)) bisect();
      // The real size must stay recoverable by rounding alimit up to a power of two.
      if (std::has_single_bit(size_) && low_ > size_ / 2) moveHint(table_, low_, emit_);
      return low_;
    }
    if (limit < size_) {
      if (!probe(limit + 1, ProbeReason::Neighbour)) return limit;
      low_ = limit;
      if (!probe(size_, ProbeReason::ArrayEnd)) return remember(bisect());
    }
    return pastArray();
  }

  std::uint64_t fromHint() {
    constexpr int neighbours = 4;
    if (!probe(std::max(table_.hint.value, 1U), ProbeReason::Hint)) {
      for (int tried = 0; tried < neighbours && high_ > 1; ++tried) {
        if (probe(high_ - 1, ProbeReason::Neighbour)) break;
      }
      return remember(bisect());
    }
    for (int tried = 0; tried < neighbours && low_ < size_; ++tried) {
      if (!probe(low_ + 1, ProbeReason::Neighbour)) return remember(low_);
    }
    if (low_ < size_ && !probe(size_, ProbeReason::ArrayEnd)) return remember(bisect());
    remember(size_);
    return pastArray();
  }

  // The array is empty or its last slot is filled.
  std::uint64_t pastArray() {
    if (table_.nodes.empty() || !probe(size_ + 1, ProbeReason::PastArray)) return size_;
    if (rules_.lengthSearch == LengthSearch::FromEnd) return doubleOrCount();
    if (rules_.lengthSearch == LengthSearch::FromHint) return doubleWithSeed();
    low_ = std::max<std::uint64_t>(size_, 1);
    return doubleToLargest([] { return 0U; });
  }

  std::uint64_t doubleOrCount() {
    while (low_ <= rules_.largestLengthProbe / 2) {
      if (!probe(low_ * 2, ProbeReason::Doubling)) return bisect();
    }
    low_ = 0;
    while (probe(low_ + 1, ProbeReason::Counting)) {
    }
    return low_;
  }

  // The seed's bits shift each probe, so that no table can be built to defeat the search.
  std::uint64_t doubleWithSeed() {
    const auto firstBits = size_ > 0 ? std::bit_width(size_ - 1) : 0;
    std::uint64_t noise = seed_;
    const std::uint64_t first = size_ + 2 + (noise & ((std::uint64_t{1} << firstBits) - 1));
    noise >>= firstBits;
    if (!probe(first, ProbeReason::Doubling)) return bisect();
    return doubleToLargest([&] { return std::exchange(noise, noise >> 1U) & 1U; });
  }

  std::uint64_t doubleToLargest(auto&& offset) {
    const std::uint64_t largest = rules_.largestLengthProbe;
    const std::uint64_t doublable =
        largest / 2 - (rules_.lengthSearch == LengthSearch::FromHint ? 1 : 0);
    while (low_ < largest) {
      const std::uint64_t index = low_ <= doublable ? low_ * 2 + offset() : largest;
      if (!probe(index, ProbeReason::Doubling)) return bisect();
    }
    return low_;
  }

  std::uint64_t bisect() {
    while (high_ - low_ > 1) probe((low_ + high_) / 2, ProbeReason::Bisection);
    return low_;
  }

  std::uint64_t remember(std::uint64_t border) {
    moveHint(table_, border, emit_);
    return border;
  }

  bool probe(std::uint64_t index, ProbeReason reason) {
    const bool present = has(index);
    (present ? low_ : high_) = index;
    return report(index, reason, present);
  }

  // Like probe, but an absent index leaves the bounds as they are.
  bool peek(std::uint64_t index) {
    const bool present = has(index);
    if (present) low_ = index;
    return report(index, ProbeReason::Neighbour, present);
  }

  bool report(std::uint64_t index, ProbeReason reason, bool present) {
    emit_(event::LengthProbe{reason, convert<std::int64_t>(index), present,
                             convert<std::int64_t>(low_), convert<std::int64_t>(high_)});
    return present;
  }

  bool has(std::uint64_t index) const {
    if (index <= size_) return !table_.array[index - 1].isNil();
    const NodeIndex node = findNode(rules_, table_, Key{{Kind::Integer, index}}, silently).found;
    return node && !table_[node].value.isNil();
  }

  const Rules& rules_;
  Table& table_;
  Emit& emit_;
  std::uint64_t size_;
  std::uint32_t seed_;
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

inline std::int64_t length(const Rules& rules, Table& table, std::uint32_t seed, auto&& emit) {
  const auto border = convert<std::int64_t>(BorderSearch{rules, table, seed, emit}.run());
  emit(event::Border{border});
  return border;
}

}  // namespace moonscope::model
