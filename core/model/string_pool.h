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

  std::string_view operator[](StringId id) const;
  std::uint32_t size() const;
  std::size_t totalBytes() const { return bytes_.size(); }

 private:
  struct Bucket {
    std::uint32_t hash = 0;
    StringId id;
  };

  void indexAppended();
  Bucket& bucketFor(std::string_view bytes, std::uint32_t hash);

  std::string bytes_;
  std::vector<std::size_t> starts_{0};
  // Ids, not views, because the bytes move as they grow.
  std::vector<Bucket> buckets_ = std::vector<Bucket>(64);
  std::uint32_t indexed_ = 0;
};

}  // namespace moonscope
