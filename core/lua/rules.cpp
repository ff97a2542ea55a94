#include "core/lua/rules.h"

#include "core/base/numeric.h"

namespace moonscope {

std::string_view versionName(LuaVersion version) {
  constexpr std::array<std::string_view, allVersions.size()> names{"5.1", "5.2", "5.3", "5.4",
                                                                   "5.5"};
  return names.at(ordinal(version));
}

std::optional<LuaVersion> parseVersion(std::string_view name) {
  for (const LuaVersion version : allVersions) {
    if (versionName(version) == name) return version;
  }
  return std::nullopt;
}

Rules rulesFor(LuaVersion version) {
  Rules rules;
  if (version == LuaVersion::Lua55) {
    rules.fewestNodesWithLastFree = 8;
    rules.arrayFill = ArrayFill::AtLeastThird;
    rules.alwaysCountsArray = false;
    rules.addsSpareNodes = true;
    rules.lengthSearch = LengthSearch::FromHint;
  }
  if (version <= LuaVersion::Lua53) {
    rules.numberHash = NumberHash::IntegerLowBits;
    rules.samplesStrings = true;
    rules.insertsNilValues = true;
    rules.reinsertsBackwards = true;
    rules.nextEquatesNumbers = true;
    rules.roundsConstructorCounts = true;
    rules.lengthSearch = LengthSearch::FromEnd;
  }
  if (version <= LuaVersion::Lua52) {
    rules.numberHash = NumberHash::FloatHalvesPlusOne;
    rules.arrayKeyBits = 30;
    rules.largestLengthProbe = INT32_MAX;
  }
  if (version == LuaVersion::Lua51) {
    rules.numberHash = NumberHash::FloatHalves;
    rules.seedsStrings = false;
    rules.insertsBeforeNewIndex = true;
    rules.arrayKeyBits = 26;
    rules.internsAllStrings = true;
    rules.tablesHaveLen = false;
    rules.hasEphemerons = false;
  }
  return rules;
}

std::uint64_t tableBytes(LuaVersion version, std::uint32_t arraySize, std::uint32_t nodeCount) {
  constexpr std::array<std::uint64_t, allVersions.size()> header{64, 56, 56, 56, 48};
  constexpr std::array<std::uint64_t, allVersions.size()> node{40, 40, 32, 24, 24};
  const std::uint64_t slots = arraySize;
  const std::uint64_t shared = header.at(ordinal(version)) + node.at(ordinal(version)) * nodeCount;
  if (version != LuaVersion::Lua55) return shared + 16 * slots;

  // 5.5 keeps one-byte tags apart from values, and its hint and lastfree beside their parts.
  const bool hasLastFree = nodeCount >= rulesFor(version).fewestNodesWithLastFree;
  return shared + (slots > 0 ? 9 * slots + 4 : 0) + (hasLastFree ? 8 : 0);
}

}  // namespace moonscope
