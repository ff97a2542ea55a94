// The project's numeric conversions, so that other code needs no casts.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace moonscope {

template <class T>
concept Numeric = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Integers wrap and floats truncate, as in C; the caller knows the range.
template <Numeric To, Numeric From>
constexpr To convert(From from) {
  return static_cast<To>(from);
}

template <class Enum>
requires std::is_enum_v<Enum>
constexpr std::size_t ordinal(Enum value) { return convert<std::size_t>(value); }

// For an enum that lists its values' names in a `namesOf`.
template <class Enum>
requires std::is_enum_v<Enum>
constexpr auto nameOf(Enum value) { return namesOf(value).at(ordinal(value)); }

}  // namespace moonscope
