#include "core/explain/narration/access_names.h"

#include <cstdint>
#include <string>
#include <utility>

#include "core/explain/narration/c_names.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

enum class Route : std::uint8_t {
  Instruction,
  Metatable,
  ListLibrary,  // lua_geti and lua_seti, or their raw forms before 5.3
  Raw,
  Varargs,
  Unknown,  // other C functions use both raw and ordinary access
};

Route routeOf(const Situation& situation) {
  const std::string& function = situation.function();
  if (situation.operation().chained) return Route::Metatable;
  if (function.empty()) return Route::Instruction;
  if (function.starts_with("table.") || function == "ipairs") return Route::ListLibrary;
  if (function == "rawget" || function == "rawset") return Route::Raw;
  return situation.packsVarargs() ? Route::Varargs : Route::Unknown;
}

bool hasShortStringKey(const Situation& situation) {
  constexpr std::size_t longestShort = 40;
  const Value key = situation.operation().key;
  return key.is(Kind::String) &&
         situation.events().trace().strings[key.asString()].size() <= longestShort;
}

CName firstNamed(CName names, const CName& otherwise) {
  for (std::size_t version = 0; version < names.size(); ++version) {
    if (names.at(version).empty()) names.at(version) = otherwise.at(version);
  }
  return names;
}

// With a metatable, 5.5 finishes in one function or another by a cached flag that no trace holds.
CName unlessMetatable(const Situation& situation, const CName& names) {
  return situation.after().metatable ? CName{} : names;
}

CName searchThatWrites(const Situation& situation, const event::Write& write) {
  const bool wasEmpty = write.previous.isNil();
  if (write.place.inArray()) {
    return wasEmpty ? unlessMetatable(situation, cname::writeSlot) : cname::writeSlot;
  }
  if (!hasShortStringKey(situation)) return wasEmpty ? cname::reviveNode : cname::writeNode;
  if (!wasEmpty) return cname::writeField;
  return write.value.isNil() ? unlessMetatable(situation, cname::writeField) : cname::reviveNode;
}

}  // namespace

CName chainWalkerOf(const Situation& situation) {
  const Value key = situation.operation().key;
  const bool stores = situation.within(OperationKind::Set);
  if (key.isNil()) return stores ? cname::setAny : cname::getAny;
  if (hasShortStringKey(situation)) return stores ? cname::setField : cname::getField;
  if (key.is(Kind::String)) return cname::findLong;

  std::optional<std::int64_t> integer;
  if (key.is(Kind::Integer)) integer = key.asInteger();
  if (key.is(Kind::Float)) integer = exactInteger(key.asFloat());
  // Without integers, only a number that fits a C int is looked up as one.
  const bool hasIntegers = rulesFor(situation.events().trace().info.version).hasIntegers();
  return integer && (hasIntegers || std::in_range<int>(*integer)) ? cname::findInteger
                                                                  : cname::findOther;
}

CName slotFinderOf(const Situation& situation) {
  const Route route = routeOf(situation);
  const bool beyondLimit = situation.recent<event::MoveHint>() ||
                           std::holds_alternative<event::MoveHint>(situation.moment().event);
  const bool called = route == Route::Metatable || route == Route::Raw || beyondLimit ||
                      situation.operation().key.is(Kind::Float);
  CName names = called ? cname::slotByCall : cname::slotInline;
  if (!called && route == Route::Unknown) names = cname::slotSomehow;
  return situation.within(OperationKind::Set) ? firstNamed(cname::writeSlot, names) : names;
}

CName writerOf(const Situation& situation, const event::Write& write) {
  const CName ordinary = firstNamed(write.previous.isNil() ? cname::fill : cname::overwrite,
                                    searchThatWrites(situation, write));
  switch (routeOf(situation)) {
    case Route::Instruction:
    case Route::Metatable:
      return ordinary;
    case Route::ListLibrary:
      return firstNamed(cname::writeItem, ordinary);
    case Route::Raw:
      return firstNamed(cname::writeRaw, ordinary);
    case Route::Varargs:
      return cname::writeVararg;
    case Route::Unknown:
      break;
  }
  return {};
}

CName nilIgnorerOf(const Situation& situation) {
  if (!hasShortStringKey(situation)) return cname::newKey;
  return firstNamed(cname::ignoreField, unlessMetatable(situation, cname::writeField));
}

}  // namespace moonscope
