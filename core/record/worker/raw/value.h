// Values as they lie in the interpreter's memory. Reading through the API instead could move
// length hints, hash long strings and advance the collector.
#pragma once

#include <string_view>

#include "core/model/value.h"
#include "core/record/process/address.h"
#include "core/record/worker/raw/layout.h"

namespace moonscope::worker {

// Type in the low four bits, variant in the next two.
namespace raw_tag {
inline constexpr std::uint8_t mask = 0x3F;
inline constexpr std::uint8_t variant = 0x10;
inline constexpr std::uint8_t lightFunction = LUA_TFUNCTION | variant;
}  // namespace raw_tag

struct Raw {
  static Raw at(Address cell) { return tagged(cell, cell + at::valueTag); }
  static Raw tagged(Address payload, Address tag) {
    return {load<std::uint64_t>(payload), load<std::uint8_t>(tag) & std::uint64_t{raw_tag::mask}};
  }
  static Raw table(Address address) { return {address, LUA_TTABLE}; }
  static Raw integer(std::int64_t number) {
    return {linked.rules.hasIntegers() ? convert<std::uint64_t>(number)
                                       : std::bit_cast<std::uint64_t>(convert<double>(number)),
            linked.tags.integer};
  }

  std::uint8_t type() const { return tag & 0x0FU; }
  bool isNil() const { return type() == LUA_TNIL; }
  bool isTable() const { return tag == LUA_TTABLE; }
  bool isString() const { return type() == LUA_TSTRING; }
  bool isFunction() const { return type() == LUA_TFUNCTION; }
  bool isDeadKey() const { return tag == linked.tags.deadKey; }
  bool isCollectable() const { return type() >= LUA_TSTRING && tag != raw_tag::lightFunction; }
  bool isLuaFunction() const {
    return tag == LUA_TFUNCTION &&
           (at::closureIsC == at::none || load<std::uint8_t>(bits + at::closureIsC) == 0);
  }
  bool truth() const {
    return linked.traits.booleansInTag ? (tag & raw_tag::variant) != 0 : convert<int>(bits) != 0;
  }
  // The code of a C function.
  Address entryPoint() const {
    return tag == raw_tag::lightFunction ? bits : load(bits + at::closureCode);
  }

  std::uint64_t bits = 0;
  std::uint64_t tag = LUA_TNIL;  // wide, so that there is no padding to clear
};

inline bool isLongString(Address string) {
  return load<std::uint8_t>(string + at::objectTag) != LUA_TSTRING;
}

// Of a long string of 5.5, whose short length is -1 if Lua allocated the bytes.
inline bool isExternalString(Address string) {
  return load<std::int8_t>(string + at::stringShortLength) != -1;
}

inline std::string_view bytesOf(Address string) {
  if (!isLongString(string) && at::stringShortLength != at::none) {
    return {pointerTo<const char>(string + at::stringBytes),
            load<std::uint8_t>(string + at::stringShortLength)};
  }
  // A long string of 5.5 points to its bytes, which may lie outside Lua.
  const Address bytes =
      linked.traits.hasExternalStrings ? load(string + at::stringBytes) : string + at::stringBytes;
  return {pointerTo<const char>(bytes), load<std::size_t>(string + at::stringLength)};
}

}  // namespace moonscope::worker
