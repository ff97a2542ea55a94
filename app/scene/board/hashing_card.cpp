// From a key to its main position, in the arithmetic of its type and of the release.
#include "app/scene/board/board.h"
#include "core/model/hash.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// How the hash comes about: a row of working, if there is any, and a remark on the result.
struct Derivation {
  std::optional<CardRow> working;
  std::string remark;
};

Derivation ofString(const Canvas& canvas, StringId string) {
  const Text& text = canvas.text;
  const std::size_t length = canvas.trace.strings[string].size();
  const std::size_t counted = length / stringHashStride(canvas.release.rules, length);
  std::string remark = counted == length
                           ? text.counted("scene.all_bytes", length)
                           : text.counted("scene.some_bytes", length, fmt::arg("counted", counted));
  if (canvas.release.rules.seedsStrings) remark += text["scene.and_seed"];
  if (length == 0) return {std::nullopt, remark};
  return {CardRow{.label = text["scene.bytes_row"], .hashed = string}, remark};
}

Derivation ofFloat(const Text& text, const Rules& rules, double number) {
  if (rules.hasIntegers()) {
    if (!std::isfinite(number)) return {std::nullopt, text["scene.not_finite"]};
    int exponent = 0;
    const double mantissa = std::frexp(number, &exponent);
    const bool complemented =
        hashFloat(rules, number) != convert<std::int64_t>(mantissa * 0x1p31) + exponent;
    return {
        CardRow{text["scene.split"], fmt::format("{:.6g} × 2^{}", mantissa, exponent), "m × 2^e"},
        complemented ? "~(m × 2^31 + e)" : "m × 2^31 + e"};
  }
  const bool plusOne = rules.numberHash == NumberHash::FloatHalvesPlusOne;
  if (!plusOne && number == 0) return {std::nullopt, text["scene.zero_hash"]};
  const auto bits = std::bit_cast<std::uint64_t>(plusOne ? number + 1 : number);
  return {CardRow{text["scene.halves"],
                  fmt::format("{:08x} {:08x}", bits >> 32U, convert<std::uint32_t>(bits)),
                  text[plusOne ? "scene.of_key_plus_one" : "scene.of_key"]},
          text[plusOne ? "scene.sum_made_positive" : "scene.sum"]};
}

Derivation derivationOf(const Canvas& canvas, const event::MainPosition& position) {
  const Text& text = canvas.text;
  const Rules& rules = canvas.release.rules;
  const Value key = position.key;
  switch (key.kind()) {
    case Kind::String:
      return ofString(canvas, key.asString());
    case Kind::Float:
      return ofFloat(text, rules, key.asFloat());
    case Kind::Integer:
      if (!rules.hasIntegers()) return ofFloat(text, rules, convert<double>(key.asInteger()));
      return {std::nullopt, text[key.asInteger() < 0 ? "scene.unsigned_key" : "scene.key_itself"]};
    case Kind::Boolean:
      return {std::nullopt, text["scene.boolean_hash"]};
    default:
      return {CardRow{text["scene.address"], fmt::format("0x{:08x}", position.hash),
                      text["scene.low_bits"]},
              {}};
  }
}

// A power of two keeps only the low bits of a hash. An odd divisor uses them all, unless it is 1.
CardRow divisorRow(const Text& text, std::uint64_t divisor, std::uint32_t nodes) {
  if (divisor == nodes)
    return {text["scene.divisor"], std::to_string(divisor), text["scene.node_count"]};
  return {text["scene.divisor"], fmt::format("{} − 1 = {}", nodes, divisor),
          divisor > 1 ? text["scene.odd_count"] : ""};
}

}  // namespace

Card hashingCard(const Canvas& canvas, const Pane& pane, const event::MainPosition& position) {
  const Text& text = canvas.text;
  const Derivation derivation = derivationOf(canvas, position);
  Card card{text["scene.hashing"], literal(canvas.trace, position.key)};
  if (derivation.working) card.rows.emplace_back(*derivation.working).need = Need::Least;
  // A float's hash is a pattern of bits, which decimal digits would hide.
  const bool inHex = position.key.is(Kind::Float) ||
                     (position.key.is(Kind::Integer) && !canvas.release.rules.hasIntegers());
  card.rows.push_back(
      {text["scene.hash"],
       inHex ? fmt::format("0x{:08x}", position.hash) : std::to_string(position.hash),
       derivation.remark});
  card.rows.emplace_back(divisorRow(text, position.modulus, pane.state.nodes.size())).need =
      Need::Less;
  const std::string sum =
      fmt::format("{} % {} = {}", position.hash, position.modulus, position.node.value);
  card.rows.push_back(
      {text["scene.node"], sum, inHex ? text["scene.in_decimal"] : "", canvas.theme.active});
  return card;
}

}  // namespace moonscope::scene
