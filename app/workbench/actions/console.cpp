#include "app/workbench/actions/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text/characters.h"
#include "core/text/lua_tokens.h"

namespace moonscope::window {
namespace {

std::string_view firstWord(std::string_view line) {
  return {line.begin(), std::find_if_not(line.begin(), line.end(), isWordByte)};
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
  const std::string_view word = firstWord(line);
  std::string skeleton = skeletonOf(line);
  std::erase(skeleton, ' ');
  if (skeleton.starts_with("function(")) return false;
  if (isKeyword(word) && std::ranges::find(valueWords, word) == valueWords.end()) return true;
  return assigns(skeleton) || skeleton.find(';') != skeleton.npos;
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

ConsoleForms formsOf(std::string_view typed) {
  const std::vector<Token> tokens = highlight(typed);
  while (!typed.empty() && (typed.back() == ' ' || tokens[typed.size() - 1] == Token::Comment)) {
    typed.remove_suffix(1);
  }
  const auto skip = [&typed](std::size_t count) {
    typed.remove_prefix(std::min(typed.find_first_not_of(" =", count), typed.size()));
  };
  skip(0);
  if (firstWord(typed) == "return") skip(firstWord(typed).size());
  // After the script's last line, a bracket would begin the arguments of a call.
  ConsoleForms forms{typed.starts_with('(') ? fmt::format("do {} end", typed) : std::string{typed}};
  if (!isStatement(typed)) forms.printed = fmt::format("print({})", typed);
  return forms;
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

std::string_view addedOutput(std::string_view before, std::string_view after) {
  if (after.starts_with(before)) return after.substr(before.size());
  // Finalizers and a final return print after the line.
  const std::string_view common{before.begin(), std::ranges::mismatch(before, after).in1};
  const std::size_t start = common.rfind('\n') + 1;
  if (after.size() > before.size() && after.ends_with(before.substr(start)))
    return after.substr(start, after.size() - before.size());
  // Times and addresses differ from run to run, but the number of lines does not.
  for (auto lines = std::ranges::count(before, '\n'); lines > 0 && !after.empty(); --lines)
    after.remove_prefix(std::min(after.find('\n'), after.size() - 1) + 1);
  return after;
}

}  // namespace moonscope::window
