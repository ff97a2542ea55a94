// Distinct index types: a node index cannot be passed where a table id is meant.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace moonscope {

// Default-constructed, it refers to nothing.
template <class Tag>
struct Index {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  constexpr Index() = default;
  constexpr explicit Index(std::uint32_t number) : value(number) {}

  constexpr explicit operator bool() const { return value != none; }
  constexpr bool operator==(const Index&) const = default;
  constexpr std::strong_ordering operator<=>(const Index& other) const {
    return value <=> other.value;
  }

  std::uint32_t value = none;
};

using NodeIndex = Index<struct NodeTag>;   // from 0, as in C
using TableId = Index<struct TableTag>;    // from 1; never reused, unlike addresses
using StringId = Index<struct StringTag>;  // equal strings have equal ids
using SiteId = Index<struct SiteTag>;      // a source line, and the C function it called
using SourceId = Index<struct SourceTag>;  // a file or a loaded chunk; 0 is the script
using LengthHint = Index<struct HintTag>;  // 5.4's alimit, or 5.5's hint

enum class Part : std::uint8_t { Array, Hash };

// An array slot, by its key (from 1), or a node, by its index (from 0).
struct Place {
  static constexpr Place slot(std::uint32_t key) { return {Part::Array, key}; }
  static constexpr Place at(NodeIndex node) { return {Part::Hash, node.value}; }

  constexpr bool inArray() const { return part == Part::Array; }
  constexpr NodeIndex node() const { return inArray() ? NodeIndex{} : NodeIndex{index}; }
  constexpr bool operator==(const Place&) const = default;

  Part part = Part::Array;
  std::uint32_t index = 0;
};

}  // namespace moonscope
