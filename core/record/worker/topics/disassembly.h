#pragma once

#include <cstdint>
#include <string>

namespace moonscope::worker {

// An instruction's name as luac lists it, and its operand fields as encoded: "ADD A=2 B=0 C=1".
std::string disassemble(std::uint32_t word);

bool isTailCall(std::uint32_t word);

}  // namespace moonscope::worker
