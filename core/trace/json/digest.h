// Fingerprints of JSON values. They depend on content alone: spacing, escapes, the spelling of
// numbers and the order of an object's members make no difference. They catch accidents and hand
// edits, and are no signature.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fnv1a.h"
#include "core/base/numeric.h"

namespace moonscope::json {

constexpr std::uint64_t scramble(std::uint64_t bits) {
  constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 32U)) * golden;
  bits = (bits ^ (bits >> 29U)) * golden;
  return bits ^ (bits >> 32U);
}

enum class Nesting : std::uint8_t { Object, Array };

// Told the tokens of a value in order.
class Hasher {
 public:
  void null() { complete(0, 1); }
  void boolean(bool truth) { complete(truth ? 1 : 0, 2); }
  void number(std::int64_t number) { complete(convert<std::uint64_t>(number), 3); }
  void string(std::string_view text) { complete(fnv1a(text), 4); }
  void key(std::string_view name) { open_.back().key = fnv1a(name); }
  void open() { open_.emplace_back(); }
  void close(Nesting nesting) {
    const std::uint64_t sum = open_.back().sum;
    open_.pop_back();
    complete(sum, nesting == Nesting::Object ? 5 : 6);
  }

  // Of the value that the latest token completed.
  std::uint64_t last() const { return last_; }

 private:
  struct Container {
    std::uint64_t sum = 0;
    std::uint64_t key = 0;  // of the member in hand; in an array, its index
  };

  void complete(std::uint64_t content, std::uint64_t type) {
    last_ = scramble(content + scramble(type));
    open_.back().sum += scramble(last_ + open_.back().key++);
  }

  std::vector<Container> open_ = std::vector<Container>(1);
  std::uint64_t last_ = 0;
};

// Two sums over a list's items. The second is weighted by position, so if one item changes, the
// ratio of their errors says which.
class Digest {
 public:
  void add(std::uint64_t item) {
    const std::uint64_t placed = scramble(item + ++count_);
    sum_ += placed;
    weighted_ += placed * count_;
  }

  std::uint64_t count() const { return count_; }
  std::string text() const;
  // The index of the one item that differs from the list whose digest is `recorded`.
  std::optional<std::uint64_t> changedItem(std::string_view recorded) const;

 private:
  std::uint64_t count_ = 0;
  std::uint64_t sum_ = 0;
  std::uint64_t weighted_ = 0;
};

}  // namespace moonscope::json
