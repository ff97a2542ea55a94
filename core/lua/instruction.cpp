#include "core/lua/instruction_set.h"

namespace moonscope {

std::optional<std::int64_t> Instruction::operator[](OperandName name) const {
  for (const NamedOperand& operand : operands) {
    if (operand.name == name) return operand.value;
  }
  return std::nullopt;
}

std::string Instruction::text() const {
  std::string text{nameOf(opcode)};
  for (const auto& [name, value] : operands) {
    text.append(" ").append(nameOf(name)).append("=");
    text += std::to_string(value);
  }
  return text;
}

Instruction InstructionSet::decode(std::uint32_t word) const {
  using enum OperandName;
  const auto& [number, a, b, vb, bx, c, vc, ax, k] = encoding;
  const std::array ranges{a, b, b, vb, bx, bx, c, c, vc, ax, ax, k};  // by OperandName
  const EncodedOpcode encoded = (*this)[opcodeIn(word)];
  Instruction instruction{encoded.opcode, {}};
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const auto name = convert<OperandName>(index);
    if (!encoded.uses(name)) continue;
    const BitRange range = ranges.at(index);
    const bool isSigned = name == SB || name == SBx || name == SC || name == SJ;
    const std::int64_t bias = isSigned ? (1 << (range.count - 1)) - 1 : 0;
    instruction.operands.push_back({name, range.in(word)-bias});
  }
  return instruction;
}

}  // namespace moonscope
