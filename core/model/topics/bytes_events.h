// The bytes behind a value.
#pragma once

#include <optional>
#include <vector>

#include "core/lua/release.h"
#include "core/model/topics/topic.h"
#include "core/model/value.h"

namespace moonscope {

enum class BlockRole : std::uint8_t {
  Cell,   // the variable's TValue, or the entry's node or slot
  Owner,  // the table that the entry is in; only in traces before version 3
  Key,    // the object that the key points to
  Value,  // the object that the value points to
};
constexpr auto namesOf(BlockRole /*tag*/) {
  return std::to_array<std::string_view>({"cell", "owner", "key", "value"});
}

// Of a string's text and of a userdata's payload.
inline constexpr std::size_t mostContentBytes = 16;

struct MemoryBlock {
  BlockRole role = BlockRole::Cell;
  Struct layout = Struct::TValue;
  std::uint64_t address = 0;
  StringId bytes;  // in hexadecimal, lowest address first, with the start of a string's text
  std::optional<StringId> payload;  // likewise, the start of a full userdata's
  std::optional<bool> dummyNode;    // of a table: whether `node` is the one that all share

  static void fields(auto& self, auto&& field) {
    field("role", self.role);
    field("layout", self.layout);
    field("address", self.address);
    field("bytes", self.bytes);
    field("payload", self.payload);
    field("dummy_node", self.dummyNode);
  }
  bool operator==(const MemoryBlock&) const = default;
};

namespace event {

// A local variable has got a value, or a table entry has. Globals are entries of _G. A variable is
// also read again when a C function has changed the payload of its userdata.
struct Bytes {
  static constexpr std::string_view name = "bytes";
  static constexpr Topic topic = Topic::Values;
  TableId owner;  // none for a variable
  Value subject;  // the variable's name, or the entry's key
  Value value;
  std::vector<MemoryBlock> blocks;
  std::optional<Value> payloadOf;  // the full userdata whose payload a light one points to

  static void fields(auto& self, auto&& field) {
    field("owner", self.owner);
    field("subject", self.subject);
    field("value", self.value);
    field("blocks", self.blocks);
    field("payload_of", self.payloadOf);
  }
  bool operator==(const Bytes&) const = default;
};

}  // namespace event
}  // namespace moonscope
