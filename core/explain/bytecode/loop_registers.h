// The registers in which a `for` loop keeps its state. Registers are from R0, and a `pc` from 1.
#pragma once

#include <span>

#include "core/lua/instruction_set.h"
#include "core/model/topics/prototype_image.h"
#include "core/trace/trace.h"

namespace moonscope {

using RegisterValues = std::span<const std::optional<Value>>;

// Of a FORPREP that has run, or a FORLOOP: the register that counts the rounds to go. Only loops on
// integers have one, from 5.4.
std::optional<std::uint32_t> roundsRegisterOf(const InstructionSet& set, const Instruction& loop,
                                              RegisterValues registers);

// By register, the key of the text that says what a loop keeps there; empty for any other.
std::vector<std::string_view> loopLabelsAt(const Trace& trace, const PrototypeImage& function,
                                           std::uint32_t pc, RegisterValues registers);

}  // namespace moonscope
