// How the fields of events become bytes. The form is private to one build: it passes from the
// worker to the store and is never saved.
//
// Integers are written as differences from the one before, so that the passes of a loop give the
// same bytes and compress to almost nothing.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/events.h"
#include "core/trace/bad_trace.h"

namespace moonscope {

template <class T>
concept NamedEnum = requires(T value) {
  namesOf(value);
};

// Bounds the room that a record needs, vectors and all.
struct Sizer {
  template <class T>
  void operator()(std::string_view name, const T& field) {
    bytes += 11;
    if constexpr (requires { T::fields(field, *this); }) {
      T::fields(field, *this);
    } else if constexpr (requires { field.has_value(); }) {
      if (field) (*this)(name, *field);
    } else if constexpr (requires { field.begin(); }) {
      for (const auto& item : field) (*this)(name, item);
    }
  }

  std::size_t bytes = 0;
};

template <class T>
concept HasFields = requires(T record, Sizer sizer) {
  T::fields(record, sizer);
};

// Room for any one record, apart from its vectors and strings.
inline constexpr std::size_t largestRecord = 128;

struct PackingContext {
  std::uint64_t lastInteger = 0;
  std::uint64_t lastValue = 0;  // an integer key is its own hash, so a hash is written against this
};

// The caller makes room first.
struct Packer {
  void number(std::uint64_t bits) {
    for (; bits >= 0x80; bits >>= 7U) *at++ = convert<char>(bits | 0x80U);
    *at++ = convert<char>(bits);
  }
  void difference(std::uint64_t bits) {
    const std::uint64_t change = bits - context.lastInteger;
    context.lastInteger = bits;
    number((change << 1U) ^ (0 - (change >> 63U)));
  }

  void put(bool truth) { *at++ = truth ? 1 : 0; }
  void put(NamedEnum auto choice) { *at++ = convert<char>(choice); }
  void put(std::uint32_t count) { number(count); }
  void put(std::int64_t integer) { difference(convert<std::uint64_t>(integer)); }
  void put(std::uint64_t hash) { number(hash ^ context.lastValue); }
  template <class Tag>
  void put(Index<Tag> index) {
    number(index.value + 1U);
  }
  void put(LengthHint hint) {
    put(hint != LengthHint{});
    if (hint) difference(hint.value);
  }
  void put(Place place) {
    number(place.inArray() ? 0 : std::uint64_t{place.index} + 1);
    if (place.inArray()) difference(place.index);
  }
  void put(Value value) {
    *at++ = convert<char>(value.kind());
    context.lastValue = value.bits();
    if (value.is(Kind::Integer)) {
      difference(value.bits());
    } else if (value.is(Kind::Float)) {
      std::memcpy(at, &context.lastValue, sizeof(double));
      at += sizeof(double);
    } else if (!value.isNil()) {
      number(value.bits());
    }
  }
  template <HasFields Record>
  void put(const Record& record) {
    Record::fields(record, *this);
  }
  template <class T>
  void put(const std::vector<T>& items) {
    number(items.size());
    for (const T& item : items) put(item);
  }
  template <class T>
  void put(const std::optional<T>& field) {
    put(field.has_value());
    if (field) put(*field);
  }

  void operator()(std::string_view /*name*/, const auto& field) { put(field); }

  char* at = nullptr;
  PackingContext context;
};

// At least largestRecord readable bytes follow `end`, so bounds are checked once a record.
struct Unpacker {
  std::uint8_t byte() { return convert<std::uint8_t>(*at++); }
  std::uint64_t number() {
    std::uint64_t bits = byte();
    if (bits < 0x80) [[likely]]
      return bits;
    bits &= 0x7FU;
    for (unsigned shift = 7; shift < 64; shift += 7) {
      const std::uint64_t part = byte();
      bits |= (part & 0x7FU) << shift;
      if (part < 0x80) break;
    }
    return bits;
  }
  std::uint64_t difference() {
    const std::uint64_t folded = number();
    return context.lastInteger += (folded >> 1U) ^ (0 - (folded & 1U));
  }

  void take(bool& truth) { truth = byte() != 0; }
  template <NamedEnum Choice>
  void take(Choice& choice) {
    const std::uint8_t chosen = byte();
    require(chosen < namesOf(choice).size(), "it has an unknown variant");
    choice = convert<Choice>(chosen);
  }
  void take(std::uint32_t& count) { count = convert<std::uint32_t>(number()); }
  void take(std::int64_t& integer) { integer = convert<std::int64_t>(difference()); }
  void take(std::uint64_t& hash) { hash = number() ^ context.lastValue; }
  template <class Tag>
  void take(Index<Tag>& index) {
    index.value = convert<std::uint32_t>(number() - 1);
  }
  void take(LengthHint& hint) {
    hint = byte() != 0 ? LengthHint{convert<std::uint32_t>(difference())} : LengthHint{};
  }
  void take(Place& place) {
    const std::uint64_t code = number();
    place = code == 0 ? Place::slot(convert<std::uint32_t>(difference()))
                      : Place{Part::Hash, convert<std::uint32_t>(code - 1)};
  }
  void take(Value& value) {
    const auto kind = convert<Kind>(byte());
    std::uint64_t bits = 0;
    if (kind == Kind::Integer) {
      bits = difference();
    } else if (kind == Kind::Float) {
      std::memcpy(&bits, at, sizeof(double));
      at += sizeof(double);
    } else if (kind != Kind::Nil) {
      require(kind < Kind::DeadKey, "it has a value of an unknown type");
      bits = number();
    }
    context.lastValue = bits;
    value = {kind, bits};
  }
  template <HasFields Record>
  void take(Record& record) {
    Record::fields(record, *this);
  }
  template <class T>
  void take(std::vector<T>& items) {
    for (std::uint64_t count = number(); count > 0; --count) {
      require(at < end, "it is cut short");
      take(items.emplace_back());
    }
  }
  template <class T>
  void take(std::optional<T>& field) {
    if (byte() == 0) return;
    require(at < end, "it is cut short");
    take(field.emplace());
  }

  void operator()(std::string_view /*name*/, auto& field) { take(field); }

  const char* at = nullptr;
  const char* end = nullptr;
  PackingContext context;
};

}  // namespace moonscope
