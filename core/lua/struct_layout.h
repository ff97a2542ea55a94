// The fields of the interpreter's structs on 64-bit Linux, under their names in Lua's source.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace moonscope {

enum class Struct : std::uint8_t {
  TValue,
  Node,
  ArrayValue,  // 5.5 keeps an array slot's value apart from its tag
  ArrayTag,
  Table,
  ShortString,
  LongString,
  LuaClosure,
  CClosure,
  Userdata,
  Thread,
};
constexpr auto namesOf(Struct /*tag*/) {
  return std::to_array<std::string_view>({"tvalue", "node", "array_value", "array_tag", "table",
                                          "short_string", "long_string", "lua_closure", "c_closure",
                                          "userdata", "thread"});
}

// How a field's bytes are to be read.
enum class FieldKind : std::uint8_t {
  Payload,    // the union of a value; the Tag after it, or before it, says which member
  Tag,        // of a value: the type, the variant, and from 5.2 the collectable bit
  ObjectTag,  // in the common header
  Marks,      // the collector's bits
  Pointer,
  Unsigned,
  Signed,
  Length,  // of an array part, a string or a userdata
  Extra,   // of a string: which reserved word it is, or whether it is hashed
  Bits,
  Text,  // reaches to the end of the block, and has no size
};

struct StructField {
  std::string_view name;
  std::uint32_t size = 0;
  FieldKind kind = FieldKind::Unsigned;
  std::uint32_t offset = 0;
};

// Places each field after the last, aligned to its size as a C compiler would.
class StructLayout {
 public:
  constexpr StructLayout(std::string_view cName, std::initializer_list<StructField> first,
                         std::initializer_list<StructField> rest = {})
      : name(cName) {
    for (const StructField& field : first) add(field);
    for (const StructField& field : rest) add(field);
    if (size > 1) alignTo(wordBytes);
  }
  constexpr void add(StructField field) {
    alignTo(field.size > 0 ? field.size : wordBytes);
    field.offset = size;
    size += field.size;
    fields_.at(count_++) = field;
  }

  constexpr std::span<const StructField> fields() const { return {fields_.data(), count_}; }
  constexpr bool has(std::string_view field) const { return indexOf(field) < count_; }
  // Asking for a field that is not there fails to compile, or else throws.
  constexpr const StructField& operator[](std::string_view field) const {
    return fields_.at(indexOf(field));
  }
  constexpr const StructField& first(FieldKind kind) const {
    std::size_t index = 0;
    while (fields_.at(index).kind != kind) ++index;
    return fields_.at(index);
  }
  constexpr const StructField& last(FieldKind kind) const {
    std::size_t index = count_ - 1;
    while (fields_.at(index).kind != kind) --index;
    return fields_.at(index);
  }

  std::string_view name;
  std::uint32_t size = 0;  // without any text or upvalues after it; of a thread, only its start

 private:
  static constexpr std::uint32_t wordBytes = 8;

  constexpr void alignTo(std::uint32_t bytes) { size = (size + bytes - 1) / bytes * bytes; }
  constexpr std::size_t indexOf(std::string_view field) const {
    std::size_t index = 0;
    while (index < fields_.size() && fields_.at(index).name != field) ++index;
    return index;
  }

  std::array<StructField, 12> fields_{};
  std::size_t count_ = 0;
};

// The number in a field, from a MemoryBlock's hexadecimal bytes; 0 beyond their end.
std::uint64_t fieldValue(std::string_view hexadecimal, const StructField& field);

}  // namespace moonscope
