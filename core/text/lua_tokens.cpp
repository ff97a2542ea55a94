#include "core/text/lua_tokens.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/text/characters.h"

namespace moonscope {
namespace {

// Each takes the text from the token on, and gives the token's length.

std::size_t restOfLine(std::string_view text) {
  return std::min(text.find_first_of("\r\n"), text.size());
}

std::size_t longBracket(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == text.npos || text[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  const std::size_t found = text.find(closing, second);
  return found == text.npos ? text.size() : found + closing.size();
}

std::size_t quoted(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == text[0]) return at + 1;
    if (lineBreakAt(text, at) > 0) return at;
    if (text[at] == '\\') at += std::max<std::size_t>(lineBreakAt(text, at + 1), 1);
  }
  return text.size();
}

std::size_t numeral(std::string_view text) {
  const std::string_view exponent = text.starts_with("0x") || text.starts_with("0X") ? "pP" : "eE";
  std::size_t at = 1;
  for (; at < text.size(); ++at) {
    const bool sign = (text[at] == '-' || text[at] == '+') && exponent.find(text[at - 1]) < 2;
    if (!sign && text[at] != '.' && !isWordByte(text[at])) break;
  }
  return at;
}

std::pair<Token, std::size_t> firstToken(std::string_view text) {
  const auto isDigit = [&](std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  if (text.starts_with("--")) {
    const std::size_t block = longBracket(text.substr(2));
    return {Token::Comment, block > 0 ? block + 2 : restOfLine(text)};
  }
  if (text.starts_with("#!")) return {Token::Comment, restOfLine(text)};
  if (text.starts_with("..")) return {Token::Plain, 2};
  if (text[0] == '"' || text[0] == '\'') return {Token::String, quoted(text)};
  if (text[0] == '[' && longBracket(text) > 0) return {Token::String, longBracket(text)};
  if (isDigit(0) || (text[0] == '.' && isDigit(1))) return {Token::Number, numeral(text)};
  const std::string_view word{text.begin(), std::find_if_not(text.begin(), text.end(), isWordByte)};
  if (word.empty()) return {Token::Plain, 1};
  return {isKeyword(word) ? Token::Keyword : Token::Plain, word.size()};
}

}  // namespace

bool isKeyword(std::string_view word) {
  static constexpr auto keywords = std::to_array<std::string_view>(
      {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
       "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
       "repeat",   "return", "then", "true", "until",  "while"});
  return std::binary_search(keywords.begin(), keywords.end(), word);
}

std::vector<Token> highlight(std::string_view source) {
  std::vector<Token> tokens;
  tokens.reserve(source.size());
  while (tokens.size() < source.size()) {
    const auto [token, length] = firstToken(source.substr(tokens.size()));
    tokens.insert(tokens.end(), length, token);
  }
  return tokens;
}

std::string withoutComments(std::string_view source) {
  const std::vector<Token> tokens = highlight(source);
  std::string code;
  for (std::size_t at = 0; at < source.size(); ++at) {
    if (tokens[at] != Token::Comment || lineBreakAt(source, at) > 0) {
      code += source[at];
    } else if (!code.ends_with(' ')) {
      code += ' ';
    }
  }
  return code;
}

}  // namespace moonscope
