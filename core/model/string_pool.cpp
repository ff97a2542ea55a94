#include "core/model/string_pool.h"

#include <bit>
#include <utility>

#include "core/model/numeric.h"

namespace moonscope {
namespace {

constexpr std::size_t longFrom = 256;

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
  if (bytes.size() < longFrom) {
    short_.append(bytes);
    return add({short_.size() - bytes.size(), bytes.size()});
  }
  const std::size_t shared = sharedLength(bytes);
  if (shared == 0) latestLong_ = long_.size();
  return appendContinuation(bytes.substr(shared));
}

std::size_t StringPool::sharedLength(std::string_view bytes) const {
  const std::string_view latest = std::string_view{long_}.substr(latestLong_);
  return bytes.starts_with(latest) ? latest.size() : 0;
}

StringId StringPool::appendContinuation(std::string_view rest) {
  long_.append(rest);
  return add({latestLong_, long_.size() - latestLong_});
}

StringId StringPool::add(Span span) {
  spans_.push_back(span);
  return StringId{size() - 1};
}

std::string_view StringPool::operator[](StringId id) const {
  const Span span = spans_.at(id.value);
  return std::string_view{span.length < longFrom ? short_ : long_}.substr(span.start, span.length);
}

std::uint32_t StringPool::size() const { return convert<std::uint32_t>(spans_.size()); }

void StringPool::indexAppended() {
  if (spans_.size() * 2 >= buckets_.size()) {
    const auto old = std::exchange(buckets_, std::vector<Bucket>(std::bit_ceil(spans_.size() * 4)));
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
