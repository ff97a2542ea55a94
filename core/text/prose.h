// Code inside a sentence. Texts and lessons write it between backticks. Where it is to be set as
// code, those become two marks that no user's text can hold: `displayable` replaces them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace moonscope {

enum class Markup : std::uint8_t { Plain, Code };

// Unicode keeps these characters for a program's own use.
inline constexpr std::string_view codeBegins = "\uFDD0";
inline constexpr std::string_view codeEnds = "\uFDD1";

// A backtick without a partner stays.
std::string fromBackticks(std::string_view written, Markup markup);
std::string withBackticks(std::string_view sentence);
std::string withoutMarks(std::string_view sentence);

struct TextRun {
  std::string_view text;
  bool isCode = false;
};

// None is empty.
std::vector<TextRun> runsOf(std::string_view sentence);

}  // namespace moonscope
