// Something for each object of a run, found by its kind and number.
#pragma once

#include <array>
#include <bit>

#include "core/model/standard_functions.h"
#include "core/model/topics/object_events.h"
#include "core/trace/bad_trace.h"
#include "core/trace/state/paged_vector.h"

namespace moonscope {

// Bounds what a damaged trace can make us allocate. A real table this large takes over 2 GiB.
inline constexpr std::uint32_t largestCount = 1U << 28U;

// Copies are cheap and independent. Any value can be looked up, and theRoots counts as an object.
template <class T>
class ByObject {
 public:
  const T& operator[](Value object) const {
    static const T blank{};
    const PagedVector<T>& shelf = shelves_[shelfOf(object)];
    return numberOf(object) < shelf.size() ? shelf[convert<std::uint32_t>(numberOf(object))]
                                           : blank;
  }

  T& edit(Value object) {
    require(object == theRoots || isNodeKind(object.kind()) || object.is(Kind::String),
            "it takes a plain value for an object");
    require(numberOf(object) < largestCount, "an object's number is above 2^28");
    const auto number = convert<std::uint32_t>(numberOf(object));
    PagedVector<T>& shelf = shelves_[shelfOf(object)];
    if (number >= shelf.size()) shelf.resize(std::bit_ceil(number + 1));
    return shelf.edit(number);
  }

  // Leaves out strings. Also visits objects that were never edited, on the pages of those that
  // were.
  void forEach(auto&& visit) const {
    for (std::uint32_t shelf = ordinal(Kind::Table); shelf < shelves_.size(); ++shelf) {
      shelves_[shelf].forEachWritten([&](std::uint32_t number, const T& item) {
        visit(shelf == standardShelf ? Value{Kind::CFunction, firstStandardId + number}
                                     : Value{convert<Kind>(shelf), number},
              item);
      });
    }
  }

  // How many numbers the shelves have room for.
  std::uint64_t extent() const {
    std::uint64_t total = 0;
    for (const PagedVector<T>& shelf : shelves_) total += shelf.size();
    return total;
  }

 private:
  static constexpr std::size_t standardShelf = ordinal(Kind::DeadKey) + 1;

  static bool isStandard(Value object) {
    return object.is(Kind::CFunction) && object.bits() >= firstStandardId;
  }
  static std::size_t shelfOf(Value object) {
    return isStandard(object) ? standardShelf : ordinal(object.kind());
  }
  static std::uint64_t numberOf(Value object) {
    return object.bits() - (isStandard(object) ? firstStandardId : 0);
  }

  std::array<PagedVector<T>, standardShelf + 1> shelves_;
};

}  // namespace moonscope
