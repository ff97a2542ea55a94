// Lua's tokens, as far as colouring needs them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace moonscope::window {

enum class Token : std::uint8_t { Plain, Keyword, Number, String, Comment };

// One for each byte.
std::vector<Token> highlight(std::string_view source);

bool isKeyword(std::string_view word);

}  // namespace moonscope::window
