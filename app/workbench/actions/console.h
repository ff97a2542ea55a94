// A line typed into the console becomes a line of the script.
#pragma once

#include <optional>
#include <string>

#include "app/ui/editor/text_buffer.h"

namespace moonscope::window {

// What a line may be added as.
struct ConsoleForms {
  std::string bare;
  std::optional<std::string> printed;  // inside print(), unless it is plainly a statement
};
ConsoleForms formsOf(std::string_view typed);

// Adds it as the last statement, in one edit, and gives its line number.
std::uint32_t appendStatement(TextBuffer& script, std::string_view statement);

// The part of a run's output that the run before it, without the line, did not have.
std::string_view addedOutput(std::string_view before, std::string_view after);

}  // namespace moonscope::window
