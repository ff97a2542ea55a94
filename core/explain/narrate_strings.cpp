// Interning, the string table, and strings too long for it.
#include "core/explain/literal.h"
#include "core/explain/topic_narrator.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

enum class StringLine : std::uint8_t { Long, Hash, Walk, Found, Grow, Link };
enum class EqualityLine : std::uint8_t { Address, Short, Bytes };
enum class LaterLine : std::uint8_t { Hash, Sweep, Shrink };

constexpr CName cIntern = until(LuaVersion::Lua51, "luaS_newlstr", "internshrstr");

Spot interning(const TopicNarrator& narrator, StringLine line, CName function,
               std::uint32_t skipped = 0) {
  const std::uint32_t longLine = lineSet(StringLine::Long);
  return {"outline.intern", function, ordinal(line), skipped | longLine,
          narrator.version() == LuaVersion::Lua51 ? longLine : 0};
}

Spot later(const TopicNarrator& narrator, LaterLine line, CName function) {
  return {"outline.string_life", function, ordinal(line), ~0U,
          narrator.version() == LuaVersion::Lua51 ? lineSet(LaterLine::Hash) : 0};
}

std::size_t lengthOf(const TopicNarrator& narrator, const StringImage& image) {
  return narrator.trace().strings[image.string.asString()].size();
}

void tellOrigin(TopicNarrator& narrator, StringOrigin origin) {
  if (origin == StringOrigin::Compiler) {
    narrator.say("topics.strings.from_compiler");
  } else if (origin == StringOrigin::Concatenation) {
    narrator.say("topics.strings.from_concatenation");
  } else if (origin == StringOrigin::CFunction && !narrator.site().function.empty()) {
    narrator.know({{"function", displayable(narrator.site().function)}});
    narrator.say("topics.strings.from_function");
  }
}

void tellHashing(TopicNarrator& narrator, const event::Strings& strings) {
  const std::size_t length = lengthOf(narrator, strings.subjects[0]);
  const std::size_t stride = stringHashStride(narrator.rules(), length);
  narrator.know({{"stride", stride},
                 {"seed", narrator.trace().info.seed},
                 {"start", stringHashStart(narrator.rules(), length, narrator.trace().info.seed)}});
  narrator.title("topics.strings.hashed.title");
  tellOrigin(narrator, strings.origin);
  narrator.say(narrator.rules().seedsStrings ? "topics.strings.seeded" : "topics.strings.unseeded");
  if (stride > 1) narrator.remark("topics.strings.sampled");
  narrator.spot =
      interning(narrator, StringLine::Hash, until(LuaVersion::Lua51, "luaS_newlstr", "luaS_hash"));
}

void tellFinding(TopicNarrator& narrator, const StringImage& found) {
  narrator.title("topics.strings.found.title");
  // Only 5.2 looks at the stored hash; elsewhere the hash just picks the bucket.
  narrator.say(narrator.version() == LuaVersion::Lua52 ? "topics.strings.found_by_hash"
                                                       : "topics.strings.found");
  narrator.know({{"extra", found.extra}});
  narrator.remark(found.extra > 0 ? "topics.strings.reserved" : "topics.strings.found.aside");
  narrator.spot = interning(narrator, StringLine::Found, cIntern, ~allBefore(StringLine::Grow));
}

void tellResize(TopicNarrator& narrator, const event::Strings& strings) {
  const bool grew = strings.bucketCount > strings.amount;
  narrator.title(grew ? "topics.strings.grew.title" : "topics.strings.shrank.title");
  narrator.say(grew ? "topics.strings.grew" : "topics.strings.shrank");
  narrator.remark("topics.strings.resized.aside");
  narrator.spot = grew ? interning(narrator, StringLine::Grow, always("luaS_resize"),
                                   lineSet(StringLine::Found))
                       : later(narrator, LaterLine::Shrink, always("luaS_resize"));
}

void tellComparison(TopicNarrator& narrator, const StringImage& one, const StringImage& other) {
  narrator.know({{"other", narrator.of(other.string)}});
  narrator.state(narrator.of(one.string) + " == " + narrator.of(other.string));
  narrator.title(one.string == other.string ? "topics.strings.equal.title"
                                            : "topics.strings.unequal.title");
  EqualityLine line = EqualityLine::Bytes;
  if (one.address == other.address) {
    line = EqualityLine::Address;
    narrator.say("topics.strings.same_object");
  } else if (!one.isLong || !other.isLong) {
    line = EqualityLine::Short;
    narrator.say("topics.strings.other_object");
  } else {
    const bool sameLength = lengthOf(narrator, one) == lengthOf(narrator, other);
    narrator.say(sameLength ? "topics.strings.by_bytes" : "topics.strings.by_length");
  }
  narrator.spot = {
      "outline.equality",
      {"luaV_equalval", "luaV_equalobj_", "luaV_equalobj", "luaV_equalobj", "luaV_equalobj"},
      ordinal(line),
      ~allBefore(line),
      narrator.version() == LuaVersion::Lua51 ? lineSet(EqualityLine::Bytes) : 0};
}

}  // namespace

void tell(TopicNarrator& narrator, const event::Strings& strings) {
  narrator.about(Mechanism::Lookup, "topics.strings.label");
  narrator.know({{"amount", strings.amount},
                 {"buckets", strings.bucketCount},
                 {"strings", strings.stringCount}});
  if (!strings.subjects.empty()) {
    const StringImage& subject = strings.subjects[0];
    narrator.state(narrator.of(subject.string));
    narrator.know({{"string", narrator.of(subject.string)},
                   {"length", lengthOf(narrator, subject)},
                   {"hash", subject.hash},
                   {"bucket", subject.hash % strings.bucketCount}});
  }
  switch (strings.change) {
    case StringChange::Hashed:
      tellHashing(narrator, strings);
      break;
    case StringChange::Interned:
      narrator.title("topics.strings.interned.title");
      if (strings.origin == StringOrigin::Compiler) tellOrigin(narrator, strings.origin);
      narrator.say("topics.strings.interned");
      narrator.spot = interning(narrator, StringLine::Link, cIntern,
                                lineSet(StringLine::Found, StringLine::Grow));
      break;
    case StringChange::Found:
      tellFinding(narrator, strings.subjects[0]);
      break;
    case StringChange::Resized:
      tellResize(narrator, strings);
      break;
    case StringChange::Swept:
      narrator.know({{"swept", narrator.count("words.strings", strings.amount)}});
      narrator.title("topics.strings.swept.title");
      narrator.say("topics.strings.swept");
      narrator.spot = later(narrator, LaterLine::Sweep, always("sweeplist"));
      break;
    case StringChange::MadeLong:
      narrator.title("topics.strings.long.title");
      tellOrigin(narrator, strings.origin);
      narrator.say("topics.strings.long");
      if (strings.origin == StringOrigin::Concatenation) narrator.remark("topics.strings.copies");
      narrator.spot = interning(narrator, StringLine::Long, always("luaS_newlstr"), ~0U);
      break;
    case StringChange::HashedLong:
      narrator.title("topics.strings.lazy.title");
      narrator.say("topics.strings.lazy");
      narrator.spot = later(narrator, LaterLine::Hash,
                            until(LuaVersion::Lua52, "mainposition", "luaS_hashlongstr"));
      break;
    case StringChange::Compared:
      tellComparison(narrator, strings.subjects[0], strings.subjects[1]);
      break;
  }
}

}  // namespace moonscope
