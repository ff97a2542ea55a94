// Interning, the string table, and strings too long for it.
#include "core/explain/narration/topic_narrator.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/model/hash.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

enum class StringLine : std::uint8_t { Long, Hash, Walk, Found, Grow, Link };
enum class LinkFirstLine : std::uint8_t { Hash, Walk, Found, Link, Grow };
enum class EqualityLine : std::uint8_t { Address, Short, Bytes };
enum class ExternalEqualityLine : std::uint8_t { Address, Bytes };
enum class LaterLine : std::uint8_t { Hash, Sweep, Shrink };

Spot interning(const TopicNarrator& narrator, StringLine line, CName function,
               std::uint32_t skipped = 0) {
  if (!narrator.traits().linksStringBeforeGrowing) {
    return {"outline.intern", function, ordinal(line), skipped | lineSet(StringLine::Long)};
  }
  // 5.1 has no long strings, and links a string before it looks whether the table is full.
  using enum LinkFirstLine;
  constexpr std::array lines{Hash, Hash, Walk, Found, Grow, Link};
  const std::uint32_t unreached = line == StringLine::Found ? lineSet(Link, Grow) : 0;
  return {"topics.outline.link_first", function, ordinal(lines.at(ordinal(line))),
          line == StringLine::Hash ? 0 : unreached | lineSet(Found)};
}

Spot later(const TopicNarrator& narrator, LaterLine line, CName function) {
  return {"outline.string_life", function, ordinal(line), ~0U,
          narrator.rules().internsAllStrings ? lineSet(LaterLine::Hash) : 0};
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
  narrator.spot = interning(narrator, StringLine::Hash, narrator.names().hashString);
}

void tellFinding(TopicNarrator& narrator, const StringImage& found) {
  narrator.title("topics.strings.found.title");
  narrator.say(narrator.traits().comparesStoredHashes ? "topics.strings.found_by_hash"
                                                      : "topics.strings.found");
  narrator.know({{"extra", found.extra}});
  narrator.remark(found.extra > 0 ? "topics.strings.reserved" : "topics.strings.found.aside");
  narrator.spot =
      interning(narrator, StringLine::Found, narrator.names().intern, ~allBefore(StringLine::Grow));
}

void tellResize(TopicNarrator& narrator, const event::Strings& strings) {
  const bool grew = strings.bucketCount > strings.amount;
  narrator.title(grew ? "topics.strings.grew.title" : "topics.strings.shrank.title");
  narrator.say(grew ? "topics.strings.grew" : "topics.strings.shrank");
  narrator.remark("topics.strings.resized.aside");
  narrator.spot =
      grew ? interning(narrator, StringLine::Grow, "luaS_resize", lineSet(StringLine::Found))
           : later(narrator, LaterLine::Shrink, "luaS_resize");
}

void tellLong(TopicNarrator& narrator, const event::Strings& strings) {
  const StringImage& made = strings.subjects[0];
  const bool external = isExternal(narrator.trace(), made);
  const bool joined = strings.origin == StringOrigin::Concatenation;
  narrator.title("topics.strings.long.title");
  tellOrigin(narrator, strings.origin);
  narrator.say(external ? "topics.strings.external" : "topics.strings.long");
  narrator.say(made.extra == 0 ? "topics.strings.unhashed" : "topics.strings.hashed_already");
  if (joined) narrator.remark("topics.strings.copies");
  // In an old trace of 5.5 it may be external all the same, and createstrobj makes both kinds.
  const bool unsure = narrator.traits().hasExternalStrings && !made.external && !joined;
  const CName function = unsure ? "createstrobj" : narrator.names().makeLong;
  narrator.spot = external ? Spot{"topics.outline.external", "luaS_newextlstr"}
                           : interning(narrator, StringLine::Long, function, ~0U);
}

Spot equality(const TopicNarrator& narrator, const StringImage& one, const StringImage& other) {
  const CNames& names = narrator.names();
  const bool byContents = comparesContents(narrator.version(), one, other);
  if (narrator.traits().hasExternalStrings) {
    using enum ExternalEqualityLine;
    return {"topics.outline.equality", byContents ? names.equalShortAndLong : names.equalAlike,
            ordinal(byContents ? Bytes : Address), ~0U};
  }
  const EqualityLine line = byContents                     ? EqualityLine::Bytes
                            : one.address == other.address ? EqualityLine::Address
                                                           : EqualityLine::Short;
  return {"outline.equality",
          one.isLong == other.isLong ? names.equalAlike : names.equalShortAndLong, ordinal(line),
          ~0U, narrator.rules().internsAllStrings ? lineSet(EqualityLine::Bytes) : 0};
}

void tellComparison(TopicNarrator& narrator, const StringImage& one, const StringImage& other) {
  narrator.know({{"other", narrator.of(other.string)}});
  narrator.state(narrator.of(one.string) + " == " + narrator.of(other.string));
  narrator.title(one.string == other.string ? "topics.strings.equal.title"
                                            : "topics.strings.unequal.title");
  if (comparesContents(narrator.version(), one, other)) {
    const bool sameLength = lengthOf(narrator, one) == lengthOf(narrator, other);
    narrator.say(sameLength ? "topics.strings.by_bytes" : "topics.strings.by_length");
    if (one.isLong != other.isLong) narrator.remark("topics.strings.mixed");
  } else {
    narrator.say(one.address == other.address ? "topics.strings.same_object"
                                              : "topics.strings.other_object");
  }
  narrator.spot = equality(narrator, one, other);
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
      narrator.spot = interning(narrator, StringLine::Link, narrator.names().linkString,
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
      narrator.spot = later(narrator, LaterLine::Sweep, "freeobj");
      break;
    case StringChange::MadeLong:
      tellLong(narrator, strings);
      break;
    case StringChange::HashedLong:
      narrator.title("topics.strings.lazy.title");
      narrator.say("topics.strings.lazy");
      narrator.spot = later(narrator, LaterLine::Hash, narrator.names().hashLong);
      break;
    case StringChange::Compared:
      tellComparison(narrator, strings.subjects[0], strings.subjects[1]);
      break;
  }
}

}  // namespace moonscope
