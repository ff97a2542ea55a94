// The JSON form of each type of field.
#pragma once

#include <optional>
#include <unordered_map>

#include "core/model/string_pool.h"
#include "core/trace/json/format.h"
#include "core/trace/json/writer.h"

namespace moonscope::json {

class Encoder {
 public:
  Encoder(Writer& out, const StringPool& strings) : out_(out), strings_(strings) {}

  void operator()(std::string_view name, const auto& field) {
    out_.key(name);
    put(field);
  }
  template <class T>
  void operator()(std::string_view name, const std::optional<T>& field) {
    if (field) (*this)(name, *field);
  }
  template <class T>
  void unlessDefault(std::string_view name, const T& field) {
    if (field != T{}) (*this)(name, field);
  }

  void put(bool truth) { out_.boolean(truth); }
  void put(std::uint32_t count) { out_.number(count); }
  void put(std::int64_t integer);
  void put(std::uint64_t integer);
  void put(std::string_view bytes);
  void put(const std::string& bytes) { put(std::string_view{bytes}); }
  void put(StringId string);
  void put(Place place);
  void put(Value value);
  void put(const Instruction& instruction) { instruction ? put(instruction.text()) : out_.null(); }
  template <Enumeration Choice>
  void put(const Choice& choice) {
    static constexpr auto names = namesOf(Choice{});
    out_.word(names.at(ordinal(choice)));
  }
  template <class Tag>
  void put(Index<Tag> index) {
    index ? out_.number(index.value) : out_.null();
  }
  template <class T>
  void put(const std::vector<T>& items) {
    out_.beginArray();
    for (const T& item : items) put(item);
    out_.endArray();
  }
  template <class Record>
  void put(const Record& record) {
    out_.beginObject();
    Record::fields(record, *this);
    out_.endObject();
  }

 private:
  void putFirstUse(std::string_view bytes);
  void putFloat(double number);
  void putTagged(std::string_view tag, std::string_view word);

  Writer& out_;
  const StringPool& strings_;
  std::unordered_map<std::uint32_t, std::uint32_t> longStrings_;  // their numbers, by StringId
  StringPool written_;  // the same, to find which of them a new one is made from
};

}  // namespace moonscope::json
