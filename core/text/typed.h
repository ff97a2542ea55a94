// Text as people type it.
#pragma once

#include <algorithm>
#include <string_view>

namespace moonscope {

inline std::string_view trimmed(std::string_view typed) {
  constexpr std::string_view blanks = " \t\r\n";
  typed.remove_prefix(std::min(typed.find_first_not_of(blanks), typed.size()));
  return typed.substr(0, typed.find_last_not_of(blanks) + 1);
}

inline std::string_view unquoted(std::string_view typed) {
  const bool quoted = typed.size() >= 2 && typed.front() == typed.back() &&
                      (typed.front() == '"' || typed.front() == '\'');
  return quoted ? typed.substr(1, typed.size() - 2) : typed;
}

}  // namespace moonscope
