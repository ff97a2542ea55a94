// The fields of the interpreter's structs on 64-bit Linux, under their names in Lua's source.
#pragma once

#include <string_view>
#include <vector>

#include "core/lua/rules.h"
#include "core/model/topic_events.h"

namespace moonscope {

// How a field's bytes are to be read.
enum class FieldKind : std::uint8_t {
  Payload,    // the union of a value; the Tag after it, or before it, says which member
  Tag,        // of a value: the type, the variant, and from 5.2 the collectable bit
  ObjectTag,  // in the common header
  Marks,      // the collector's bits
  Pointer,
  Unsigned,
  Signed,
  Bits,
  Text,  // reaches to the end of the block
};

struct StructField {
  std::string_view name;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  FieldKind kind = FieldKind::Unsigned;
};

// Bytes between fields are padding.
struct StructLayout {
  std::string_view name;
  std::uint32_t size = 0;  // without any text or upvalues after it; of a thread, only its start
  std::vector<StructField> fields;
};

StructLayout layoutOf(LuaVersion version, Struct which);

// The number in a field, from a MemoryBlock's hexadecimal bytes; 0 beyond their end.
std::uint64_t fieldValue(std::string_view hexadecimal, const StructField& field);

}  // namespace moonscope
