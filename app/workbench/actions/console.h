// A line typed into the console becomes a line of the script.
#pragma once

#include <string>

#include "app/ui/editor/text_buffer.h"

namespace moonscope::window {

// A statement as it is, and an expression inside print().
std::string statementFor(std::string_view typed);

// Adds it as the last statement, in one edit, and gives its line number.
std::uint32_t appendStatement(TextBuffer& script, std::string_view statement);

}  // namespace moonscope::window
