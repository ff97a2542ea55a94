// Numbers and phrases that several panels show.
#pragma once

#include <cstdint>
#include <string>

#include "core/text/text.h"
#include "core/trace/run_info.h"

namespace moonscope::window {

struct Workbench;

std::string stepCount(const Workbench& bench);
std::string score(const Workbench& bench);
// Why a run ended early. The recorder's own words are English, and name command-line options.
std::string whyItEnded(const Text& text, const Outcome& outcome);
std::string abbreviated(std::uint64_t number);  // 1.2M

}  // namespace moonscope::window
