// Numbers and phrases that several panels show.
#pragma once

#include <cstdint>
#include <string>

namespace moonscope::window {

struct Workbench;

std::string stepCount(const Workbench& bench);
std::string score(const Workbench& bench);
std::string abbreviated(std::uint64_t number);  // 1.2M

}  // namespace moonscope::window
