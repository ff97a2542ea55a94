#include "core/text/file_name.h"

#include "core/text/characters.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

// Beyond ASCII, all but controls, spaces, marks of direction and other general punctuation.
bool fitsFileName(char32_t code) {
  return code >= 0xC0 && (code < 0x2000 || code > 0x206F) && (code < 0x3000 || code > 0x3003) &&
         code != 0xFEFF && code != 0xFFFD;
}

}  // namespace

std::string fileNameFor(std::string_view words, std::string_view otherwise) {
  constexpr std::size_t longest = 60;
  const std::string valid = displayable(words);
  std::string name;
  bool isApart = false;
  for (std::size_t at = 0; at < valid.size() && name.size() < longest;) {
    const Character character = characterAt(valid, at);
    const bool fits = character.length == 1 ? isWordByte(valid[at]) : fitsFileName(character.code);
    if (fits) name += (isApart ? "-" : "") + valid.substr(at, character.length);
    isApart = !fits && !name.empty();
    at += character.length;
  }
  return name.empty() ? std::string{otherwise} : name;
}

}  // namespace moonscope
