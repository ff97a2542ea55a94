// Records that a block's Tag refers to by number. They never move, and numbers are reused.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/numeric.h"

namespace moonscope::worker {

template <class T>
class RecordPool {
 public:
  // Never 0, which in a Tag means no record.
  std::uint32_t add() {
    if (vacant_.empty()) {
      records_.push_back(std::make_unique<T>());
      return size();
    }
    const std::uint32_t number = vacant_.back();
    vacant_.pop_back();
    return number;
  }

  // Leaves a default record behind.
  void remove(std::uint32_t number) {
    (*this)[number] = T{};
    vacant_.push_back(number);
  }

  T& operator[](std::uint32_t number) { return *records_[number - 1]; }
  std::uint32_t size() const { return convert<std::uint32_t>(records_.size()); }

 private:
  std::vector<std::unique_ptr<T>> records_;
  std::vector<std::uint32_t> vacant_;
};

}  // namespace moonscope::worker
