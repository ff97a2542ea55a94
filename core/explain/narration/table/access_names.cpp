#include "core/explain/narration/table/access_names.h"

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include "core/explain/narration/narrator.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

enum class Caller : std::uint8_t {
  Instruction,
  Metatable,
  ListLibrary,  // lua_geti and lua_seti, or their raw forms before 5.3
  Raw,
  Varargs,
  Unknown,  // other C functions use both raw and ordinary access
};

Caller callerOf(const Situation& situation) {
  const std::string& function = situation.function();
  if (situation.operation().chained) return Caller::Metatable;
  if (function.empty()) return Caller::Instruction;
  if (function.starts_with("table.") || function == "ipairs") return Caller::ListLibrary;
  if (function == "rawget" || function == "rawset") return Caller::Raw;
  return situation.packsVarargs() ? Caller::Varargs : Caller::Unknown;
}

bool hasShortStringKey(const Situation& situation) {
  constexpr std::size_t longestShort = 40;
  const Value key = situation.operation().key;
  return key.is(Kind::String) && !situation.operation().externalKey &&
         situation.events().trace().strings[key.asString()].size() <= longestShort;
}

const CNames& namesIn(const Situation& situation) {
  return releaseOf(situation.events().trace().info.version).names;
}

CName firstNamed(CName name, CName otherwise) { return name.empty() ? otherwise : name; }

// With a metatable, 5.5 finishes in one function or another by a cached flag that no trace holds.
CName unlessMetatable(const Situation& situation, CName name) {
  return situation.after().metatable ? CName{} : name;
}

CName searchThatWrites(const Situation& situation, const event::Write& write) {
  const CNames& names = namesIn(situation);
  const bool wasEmpty = write.previous.isNil();
  if (write.place.inArray()) {
    return wasEmpty ? unlessMetatable(situation, names.writeSlot) : names.writeSlot;
  }
  if (!hasShortStringKey(situation)) return wasEmpty ? names.reviveNode : names.writeNode;
  if (!wasEmpty) return names.writeField;
  return write.value.isNil() ? unlessMetatable(situation, names.writeField) : names.reviveNode;
}

}  // namespace

CName chainWalkerOf(const Situation& situation) {
  const CNames& names = namesIn(situation);
  const Value key = situation.operation().key;
  const bool stores = situation.within(OperationKind::Set);
  if (key.isNil()) return stores ? names.setAny : "luaH_get";
  if (hasShortStringKey(situation)) return stores ? names.setField : names.getField;
  if (key.is(Kind::String)) return names.findLong;

  std::optional<std::int64_t> integer;
  if (key.is(Kind::Integer)) integer = key.asInteger();
  if (key.is(Kind::Float)) integer = exactInteger(key.asFloat());
  // Without integers, only a number that fits a C int is looked up as one.
  const bool hasIntegers = rulesFor(situation.events().trace().info.version).hasIntegers();
  return integer && (hasIntegers || std::in_range<int>(*integer)) ? names.findInteger
                                                                  : names.findOther;
}

CName slotFinderOf(const Situation& situation) {
  const CNames& names = namesIn(situation);
  const Caller caller = callerOf(situation);
  const bool beyondLimit = situation.recent<event::MoveHint>() ||
                           std::holds_alternative<event::MoveHint>(situation.moment().event);
  const bool called = caller == Caller::Metatable || caller == Caller::Raw || beyondLimit ||
                      situation.operation().key.is(Kind::Float);
  if (!called && caller == Caller::Unknown) return names.slotSomehow;
  const CName name = called ? names.slotByCall : names.slotInline;
  return situation.within(OperationKind::Set) ? firstNamed(names.writeSlot, name) : name;
}

CName writerOf(const Situation& situation, const event::Write& write) {
  const CNames& names = namesIn(situation);
  const CName ordinary = firstNamed(write.previous.isNil() ? names.fill : names.overwrite,
                                    searchThatWrites(situation, write));
  switch (callerOf(situation)) {
    case Caller::Instruction:
    case Caller::Metatable:
      return ordinary;
    case Caller::ListLibrary:
      return firstNamed(names.writeItem, ordinary);
    case Caller::Raw:
      return firstNamed(names.writeRaw, ordinary);
    case Caller::Varargs:
      return names.writeVararg;
    case Caller::Unknown:
      break;
  }
  return {};
}

CName nilIgnorerOf(const Situation& situation) {
  const CNames& names = namesIn(situation);
  if (!hasShortStringKey(situation)) return names.newKey;
  return firstNamed(names.ignoreField, unlessMetatable(situation, names.writeField));
}

CName clearerOf(const Situation& situation, Place place) {
  const CNames& names = namesIn(situation);
  // In the order of WeakSide.
  const std::array clearers{names.clearValue, names.clearKey, names.clearEither};
  return clearers.at(ordinal(weakSideOf(situation, place)));
}

CName killerOf(const Situation& situation, NodeIndex node) {
  const Release& release = releaseOf(situation.events().trace().info.version);
  const auto cleared = situation.recent<event::ClearWeak>();
  // The key of a node that was empty already can be freed without ever being marked.
  const bool mayDangle = release.traits.weakKeysDangle && situation.after().metatable &&
                         !(cleared && cleared->place == Place::at(node));
  return mayDangle ? CName{} : release.names.killKey;
}

}  // namespace moonscope
