// The Lua versions, and how their tables differ, as named rules of one algorithm.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace moonscope {

enum class LuaVersion : std::uint8_t { Lua51, Lua52, Lua53, Lua54, Lua55 };

inline constexpr std::array allVersions{LuaVersion::Lua51, LuaVersion::Lua52, LuaVersion::Lua53,
                                        LuaVersion::Lua54, LuaVersion::Lua55};

std::string_view versionName(LuaVersion version);  // "5.4"
std::optional<LuaVersion> parseVersion(std::string_view name);

enum class NumberHash : std::uint8_t {
  FloatHalves,         // 5.1: every number is a float; its 32-bit halves are added
  FloatHalvesPlusOne,  // 5.2: the same for the number plus one, made positive
  IntegerLowBits,      // 5.3: an integer modulo the node count
  IntegerModulo,       // 5.4 and 5.5: an integer modulo the node count less one
};

enum class ArrayFill : std::uint8_t { OverHalf, AtLeastThird };

enum class LengthSearch : std::uint8_t {
  FromEnd,    // to 5.3: starts at the array's last slot
  FromLimit,  // 5.4: starts at alimit, which reads and writes move too
  FromHint,   // 5.5: starts at the last result and tries its neighbours
};

struct Rules {
  NumberHash numberHash;
  bool seedsStrings;
  bool samplesStrings;         // strings of 32 bytes or more skip bytes
  bool insertsNilValues;       // t[absent] = nil takes a node
  bool insertsBeforeNewIndex;  // the key takes a node even when __newindex gets the value
  std::uint32_t fewestNodesWithLastFree;
  std::uint32_t arrayKeyBits;  // larger integers never count towards the array
  ArrayFill arrayFill;
  bool alwaysCountsArray;
  bool addsSpareNodes;  // a quarter more, if some node had no value
  bool reinsertsBackwards;
  bool nextEquatesNumbers;       // next(t, 7.0) finds the key 7, if it is on that chain
  bool roundsConstructorCounts;  // up to four significant bits
  bool internsAllStrings;
  bool tablesHaveLen;  // # on a table asks __len
  bool hasEphemerons;  // a value does not keep its own weak key alive
  LengthSearch lengthSearch;
  std::uint64_t largestLengthProbe;

  constexpr bool hasIntegers() const { return numberHash >= NumberHash::IntegerLowBits; }
  // The fewest keys that earn an array of this size.
  constexpr std::uint64_t keysNeededFor(std::uint64_t slots) const {
    return arrayFill == ArrayFill::OverHalf ? slots / 2 + 1 : (slots + 2) / 3;
  }
};

const Rules& rulesFor(LuaVersion version);

// What the interpreter allocates for a table of these sizes, its header included.
std::uint64_t tableBytes(LuaVersion version, std::uint32_t arraySize, std::uint32_t nodeCount);

}  // namespace moonscope
