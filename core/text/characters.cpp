#include "core/text/characters.h"

#include <utf8.h>

#include "core/base/numeric.h"

namespace moonscope {

bool Character::isWide() const {
  return (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xF900 && code <= 0xFF60) ||
         code >= 0x1F300;
}

Character characterAt(std::string_view text, std::size_t offset) {
  const auto first = convert<unsigned char>(text[offset]);
  if (first < 0x80) return {first, 1};
  const std::string_view piece = text.substr(offset, 4);
  if (utf8::find_invalid(piece) == 0) return {U'\uFFFD', 1};
  const char* end = piece.data();
  const char32_t code = utf8::unchecked::next(end);
  return {code, convert<std::size_t>(end - piece.data())};
}

std::size_t characterBefore(std::string_view text, std::size_t offset) {
  for (std::size_t length = 2; length <= std::min<std::size_t>(4, offset); ++length) {
    if (characterAt(text, offset - length).length == length) return offset - length;
  }
  return offset - 1;
}

std::size_t startOfCharacter(std::string_view text, std::size_t offset) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(3, offset); ++back) {
    if (characterAt(text, offset - back).length > back) return offset - back;
  }
  return offset;
}

std::string_view tailOf(std::string_view text, std::size_t bytes) {
  return text.substr(startOfCharacter(text, text.size() - std::min(text.size(), bytes)));
}

std::string beginningOf(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string{text};
  return std::string{text.substr(0, startOfCharacter(text, bytes))} + "…";
}

std::size_t lineBreakAt(std::string_view text, std::size_t offset) {
  text.remove_prefix(std::min(offset, text.size()));
  if (text.starts_with("\r\n") || text.starts_with("\n\r")) return 2;
  return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

bool isNameByte(char byte) {
  return byte == '_' || (byte >= '0' && byte <= '9') || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

bool isWordByte(char byte) { return convert<unsigned char>(byte) >= 0x80 || isNameByte(byte); }

}  // namespace moonscope
