// What happened in the string table, worked out from the table itself after each instruction.
// A string is new if it was allocated since the last look and is in a chain now.
#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "core/record/worker/topics/look.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

constexpr std::uint32_t shownBuckets = 8;
constexpr std::size_t longestShownChain = 8;
constexpr std::size_t watchedLongStrings = 64;

StringImage imageOfString(Address string) {
  return {session.identities.valueOf({string, LUA_TSTRING}),
          string,
          load<std::uint32_t>(string + at::stringHash),
          load<std::uint8_t>(string + at::stringExtra),
          isLongString(string),
          !tagOf(string).duringScript,
          linked.traits.hasExternalStrings && isLongString(string)
              ? std::optional{isExternalString(string)}
              : std::nullopt};
}

using Chain = std::vector<Address>;

Chain chainIn(std::uint32_t bucket) {
  Chain chain;
  for (Address string = session.global.strings().front(bucket); string != 0;
       string = RawStringTable::after(string)) {
    chain.push_back(string);
  }
  return chain;
}

class StringsRecorder : public TopicRecorder {
 public:
  StringsRecorder() : bucketCount_(table().bucketCount()), stringCount_(table().stringCount()) {}

  // 5.1 gives no hint, so there every block is looked for in the table.
  void allocated(Address block, std::size_t typeHint) override {
    if (typeHint != LUA_TSTRING && linked.traits.tellsAllocatorTypes) return;
    if (linked.traits.linksStringBeforeGrowing && table().stringCount() > table().bucketCount())
      noteGrowth();
    arrivals_[block] = {block, ++order_, true, topics::compiling};
  }
  void freed(Address block) override {
    arrivals_.erase(block);
    std::erase(unhashed_, block);
  }
  void pushedString(Address string) override {
    if (!isLongString(string))
      arrivals_.try_emplace(string, Arrival{string, ++order_, false, false});
  }

  void look(const Look& look) override {
    const bool concatenated =
        look.executed && decodeAside(look.executed->word).kind == Aside::Kind::Concat;
    joined_ = 0;
    if (concatenated) noteConcatenation(look.read(decodeAside(look.executed->word).result));
    reportArrivals(look);
    reportLazyHashes(look);
    if (look.upcoming) prepareFor(look, decodeAside(look.upcoming->word));
  }

 private:
  struct Arrival {
    Address string = 0;
    std::uint64_t order = 0;
    bool isNew = false;
    bool compiled = false;
  };

  // The table as it was before it grew.
  struct Growth {
    std::uint64_t order = 0;  // of the string that overfilled it
    std::vector<Chain> chains;
  };

  static RawStringTable table() { return session.global.strings(); }

  // 5.1 links a string first. It is now allocating more buckets, and has not yet moved any string.
  void noteGrowth() {
    Growth& growth = growths_.emplace_back(Growth{order_, {}});
    for (std::uint32_t bucket = 0; bucket < table().bucketCount(); ++bucket) {
      growth.chains.push_back(chainIn(bucket));
    }
  }

  StringOrigin originOf(const Look& look, const Arrival& arrival) const {
    if (arrival.compiled) return StringOrigin::Compiler;
    if (look.executed && arrival.string == joined_) return StringOrigin::Concatenation;
    const bool inC = look.occasion != Occasion::Call && !look.frame().function().isLuaFunction();
    return inC ? StringOrigin::CFunction : StringOrigin::Other;
  }

  // With one empty operand, `..` returns the other and looks nothing up.
  void noteConcatenation(Raw result) {
    const bool isOperand = std::ranges::count(operands_, result.bits) > 0;
    if (!result.isString() || isOperand || bytesOf(result.bits).empty()) return;
    joined_ = result.bits;
    pushedString(result.bits);
  }

  void prepareFor(const Look& look, const Aside& aside) {
    if (aside.kind == Aside::Kind::Concat) {
      operands_.clear();
      for (Operand each = aside.first; each.index <= aside.second.index; ++each.index) {
        operands_.push_back(look.read(each).bits);
      }
    } else if (aside.kind == Aside::Kind::Compare) {
      const Raw left = look.read(aside.first);
      const Raw right = look.read(aside.second);
      if (!left.isString() || !right.isString()) return;
      Look here = look;
      here.site = look.upcoming->site;
      report(here, StringChange::Compared, {left.bits, right.bits});
    }
  }

  std::vector<Arrival> takeArrivals() {
    std::vector<Arrival> strings;
    for (const auto& [block, arrival] : std::exchange(arrivals_, {})) {
      if (linked.traits.tellsAllocatorTypes || table().contains(block)) strings.push_back(arrival);
    }
    std::ranges::sort(strings, {}, &Arrival::order);
    return strings;
  }

  void reportArrivals(const Look& look) {
    if (arrivals_.empty() && stringCount_ == table().stringCount() &&
        bucketCount_ == table().bucketCount())
      return;
    const std::vector<Arrival> arrivals = takeArrivals();
    for (const Arrival& arrival : arrivals) {
      if (arrival.isNew && !isLongString(arrival.string)) unreported_.insert(arrival.string);
    }
    // Apart from growths, the table is only seen as it is now. So a resize goes first, and all else
    // is shown in it.
    const std::uint32_t formerStrings = std::exchange(stringCount_, table().stringCount());
    const auto swept = convert<std::uint32_t>(formerStrings + unreported_.size() - stringCount_);
    reportResize(look);
    if (swept > 0) report(look, StringChange::Swept, {}, {}, swept);
    for (const Arrival& arrival : arrivals) {
      reportGrowthsBefore(look, arrival.order);
      reportArrival(look, arrival, originOf(look, arrival));
    }
    reportGrowthsBefore(look, order_ + 1);
  }

  void reportResize(const Look& look) {
    const std::uint32_t former = std::exchange(
        bucketCount_, growths_.empty() ? table().bucketCount()
                                       : convert<std::uint32_t>(growths_[0].chains.size()));
    if (former != bucketCount_) report(look, StringChange::Resized, {}, {}, former);
  }

  void reportGrowthsBefore(const Look& look, std::uint64_t order) {
    while (!growths_.empty() && growths_[0].order < order) {
      growths_.pop_front();
      reportResize(look);
    }
  }

  void reportArrival(const Look& look, const Arrival& arrival, StringOrigin origin) {
    if (isLongString(arrival.string)) {
      report(look, StringChange::MadeLong, {arrival.string}, origin);
      if (unhashed_.size() == watchedLongStrings) unhashed_.erase(unhashed_.begin());
      if (imageOfString(arrival.string).extra == 0) unhashed_.push_back(arrival.string);
      return;
    }
    shownHash_ = imageOfString(arrival.string).hash;
    // Every name in a script is a string; one step each is enough for those.
    if (origin != StringOrigin::Compiler)
      report(look, StringChange::Hashed, {arrival.string}, origin);
    unreported_.erase(arrival.string);
    report(look, arrival.isNew ? StringChange::Interned : StringChange::Found, {arrival.string},
           origin);
  }

  void reportLazyHashes(const Look& look) {
    std::erase_if(unhashed_, [&](Address string) {
      if (load<std::uint8_t>(string + at::stringExtra) == 0) return false;
      report(look, StringChange::HashedLong, {string});
      return true;
    });
  }

  StringBucket bucketAt(std::uint32_t index) const {
    StringBucket bucket{index, 0, {}};
    for (const Address string : growths_.empty() ? chainIn(index) : growths_[0].chains[index]) {
      if (unreported_.contains(string) || !table().contains(string)) continue;
      if (++bucket.length <= longestShownChain) bucket.chain.push_back(imageOfString(string));
    }
    return bucket;
  }

  void report(const Look& look, StringChange change, const std::vector<Address>& subjects,
              StringOrigin origin = StringOrigin::Other, std::uint32_t amount = 0) const {
    const auto count = convert<std::uint32_t>(stringCount_ - unreported_.size());
    event::Strings strings{change, origin, amount, bucketCount_, count, {}, {}};
    for (const Address subject : subjects) strings.subjects.push_back(imageOfString(subject));
    const std::uint32_t first = shownHash_ % bucketCount_ / shownBuckets * shownBuckets;
    for (std::uint32_t index = first; index < first + shownBuckets; ++index) {
      strings.buckets.push_back(bucketAt(index));
    }
    look.report(strings);
  }

  std::unordered_map<Address, Arrival> arrivals_;
  std::unordered_set<Address> unreported_;
  std::deque<Growth> growths_;
  std::vector<Address> unhashed_;
  std::vector<std::uint64_t> operands_;
  Address joined_ = 0;  // by the instruction that has just run
  std::uint64_t order_ = 0;
  std::uint32_t bucketCount_;
  std::uint32_t stringCount_;
  std::uint32_t shownHash_ = 0;
};

}  // namespace

std::unique_ptr<TopicRecorder> stringsRecorder() { return std::make_unique<StringsRecorder>(); }

}  // namespace moonscope::worker
