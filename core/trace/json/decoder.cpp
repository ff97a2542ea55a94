#include "core/trace/json/decoder.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "core/trace/json/first_version.h"

namespace moonscope::json {
namespace {

// The only member of an object, if it has this name.
const Node* soleMember(const Node& node, std::string_view name) {
  const bool matches = node.type == Type::Object && node.number == 1 && node.begin()->name == name;
  return matches ? node.begin() : nullptr;
}

template <class Integer>
Integer integerOf(const Node& node) {
  if (node.type == Type::Integer && std::in_range<Integer>(node.number)) {
    return convert<Integer>(node.number);
  }
  if (const Node* digits = soleMember(node, "integer")) {
    if (const auto number = parseNumber<Integer>(wordOf(*digits), 10)) return *number;
  }
  if (node.type == Type::OtherNumber) {
    throw BadValue{R"(a plain number must be whole and below 2^53; others are written )"
                   R"({"integer":"..."} or {"float":"..."})"};
  }
  throw BadValue{fmt::format("it must be an integer from {} to {}",
                             std::numeric_limits<Integer>::min(),
                             std::numeric_limits<Integer>::max())};
}

template <Enumeration Choice>
std::optional<Choice> named(std::string_view word) {
  const auto& names = namesOf(Choice{});
  const std::size_t index = std::ranges::find(names, word) - names.begin();
  return index < names.size() ? std::optional{convert<Choice>(index)} : std::nullopt;
}

std::optional<double> floatOf(const Node& member) {
  if (member.name == "float") return parseNumber<double>(wordOf(member));
  const auto bits = parseNumber<std::uint64_t>(wordOf(member), 16);
  if (!bits || !std::isnan(std::bit_cast<double>(*bits))) return std::nullopt;
  return std::bit_cast<double>(*bits);
}

}  // namespace

std::string quotedWord(std::string_view word) {
  return fmt::format("{:?}", word.size() > 40 ? fmt::format("{}...", word.substr(0, 40)) : word);
}

std::string_view wordOf(const Node& node) {
  if (node.type != Type::String) throw BadValue{"it must be a string"};
  return node.text;
}

std::size_t choiceOf(const Node& node, std::span<const std::string_view> names) {
  const auto chosen = std::find(names.begin(), names.end(), wordOf(node));
  if (chosen != names.end()) return chosen - names.begin();
  throw BadValue{fmt::format("{} is not one of {}", quotedWord(node.text), fmt::join(names, ", "))};
}

void Decoder::take(const Node& node, bool& truth) {
  if (node.type != Type::Boolean) throw BadValue{"it must be true or false"};
  truth = node.number != 0;
}

void Decoder::take(const Node& node, std::uint32_t& count) {
  count = integerOf<std::uint32_t>(node);
}

void Decoder::take(const Node& node, std::int64_t& integer) {
  integer = integerOf<std::int64_t>(node);
}

void Decoder::take(const Node& node, std::uint64_t& integer) {
  integer = integerOf<std::uint64_t>(node);
}

void Decoder::take(const Node& node, std::string& bytes) {
  const Node* characters = soleMember(node, "bytes");
  bytes = characters == nullptr ? wordOf(node) : "";
  if (characters == nullptr) return;
  for (const char32_t character : utf8::utf8to32(wordOf(*characters))) {
    if (character > 0xFF) throw BadValue{"its characters must be U+0000 to U+00FF", ".bytes"};
    bytes += convert<char>(character);
  }
}

void Decoder::take(const Node& node, StringId& string) {
  if (node.type == Type::String) {
    string = strings_.intern(node.text);
    return;
  }
  std::string bytes;
  if (soleMember(node, "bytes") != nullptr) {
    take(node, bytes);
    string = strings_.intern(bytes);
    return;
  }
  Fields fields(*this, node);
  std::uint32_t number = 0;
  fields("string", number);
  const bool derived = takeKin(fields, bytes);
  if (derived || fields.unlessDefault("text", bytes)) {
    if (number != longStrings_.size()) {
      throw BadValue{fmt::format("the next long string must have number {}", longStrings_.size())};
    }
    std::optional<Kinship> kin;
    longStrings_.push_back(strings_.intern(bytes, &kin));
    // The writer derives only what shares its bytes. A short file could otherwise fill the memory.
    if (derived && !kin) copiedBytes_ += bytes.size();
    if (copiedBytes_ >> 28U != 0) throw BadValue{"its base is not one that it can be made from"};
  }
  fields.finish();
  if (number >= longStrings_.size()) throw BadValue{"no earlier value gave this string's text"};
  string = longStrings_[number];
}

bool Decoder::takeKin(Fields& fields, std::string& bytes) {
  std::uint32_t base = 0;
  if (!fields.unlessDefault("base", base)) return false;
  std::uint64_t from = 0;
  std::uint64_t length = 0;
  std::string after;
  fields("from", from);
  fields("length", length);
  fields.unlessDefault("before", bytes);
  fields.unlessDefault("after", after);
  if (base >= longStrings_.size()) throw BadValue{"no earlier value gave this string", ".base"};
  const std::string_view text = strings_[longStrings_[base]];
  if (from > text.size() || length > text.size() - from) {
    throw BadValue{"it reaches past the end of its base"};
  }
  bytes.append(text.substr(from, length)).append(after);
  return true;
}

void Decoder::take(const Node& node, Instruction& instruction) {
  if (node.type == Type::Null) return;
  std::string_view rest = wordOf(node);
  const auto takeUntil = [&](char mark) {
    const std::string_view part = rest.substr(0, rest.find(mark));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
  };
  instruction.opcode = named<Opcode>(takeUntil(' ')).value_or(Opcode::None);
  while (!rest.empty()) {
    const auto name = named<OperandName>(takeUntil('='));
    const auto value = parseNumber<std::int32_t>(takeUntil(' '), 10);
    if (name && value && !instruction[*name]) instruction.operands.push_back({*name, *value});
  }
  // This catches what was passed over, and spellings that would be written back differently.
  if (!instruction || instruction.text() != node.text)
    throw BadValue{quotedWord(node.text) + R"( is not an instruction such as "ADD A=2 B=0 C=1")"};
}

void Decoder::take(const Node& node, Refusal& refusal) {
  if (node.type == Type::Object && node.number != 1) return take<Refusal>(node, refusal);
  std::string sentence;
  take(node, sentence);
  refusal = refusalFrom(sentence);
}

void Decoder::take(const Node& node, Place& place) {
  Fields fields(*this, node);
  place.part = fields.unlessDefault("slot", place.index) ? Part::Array : Part::Hash;
  if (!place.inArray()) fields("node", place.index);
  fields.finish();
}

void Decoder::take(const Node& node, Value& value) {
  switch (node.type) {
    case Type::Null:
      value = {};
      break;
    case Type::Boolean:
      value = Value::boolean(node.number != 0);
      break;
    case Type::Integer:
    case Type::OtherNumber:
      value = Value::integer(integerOf<std::int64_t>(node));
      break;
    case Type::String:
      value = Value::string(strings_.intern(node.text));
      break;
    default:
      value = taggedValue(node);
  }
}

Value Decoder::taggedValue(const Node& node) {
  if (node.type != Type::Object || node.number == 0) throw BadValue{"it is not a Lua value"};
  const Node& member = *node.begin();
  const std::string_view tag = member.name;
  if (tag == "string" || tag == "bytes" || node.number > 1) {
    StringId string;
    take(node, string);
    return Value::string(string);
  }
  for (const ObjectKind& object : objectKinds) {
    if (tag != object.name) continue;
    return {object.kind, object.kind == Kind::Table ? integerOf<std::uint32_t>(member)
                                                    : integerOf<std::uint64_t>(member)};
  }
  if (tag == "integer") return Value::integer(integerOf<std::int64_t>(node));
  if (tag != "float" && tag != "nan") throw BadValue{quotedWord(tag) + " is not a type of value"};
  const std::optional<double> number = floatOf(member);
  if (!number) throw BadValue{quotedWord(member.text) + " is not a float"};
  return Value::real(*number);
}

std::string Decoder::placeOfFault(const Node& item) {
  std::string path;
  const Node* target = std::exchange(taking_, nullptr);
  for (const Node* whole = &item; target != nullptr && whole != target;) {
    const Node* part = whole->begin();
    std::size_t position = 0;
    for (; part->after() <= target; part = part->after()) ++position;
    path += whole->type == Type::Array ? "[" + std::to_string(position) + "]" : "." + part->name;
    whole = part;
  }
  return path;
}

Fields::Fields(Decoder& decoder, const Node& object)
    : decoder_(decoder), object_(object), expected_(object.begin()) {
  if (object.type != Type::Object) throw BadValue{"it must be an object"};
}

void Fields::finish() const {
  if (taken_ == object_.number) return;
  const auto* const foundEnd = found_.data() + taken_;
  const Node* member = object_.begin();
  while (std::find(found_.data(), foundEnd, member) != foundEnd) member = member->after();
  throw BadValue{fmt::format("its member {} is unknown or repeated", quotedWord(member->name))};
}

const Node* Fields::find(std::string_view name) {
  const Node* member = expected_;
  for (std::int64_t left = object_.number; left > 0; --left, member = member->after()) {
    if (member == object_.after()) member = object_.begin();
    if (member->name != name) continue;
    expected_ = member->after();
    return found_.at(taken_++) = member;
  }
  return nullptr;
}

const Node& Fields::required(std::string_view name) {
  const Node* member = find(name);
  if (member == nullptr) throw BadValue{fmt::format("it lacks \"{}\"", name)};
  return *member;
}

}  // namespace moonscope::json
