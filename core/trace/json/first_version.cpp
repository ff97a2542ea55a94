#include "core/trace/json/first_version.h"

#include <cmath>
#include <sstream>
#include <utility>

namespace moonscope::json {

Refusal refusalFrom(std::string_view sentence) {
  const std::string_view what = sentence.substr(0, sentence.rfind(" is blocked"));
  const auto mentions = [&](std::string_view words) { return what.find(words) != what.npos; };
  for (const auto& [start, kind] : {std::pair{std::string_view{"reading "}, Blocked::Module},
                                    {"loading the C library ", Blocked::NativeCode},
                                    {"loading a binary chunk", Blocked::BinaryChunk}}) {
    if (what.starts_with(start)) return {kind, std::string{what.substr(start.size())}};
  }
  const std::string function{what.substr(0, what.find(' '))};
  if (mentions("program")) return {Blocked::Program, function};
  if (mentions("C library")) return {Blocked::NativeCode, function};
  return {mentions(" file") ? Blocked::File : Blocked::Internals, function};
}

void recoverCause(Outcome& outcome) {
  constexpr std::string_view crash = "the Lua worker ended unexpectedly, with ";
  if (outcome.ending == Ending::Crashed && outcome.message.starts_with(crash)) {
    outcome.message.erase(0, crash.size());
  }
  if (!isLimit(outcome.ending) || outcome.limit) return;
  const std::string sentence = std::exchange(outcome.message, {});
  const std::size_t digits = std::min(sentence.find_first_of("0123456789"), sentence.size());
  if (digits == sentence.size() && outcome.ending == Ending::MemoryLimit)
    outcome.full = Overflow::System;
  double amount = 0;
  std::istringstream{sentence.substr(digits)} >> amount;
  outcome.limit = std::llround(outcome.ending == Ending::TimeLimit ? amount * 1000 : amount);
}

}  // namespace moonscope::json
