// A Lua value as the model and the trace see it.
// Strings and objects are ids, so two values are the same exactly when their bits are.
// Lua 5.1 and 5.2 have only floats; those with an exact integer value are held as integers.
#pragma once

#include <bit>
#include <cstdint>

#include "core/base/index.h"
#include "core/base/numeric.h"

namespace moonscope {

// Four bytes wide, so that a Value is copied without padding.
enum class Kind : std::uint32_t {
  Nil,
  Boolean,
  Integer,
  Float,
  String,
  Table,
  LuaFunction,
  CFunction,
  Userdata,
  LightUserdata,
  Thread,
  Upvalue,  // only in the graph of objects
  DeadKey,  // only inside the model's nodes, where the bits are the former address
};

#pragma pack(push, 4)
class Value {
 public:
  constexpr Value() = default;
  constexpr Value(Kind kind, std::uint64_t bits) : bits_(bits), kind_(kind) {}

  static constexpr Value boolean(bool truth) { return {Kind::Boolean, truth ? 1U : 0U}; }
  static constexpr Value integer(std::int64_t number) {
    return {Kind::Integer, convert<std::uint64_t>(number)};
  }
  static constexpr Value real(double number) {
    return {Kind::Float, std::bit_cast<std::uint64_t>(number)};
  }
  static constexpr Value string(StringId id) { return {Kind::String, id.value}; }
  static constexpr Value table(TableId id) { return {Kind::Table, id.value}; }

  constexpr Kind kind() const { return kind_; }
  constexpr bool is(Kind kind) const { return kind_ == kind; }
  constexpr bool isNil() const { return kind_ == Kind::Nil; }
  constexpr bool isFunction() const { return is(Kind::LuaFunction) || is(Kind::CFunction); }
  // For functions, userdata and threads, this is the object's id.
  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool asBoolean() const { return bits_ != 0; }
  constexpr std::int64_t asInteger() const { return convert<std::int64_t>(bits_); }
  constexpr double asFloat() const { return std::bit_cast<double>(bits()); }
  constexpr StringId asString() const { return StringId{convert<std::uint32_t>(bits_)}; }
  constexpr TableId asTable() const { return TableId{convert<std::uint32_t>(bits_)}; }

  constexpr bool operator==(const Value& other) const {
    return bits_ == other.bits_ && kind_ == other.kind_;
  }

 private:
  std::uint64_t bits_ = 0;
  Kind kind_ = Kind::Nil;
};
#pragma pack(pop)

// A value with what Lua hashes it by: a string's hash, or the low 32 bits of an address.
// Numbers and booleans need nothing more.
struct Key {
  Value value;
  std::uint32_t hash = 0;
};

}  // namespace moonscope
