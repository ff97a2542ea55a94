// Walking through text that is usually UTF-8. A byte that is not counts as one character.
#pragma once

#include <string_view>

namespace moonscope {

struct Character {
  char32_t code = 0;
  std::size_t length = 1;

  // Chinese, Japanese and Korean take two columns, and a line may break beside them.
  bool isWide() const;
};

Character characterAt(std::string_view text, std::size_t offset);
std::size_t characterBefore(std::string_view text, std::size_t offset);
bool isWordByte(char byte);

}  // namespace moonscope
