// Lua's tokens, as far as colouring and finding comments need them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace moonscope {

enum class Token : std::uint8_t { Plain, Keyword, Number, String, Comment };

// One for each byte.
std::vector<Token> highlight(std::string_view source);

bool isKeyword(std::string_view word);
// Every line stays where it is.
std::string withoutComments(std::string_view source);

}  // namespace moonscope
