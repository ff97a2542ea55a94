#include "core/model/string_pool.h"

#include <bit>
#include <utility>

#include "core/model/numeric.h"

namespace moonscope {
namespace {

std::uint32_t hashOf(std::string_view bytes) {
  return convert<std::uint32_t>(std::hash<std::string_view>{}(bytes));
}

}  // namespace

StringId StringPool::intern(std::string_view bytes) {
  indexAppended();
  const std::uint32_t hash = hashOf(bytes);
  Bucket& bucket = bucketFor(bytes, hash);
  if (!bucket.id) {
    bucket = {hash, append(bytes)};
    ++indexed_;
  }
  return bucket.id;
}

StringId StringPool::append(std::string_view bytes) {
  bytes_.append(bytes);
  starts_.push_back(bytes_.size());
  return StringId{size() - 1};
}

std::string_view StringPool::operator[](StringId id) const {
  const std::size_t end = starts_.at(std::size_t{id.value} + 1);
  return std::string_view{bytes_}.substr(starts_[id.value], end - starts_[id.value]);
}

std::uint32_t StringPool::size() const { return convert<std::uint32_t>(starts_.size() - 1); }

void StringPool::indexAppended() {
  if (starts_.size() * 2 > buckets_.size()) {
    const auto old =
        std::exchange(buckets_, std::vector<Bucket>(std::bit_ceil(starts_.size() * 4)));
    const std::size_t mask = buckets_.size() - 1;
    for (const Bucket& bucket : old) {
      if (!bucket.id) continue;
      std::size_t at = bucket.hash & mask;
      while (buckets_[at].id) at = (at + 1) & mask;
      buckets_[at] = bucket;
    }
  }
  for (; indexed_ < size(); ++indexed_) {
    const StringId id{indexed_};
    const std::uint32_t hash = hashOf((*this)[id]);
    bucketFor((*this)[id], hash) = {hash, id};
  }
}

StringPool::Bucket& StringPool::bucketFor(std::string_view bytes, std::uint32_t hash) {
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    Bucket& bucket = buckets_[at];
    if (!bucket.id || (bucket.hash == hash && (*this)[bucket.id] == bytes)) return bucket;
  }
}

}  // namespace moonscope
