#include "app/workbench/actions/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/ui/characters.h"
#include "app/ui/editor/highlight.h"

namespace moonscope::window {
namespace {

template <std::size_t Count>
bool isAmong(std::string_view word, const std::array<std::string_view, Count>& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Without its strings and what is inside brackets: t["a=b"].c(1) gives t[].c()
std::string skeletonOf(std::string_view line) {
  const std::vector<Token> tokens = highlight(line);
  std::string skeleton;
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (tokens[at] == Token::String) continue;
    if (std::string_view{")]}"}.find(line[at]) < 3) --depth;
    if (depth == 0) skeleton += line[at];
    if (std::string_view{"([{"}.find(line[at]) < 3) ++depth;
  }
  return skeleton;
}

bool assigns(std::string_view skeleton) {
  for (std::size_t at = 1; at + 1 <= skeleton.size(); ++at) {
    const bool compares =
        std::string_view{"=~<>"}.find(skeleton[at - 1]) < 4 || skeleton.substr(at + 1, 1) == "=";
    if (skeleton[at] == '=' && !compares) return true;
  }
  return false;
}

bool isStatement(std::string_view line) {
  constexpr auto valueWords = std::to_array<std::string_view>({"nil", "true", "false", "not"});
  constexpr auto askedForTheirResult = std::to_array<std::string_view>(
      {"next()", "rawget()", "rawlen()", "rawequal()", "getmetatable()", "select()", "type()",
       "tostring()", "unpack()", "table.unpack()", "table.concat()", "table.remove()", "pcall()"});
  const std::string_view word{line.begin(), std::find_if_not(line.begin(), line.end(), isWordByte)};
  if (isKeyword(word)) return !isAmong(word, valueWords);
  std::string skeleton = skeletonOf(line);
  if (assigns(skeleton) || skeleton.find(';') != skeleton.npos) return true;
  std::erase(skeleton, ' ');
  const bool calls = !word.empty() && skeleton.ends_with(')') &&
                     skeleton.find_first_of("+-*/%^#<>=~&|,") == skeleton.npos &&
                     skeleton.find("..") == skeleton.npos;
  return calls && !isAmong(skeleton, askedForTheirResult);
}

// Nothing may follow a script's final return. Its indentation tells it from a function's.
std::size_t finalReturn(const TextBuffer& script) {
  const std::string_view bytes = script.bytes();
  const std::vector<Token> tokens = highlight(bytes);
  std::size_t found = bytes.size();
  for (std::size_t at = script.start(); at < bytes.size(); at = script.after(script.lineEnd(at))) {
    if (tokens[at] != Token::Keyword) continue;
    found = bytes.substr(at).starts_with("return") ? at : bytes.size();
  }
  return found;
}

}  // namespace

std::string statementFor(std::string_view typed) {
  const std::vector<Token> tokens = highlight(typed);
  while (!typed.empty() && (typed.back() == ' ' || tokens[typed.size() - 1] == Token::Comment)) {
    typed.remove_suffix(1);
  }
  typed.remove_prefix(std::min(typed.find_first_not_of(" ="), typed.size()));
  if (typed.starts_with("return ")) return fmt::format("print({})", typed.substr(7));
  return typed.empty() || isStatement(typed) ? std::string{typed} : fmt::format("print({})", typed);
}

std::uint32_t appendStatement(TextBuffer& script, std::string_view statement) {
  const std::size_t place = finalReturn(script);
  const bool onFreshLine = script.lineStart(place) == place;
  std::uint32_t line = onFreshLine ? 1 : 2;
  for (std::size_t at = script.lineEnd(0); at < place; at = script.lineEnd(script.after(at)))
    ++line;
  script.moveTo(place);
  script.insert(fmt::format("{}{}\n", onFreshLine ? "" : "\n", statement));
  return line;
}

}  // namespace moonscope::window
