// Walking through text that is usually UTF-8. A byte that is not counts as one character.
#pragma once

#include <string>
#include <string_view>

namespace moonscope {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

struct Character {
  char32_t code = 0;
  std::size_t length = 1;

  // Chinese, Japanese and Korean take two columns, and a line may break beside them.
  bool isWide() const;
};

Character characterAt(std::string_view text, std::size_t offset);
std::size_t characterBefore(std::string_view text, std::size_t offset);
// Of the character that has the byte at `offset`.
std::size_t startOfCharacter(std::string_view text, std::size_t offset);
// The last `bytes` bytes, and the start of any character that they would cut.
std::string_view tailOf(std::string_view text, std::size_t bytes);
// About the first `bytes` bytes, and … if there were more.
std::string beginningOf(std::string_view text, std::size_t bytes);
bool isNameByte(char byte);  // of a name in Lua
bool isWordByte(char byte);  // that, or beyond ASCII
// The length of the line break at `offset`, as Lua counts lines; 0 if there is none.
std::size_t lineBreakAt(std::string_view text, std::size_t offset);

}  // namespace moonscope
