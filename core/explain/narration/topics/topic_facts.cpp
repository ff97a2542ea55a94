#include "core/explain/narration/topics/topic_facts.h"

#include <algorithm>

namespace moonscope {

std::optional<std::uint64_t> tagOfValue(const Trace& trace, const event::Bytes& bytes) {
  for (const MemoryBlock& block : bytes.blocks) {
    if (block.role != BlockRole::Cell) continue;
    for (const StructField& field : releaseOf(trace.info.version).structs[block.layout].fields()) {
      if (field.kind == FieldKind::Tag) return fieldValue(trace.strings[block.bytes], field);
    }
  }
  return std::nullopt;
}

bool isExternal(const Trace& trace, const StringImage& string) {
  constexpr std::size_t longestInterned = 40;
  return string.external.value_or(string.isLong && trace.strings[string.string.asString()].size() <=
                                                       longestInterned);
}

// An external string of 5.5 may equal an interned one, and its comparison tries no address first.
bool comparesContents(LuaVersion version, const StringImage& left, const StringImage& right) {
  if (releaseOf(version).traits.hasExternalStrings) return left.isLong || right.isLong;
  return left.isLong && right.isLong && left.address != right.address;
}

}  // namespace moonscope
