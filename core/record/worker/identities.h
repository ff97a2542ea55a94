// From raw values to the trace's: a string gets its id when first seen, and an object goes by its
// number.
#pragma once

#include <string>
#include <unordered_map>

#include "core/model/hash.h"
#include "core/model/string_pool.h"
#include "core/record/process/heap.h"
#include "core/record/worker/numbering.h"
#include "core/record/worker/raw/value.h"

namespace moonscope::worker {

class Identities {
 public:
  Identities(const Rules& rules, const std::uint32_t& seed) : rules_(rules), seed_(seed) {}

  Numbering& numbering() { return numbering_; }
  void setMainThread(Address thread) { numbering_.setMainThread(thread); }
  // A table older than the script, announced under this name if it is ever seen.
  void nameLibraryTable(Address table, const std::string& name);
  // By its place in standardFunctions. It keeps the first that it is given.
  void nameStandardFunction(Raw function, std::uint32_t index);

  Value valueOf(Raw raw) {
    if (raw.tag == linked.tags.integer && linked.rules.hasIntegers())
      return {Kind::Integer, raw.bits};
    if (raw.isNil()) return {};
    if (raw.isTable()) return Value::table(tableAt(raw.bits));
    if (raw.isString()) return Value::string(StringId{stringTag(raw.bits).id});
    if (raw.tag == linked.tags.real) return numberOf(std::bit_cast<double>(raw.bits));
    if (raw.type() == LUA_TBOOLEAN) return Value::boolean(raw.truth());
    return objectOf(raw);
  }

  Key keyOf(Raw raw) {
    if (!raw.isString()) return {valueOf(raw), convert<std::uint32_t>(raw.bits)};
    const Tag& tag = stringTag(raw.bits);
    // Only keys are hashed, as a value can be very long. A hash of 0 is merely worked out again.
    if (tag.detail == 0) hashAsKey(raw.bits);
    return {Value::string(StringId{tag.id}), tag.detail};
  }

  // The hash is the model's own, so that where a string lands is checked too.
  Key keyOf(std::string_view bytes);

  StringId intern(std::string_view bytes);
  void (*onLongString)(Address string, StringId text) = nullptr;  // when it is first met

  TableId tableAt(Address table) {
    if (table == 0) return {};
    if (tagOf(table).role == Role::Unknown) [[unlikely]]
      introduceTable(table);
    return TableId{tagOf(table).id};
  }

 private:
  static Value numberOf(double number) {
    if constexpr (!linked.rules.hasIntegers()) {
      const bool exact = number >= -0x1p53 && number <= 0x1p53;
      const auto integer = exact ? convert<std::int64_t>(number) : 1;
      if (Value::real(convert<double>(integer)) == Value::real(number))
        return Value::integer(integer);
    }
    return Value::real(number);
  }

  const Tag& stringTag(Address string) {
    if (tagOf(string).role == Role::Unknown) [[unlikely]]
      introduceString(string);
    return tagOf(string);
  }

  void introduceString(Address string);
  void hashAsKey(Address string);
  void introduceTable(Address table);
  Value objectOf(Raw raw);
  Value byTag(Kind kind, Address block, int type);
  Value byPointer(Kind kind, Address pointer);

  const Rules& rules_;
  const std::uint32_t& seed_;
  StringPool strings_;
  Numbering numbering_;
  std::unordered_map<Address, std::uint64_t> lightFunctions_;
  std::unordered_map<Address, std::uint64_t> lightUserdata_;
  std::unordered_map<Address, std::string> libraryNames_;
};

}  // namespace moonscope::worker
