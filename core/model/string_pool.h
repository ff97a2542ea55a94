// The bytes behind string ids.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/index.h"

namespace moonscope {

// Views stay valid until the next string is added.
class StringPool {
 public:
  // Equal bytes give equal ids.
  StringId intern(std::string_view bytes);
  // For strings that are known to be distinct, which saves the search.
  StringId append(std::string_view bytes);

  // A long string that continues the latest long one shares its bytes, or `s = s .. x` in a loop
  // would take quadratic memory. These say how many bytes one would share, and add one by the rest.
  std::size_t sharedLength(std::string_view bytes) const;
  StringId appendContinuation(std::string_view rest);

  std::string_view operator[](StringId id) const;
  std::uint32_t size() const;
  std::size_t totalBytes() const { return short_.size() + long_.size(); }

 private:
  struct Bucket {
    std::uint32_t hash = 0;
    StringId id;
  };

  struct Span {
    std::size_t start = 0;
    std::size_t length = 0;
  };

  StringId add(Span span);
  void indexAppended();
  Bucket& bucketFor(std::string_view bytes, std::uint32_t hash);

  std::string short_;
  std::string long_;
  std::size_t latestLong_ = 0;  // it ends where long_ does
  std::vector<Span> spans_;
  // Ids, not views, because the bytes move as they grow.
  std::vector<Bucket> buckets_ = std::vector<Bucket>(64);
  std::uint32_t indexed_ = 0;
};

}  // namespace moonscope
