// The string table. Each event carries the few buckets that it is about.
#pragma once

#include <vector>

#include "core/model/topics/topic.h"
#include "core/model/value.h"

namespace moonscope {

struct StringImage {
  Value string;
  std::uint64_t address = 0;
  std::uint32_t hash = 0;   // a long string holds the seed here until it is hashed
  std::uint32_t extra = 0;  // short: the number of a reserved word; long: 1 once hashed
  bool isLong = false;
  bool library = false;          // older than the script
  std::optional<bool> external;  // of a long string of 5.5: its bytes are a buffer of C code's

  static void fields(auto& self, auto&& field) {
    field("string", self.string);
    field("address", self.address);
    field("hash", self.hash);
    field("extra", self.extra);
    field("long", self.isLong);
    field("library", self.library);
    field("external", self.external);
  }
  bool operator==(const StringImage&) const = default;
};

struct StringBucket {
  std::uint32_t index = 0;
  std::uint32_t length = 0;
  std::vector<StringImage> chain;  // from the front; at most 8

  static void fields(auto& self, auto&& field) {
    field("index", self.index);
    field("length", self.length);
    field("chain", self.chain);
  }
  bool operator==(const StringBucket&) const = default;
};

enum class StringChange : std::uint8_t {
  Hashed,    // the subject's bytes are hashed; Interned or Found follows, and is not yet shown
  Interned,  // it is new, and at the front of its bucket
  Found,     // it was there already
  Resized,   // the string table had `amount` buckets before
  Swept,     // the collector removed `amount` strings
  MadeLong,  // it is long or external, and so not interned
  HashedLong,
  Compared,  // == on the two subjects
};
constexpr auto namesOf(StringChange /*tag*/) {
  return std::to_array<std::string_view>(
      {"hashed", "interned", "found", "resized", "swept", "made_long", "hashed_long", "compared"});
}

enum class StringOrigin : std::uint8_t { Other, Compiler, Concatenation, CFunction };
constexpr auto namesOf(StringOrigin /*tag*/) {
  return std::to_array<std::string_view>({"other", "compiler", "concatenation", "c_function"});
}

namespace event {

// Interning has no instruction, so this is what the string table shows after the fact. Several
// strings made between two looks come in order, each with those after it left out.
struct Strings {
  static constexpr std::string_view name = "strings";
  static constexpr Topic topic = Topic::Strings;
  StringChange change = StringChange::Hashed;
  StringOrigin origin = StringOrigin::Other;
  std::uint32_t amount = 0;
  std::uint32_t bucketCount = 0;
  std::uint32_t stringCount = 0;
  std::vector<StringImage> subjects;
  std::vector<StringBucket> buckets;  // the aligned 8 with the latest short subject's among them

  static void fields(auto& self, auto&& field) {
    field("change", self.change);
    field("origin", self.origin);
    field("amount", self.amount);
    field("bucket_count", self.bucketCount);
    field("string_count", self.stringCount);
    field("subjects", self.subjects);
    field("buckets", self.buckets);
  }
  bool operator==(const Strings&) const = default;
};

}  // namespace event
}  // namespace moonscope
