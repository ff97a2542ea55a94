// A run and its sources, as reports and figures quote them.
#pragma once

#include "core/text/text.h"
#include "core/trace/trace.h"

namespace moonscope {

// "Lua 5.4.4, seed 1", which marks every figure and report.
std::string runLabel(const Trace& trace, const Text& text);

// A source's lines as valid UTF-8, split where Lua counts a new line.
std::vector<std::string> linesOf(std::string_view source);

}  // namespace moonscope
