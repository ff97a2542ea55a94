// Changes to all the lines that the selection touches. Each is one edit, and keeps the selection.
#pragma once

#include "app/ui/editor/text_buffer.h"

namespace moonscope::window {

inline constexpr std::string_view oneIndent = "  ";

void indentLines(TextBuffer& buffer);
void unindentLines(TextBuffer& buffer);
// Takes the comment marks off if every line has one, and otherwise gives each line one.
void toggleComment(TextBuffer& buffer);

}  // namespace moonscope::window
