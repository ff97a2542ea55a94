// Each type of field, from its JSON form. Anything else throws BadValue.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "core/trace/json/format.h"
#include "core/trace/json/scanner.h"

namespace moonscope::json {

struct BadValue {
  std::string cause;
  std::string path;  // below the node that was being taken, as jq writes it: ".type"
};

std::string_view wordOf(const Node& node);
// The position of the node's word among `names`.
std::size_t choiceOf(const Node& node, std::span<const std::string_view> names);

class Fields;

class Decoder {
 public:
  explicit Decoder(StringPool& strings) : strings_(strings) {}

  static void take(const Node& node, bool& truth);
  static void take(const Node& node, std::uint32_t& count);
  static void take(const Node& node, std::int64_t& integer);
  static void take(const Node& node, std::uint64_t& integer);
  static void take(const Node& node, std::string& bytes);
  static void take(const Node& node, const Node*& undecoded) { undecoded = &node; }
  static void take(const Node& node, Instruction& instruction);
  void take(const Node& node, StringId& string);
  void take(const Node& node, Place& place);
  void take(const Node& node, Refusal& refusal);
  void take(const Node& node, Value& value);
  template <Enumeration Choice>
  void take(const Node& node, Choice& choice) {
    static constexpr auto names = namesOf(Choice{});
    choice = convert<Choice>(choiceOf(node, names));
  }
  template <class Tag>
  void take(const Node& node, Index<Tag>& index) {
    if (node.type != Type::Null) take(node, index.value);
  }
  template <class T>
  void take(const Node& node, std::vector<T>& items);
  template <class Record>
  void take(const Node& node, Record& record);

  // Takes a part of the node that is being taken.
  template <class T>
  [[gnu::noinline]] void descend(const Node& part, T& field) {
    const Node* whole = std::exchange(taking_, &part);
    take(part, field);
    taking_ = whole;
  }
  // After a BadValue, once: where in `item` it was thrown, such as ".nodes[3].key".
  std::string placeOfFault(const Node& item);

 private:
  bool takeKin(Fields& fields, std::string& bytes);
  Value taggedValue(const Node& node);

  StringPool& strings_;
  const Node* taking_ = nullptr;  // none is the item itself
  std::vector<StringId> longStrings_;
  std::uint64_t copiedBytes_ = 0;
};

// Takes the members of one object by name, in any order.
class Fields {
 public:
  Fields(Decoder& decoder, const Node& object);

  void operator()(std::string_view name, auto& field) { decoder_.descend(required(name), field); }
  template <class T>
  void operator()(std::string_view name, std::optional<T>& field) {
    if (const Node* member = find(name)) decoder_.descend(*member, field.emplace());
  }
  // True if the member is there.
  bool unlessDefault(std::string_view name, auto& field) {
    const Node* member = find(name);
    if (member != nullptr) decoder_.descend(*member, field);
    return member != nullptr;
  }
  // Throws if a member was never asked for.
  void finish() const;

 private:
  const Node* find(std::string_view name);
  const Node& required(std::string_view name);

  Decoder& decoder_;
  const Node& object_;
  const Node* expected_;  // members mostly come in the order asked for
  std::int64_t taken_ = 0;
  std::array<const Node*, 32> found_;
};

template <class T>
void Decoder::take(const Node& node, std::vector<T>& items) {
  if (node.type != Type::Array) throw BadValue{"it must be an array"};
  for (const Node* item = node.begin(); item != node.after(); item = item->after()) {
    descend(*item, items.emplace_back());
  }
}

template <class Record>
void Decoder::take(const Node& node, Record& record) {
  Fields fields(*this, node);
  Record::fields(record, fields);
  fields.finish();
}

// A word from the file, made short and safe to print.
std::string quotedWord(std::string_view word);

}  // namespace moonscope::json
