// The bytes behind string ids.
//
// A long string that is an earlier one with more or less at its ends shares its bytes. Otherwise
// `s = s .. x` or `s = s:sub(2)` in a loop would take quadratic memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/index.h"

namespace moonscope {

// `before`, then `length` bytes of `base` after its first `from`, then `after`.
struct Kinship {
  StringId base;
  std::size_t from = 0;
  std::size_t length = 0;
  std::string_view before;
  std::string_view after;
};

// Views stay valid until the next string is added.
class StringPool {
 public:
  // Equal bytes give equal ids. Of a new string that shares bytes, `kinship` is told how.
  StringId intern(std::string_view bytes, std::optional<Kinship>* kinship = nullptr);
  // These two repeat what another pool's `intern` did, which saves the searches.
  StringId append(std::string_view bytes);
  StringId append(const Kinship& kinship);
  // Whether the second can.
  bool shares(const Kinship& kinship) const;

  std::string_view operator[](StringId id) const;
  std::uint32_t size() const;
  std::size_t totalBytes() const { return short_.size() + longBytes_ + size() * sizeof(Span); }

 private:
  using FamilyId = Index<struct FamilyTag>;

  struct Bucket {
    std::uint32_t hash = 0;
    StringId id;
  };

  struct Span {
    std::int64_t start = 0;  // in short_, or from its family's origin
    std::size_t length = 0;
    FamilyId family;
  };

  // The bytes of long strings that overlap, with room to grow in front.
  struct Family {
    std::string bytes;
    std::int64_t origin = 0;  // where its first string starts in `bytes`
    std::int64_t start = 0;   // from there, the first byte in use
    StringId latest;
  };

  StringId add(Span span);
  std::optional<Kinship> findKin(std::string_view bytes) const;
  std::optional<Kinship> relate(std::string_view bytes, StringId base) const;
  void indexEnds(StringId id);
  void indexAppended();
  Bucket& bucketFor(std::string_view bytes, std::uint32_t hash);

  std::string short_;
  std::vector<Family> families_;
  std::size_t longBytes_ = 0;
  std::vector<Span> spans_;
  // Ids, not views, because the bytes move as they grow.
  std::vector<Bucket> buckets_ = std::vector<Bucket>(64);
  std::uint32_t indexed_ = 0;
  // By the hash of a string's first or last bytes: the families that lately had such a string.
  std::unordered_map<std::uint32_t, std::vector<FamilyId>> byEnd_;
};

}  // namespace moonscope
