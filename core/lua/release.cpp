#include "core/lua/release.h"

#include <algorithm>
#include <charconv>

#include "core/lua/releases/all.h"

namespace moonscope {

const Release& releaseOf(LuaVersion version) { return *releases::all.at(ordinal(version)); }
const Rules& rulesFor(LuaVersion version) { return releaseOf(version).rules; }
std::string_view versionName(LuaVersion version) { return releaseOf(version).name; }

std::optional<LuaVersion> parseVersion(std::string_view name) {
  for (const LuaVersion version : allVersions) {
    if (versionName(version) == name) return version;
  }
  return std::nullopt;
}

const StructLayout& Structs::operator[](Struct which) const {
  // In the order of Struct.
  const std::array layouts{
      &value,       &node,       &releases::arrayValue, &releases::arrayTag, &table,
      &shortString, &longString, &luaClosure,           &cClosure,           &userdata,
      &thread};
  return *layouts.at(ordinal(which));
}

std::uint64_t tableBytes(LuaVersion version, std::uint32_t arraySize, std::uint32_t nodeCount) {
  const Release& release = releaseOf(version);
  const std::uint64_t slots = arraySize;
  std::uint64_t bytes =
      release.structs.table.size + std::uint64_t{nodeCount} * release.structs.node.size;
  if (release.traits.lastFreeBeforeNodes && nodeCount >= release.rules.fewestNodesWithLastFree)
    bytes += releases::pointer("lastfree").size;
  if (!release.traits.splitsArray) return bytes + slots * release.structs.value.size;
  const std::uint64_t hint = slots > 0 ? sizeof(std::uint32_t) : 0;
  return bytes + hint + slots * (releases::arrayValue.size + releases::arrayTag.size);
}

std::uint64_t fieldValue(std::string_view hexadecimal, const StructField& field) {
  std::uint64_t value = 0;
  for (std::size_t byte = field.offset + field.size; byte-- > field.offset;) {
    const std::string_view digits = hexadecimal.substr(std::min(2 * byte, hexadecimal.size()), 2);
    std::uint8_t part = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), part, 16);
    value = (value << 8U) | part;
  }
  return value;
}

}  // namespace moonscope
