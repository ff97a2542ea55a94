#pragma once

#include <charconv>
#include <clocale>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace moonscope {

// Null unless all of `text` is the number. An integer takes its base.
template <class T>
std::optional<T> parseNumber(std::string_view text, auto... base) {
  T number{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number, base...);
  return error == std::errc{} && end == last ? std::optional{number} : std::nullopt;
}

// libc++ has no from_chars for floats.
template <>
inline std::optional<double> parseNumber<double>(std::string_view text) {
  static auto* const plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string digits{text};
  char* end = nullptr;
  const double number = strtod_l(digits.c_str(), &end, plain);
  return !text.empty() && end == digits.data() + digits.size() ? std::optional{number}
                                                               : std::nullopt;
}

}  // namespace moonscope
