#include "core/trace/json_encoder.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

namespace moonscope::json {

void Encoder::put(std::int64_t integer) {
  if (integer >= -largestPlainInteger && integer <= largestPlainInteger) {
    return out_.number(integer);
  }
  putTagged("integer", std::to_string(integer));
}

void Encoder::put(std::uint64_t integer) {
  if (integer <= largestPlainInteger) return out_.number(convert<std::int64_t>(integer));
  putTagged("integer", std::to_string(integer));
}

void Encoder::put(std::string_view bytes) {
  if (utf8::is_valid(bytes)) return out_.string(bytes);
  std::string characters;
  for (const char byte : bytes) utf8::append(char32_t{convert<std::uint8_t>(byte)}, characters);
  out_.beginObject();
  out_.key("bytes").string(characters);
  out_.endObject();
}

void Encoder::put(StringId string) {
  const std::string_view bytes = strings_[string];
  if (bytes.size() <= longestInlineString) return put(bytes);
  const auto [entry, isFirstUse] =
      longStrings_.try_emplace(string.value, convert<std::uint32_t>(longStrings_.size()));
  out_.beginObject();
  (*this)("string", entry->second);
  if (isFirstUse) putFirstUse(bytes);
  out_.endObject();
}

void Encoder::putFirstUse(std::string_view bytes) {
  std::optional<Kinship> kin;
  written_.intern(bytes, &kin);
  if (!kin) return (*this)("text", bytes);
  (*this)("base", kin->base.value);
  (*this)("from", std::uint64_t{kin->from});
  (*this)("length", std::uint64_t{kin->length});
  if (!kin->before.empty()) (*this)("before", kin->before);
  if (!kin->after.empty()) (*this)("after", kin->after);
}

void Encoder::put(Place place) {
  out_.beginObject();
  (*this)(place.inArray() ? "slot" : "node", place.index);
  out_.endObject();
}

void Encoder::put(Value value) {
  if (value.is(Kind::Integer)) return put(value.asInteger());
  if (value.is(Kind::String)) return put(value.asString());
  if (value.is(Kind::Boolean)) return put(value.asBoolean());
  if (value.is(Kind::Float)) return putFloat(value.asFloat());
  const std::input_iterator auto object =
      std::ranges::find(objectKinds, value.kind(), &ObjectKind::kind);
  if (object == objectKinds.end()) return out_.null();
  out_.beginObject();
  (*this)(object->name, value.bits());
  out_.endObject();
}

void Encoder::putFloat(double number) {
  if (std::isnan(number)) {
    return putTagged("nan", fmt::format("{:016x}", std::bit_cast<std::uint64_t>(number)));
  }
  std::string digits = fmt::format("{}", number);
  if (digits.find_first_of(".ei") == std::string::npos) digits += ".0";
  putTagged("float", digits);
}

void Encoder::putTagged(std::string_view tag, std::string_view word) {
  out_.beginObject();
  out_.key(tag).word(word);
  out_.endObject();
}

}  // namespace moonscope::json
