#include "core/model/string_pool.h"

#include <array>
#include <bit>
#include <utility>

#include "core/base/numeric.h"

namespace moonscope {
namespace {

constexpr std::size_t longFrom = 256;

std::uint32_t hashOf(std::string_view bytes) {
  return convert<std::uint32_t>(std::hash<std::string_view>{}(bytes));
}

// Its two ends, and a key that all have: one that changed at both is sought among the latest.
std::array<std::uint32_t, 3> keysOf(std::string_view bytes) {
  return {hashOf(bytes.substr(0, longFrom)), hashOf(bytes.substr(bytes.size() - longFrom)), 0};
}

// Only at its end or near its start, because a search can be quadratic.
std::size_t placeIn(std::string_view longer, std::string_view shorter) {
  constexpr std::size_t farthest = 64;
  if (longer.starts_with(shorter)) return 0;
  if (longer.ends_with(shorter)) return longer.size() - shorter.size();
  return longer.substr(0, shorter.size() + farthest).find(shorter);
}

}  // namespace

StringId StringPool::intern(std::string_view bytes, std::optional<Kinship>* kinship) {
  indexAppended();
  const std::uint32_t hash = hashOf(bytes);
  Bucket& bucket = bucketFor(bytes, hash);
  if (bucket.id) return bucket.id;
  const std::optional<Kinship> kin = findKin(bytes);
  if (kinship != nullptr) *kinship = kin;
  bucket = {hash, kin ? append(*kin) : append(bytes)};
  ++indexed_;
  if (bytes.size() >= longFrom) indexEnds(bucket.id);
  return bucket.id;
}

StringId StringPool::append(std::string_view bytes) {
  if (bytes.size() < longFrom) {
    short_.append(bytes);
    return add({convert<std::int64_t>(short_.size() - bytes.size()), bytes.size(), {}});
  }
  families_.push_back({std::string{bytes}});
  longBytes_ += bytes.size() + sizeof(Family);
  return add({0, bytes.size(), FamilyId{convert<std::uint32_t>(families_.size() - 1)}});
}

StringId StringPool::append(const Kinship& kinship) {
  const Span base = spans_.at(kinship.base.value);
  Family& family = families_.at(base.family.value);
  const std::int64_t front = std::ssize(kinship.before);
  if (front > family.origin + family.start) {
    const std::int64_t room = front + std::ssize(family.bytes) / 2;
    family.bytes.insert(0, room, '\0');
    family.origin += room;
    longBytes_ += room;
  }
  family.start -= front;
  kinship.before.copy(&family.bytes[family.origin + family.start], front);
  family.bytes.append(kinship.after);
  longBytes_ += kinship.after.size();
  return add({base.start + convert<std::int64_t>(kinship.from) - front,
              front + kinship.length + kinship.after.size(), base.family});
}

// Bytes can be added only where the family has none yet.
bool StringPool::shares(const Kinship& kinship) const {
  if (kinship.base.value >= size()) return false;
  const Span base = spans_[kinship.base.value];
  if (!base.family || kinship.from > base.length || kinship.length > base.length - kinship.from) {
    return false;
  }
  const Family& family = families_[base.family.value];
  const std::int64_t start = base.start + convert<std::int64_t>(kinship.from);
  return (kinship.before.empty() || start == family.start) &&
         (kinship.after.empty() || family.origin + start + kinship.length == family.bytes.size());
}

StringId StringPool::add(Span span) {
  spans_.push_back(span);
  const StringId id{size() - 1};
  if (span.family) families_[span.family.value].latest = id;
  return id;
}

std::optional<Kinship> StringPool::findKin(std::string_view bytes) const {
  if (bytes.size() < longFrom) return std::nullopt;
  for (const std::uint32_t key : keysOf(bytes)) {
    const auto found = byEnd_.find(key);
    if (found == byEnd_.end()) continue;
    for (const FamilyId family : found->second) {
      const std::optional<Kinship> kinship = relate(bytes, families_[family.value].latest);
      if (kinship && shares(*kinship)) return kinship;
    }
  }
  return std::nullopt;
}

std::optional<Kinship> StringPool::relate(std::string_view bytes, StringId base) const {
  const std::string_view known = (*this)[base];
  const std::size_t size = known.size();
  if (const std::size_t at = placeIn(bytes, known); at != std::string_view::npos) {
    return Kinship{base, 0, size, bytes.substr(0, at), bytes.substr(at + size)};
  }
  if (const std::size_t at = placeIn(known, bytes); at != std::string_view::npos) {
    return Kinship{base, at, bytes.size()};
  }
  return std::nullopt;
}

void StringPool::indexEnds(StringId id) {
  constexpr std::size_t mostAlike = 8;
  const FamilyId family = spans_[id.value].family;
  for (const std::uint32_t key : keysOf((*this)[id])) {
    std::vector<FamilyId>& alike = byEnd_[key];
    std::erase(alike, family);
    if (alike.size() == mostAlike) alike.pop_back();
    alike.insert(alike.begin(), family);
  }
}

std::string_view StringPool::operator[](StringId id) const {
  const Span span = spans_.at(id.value);
  if (!span.family) return std::string_view{short_}.substr(span.start, span.length);
  const Family& family = families_[span.family.value];
  return std::string_view{family.bytes}.substr(family.origin + span.start, span.length);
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
