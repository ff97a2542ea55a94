#include "core/explain/bytecode/loop_registers.h"

#include "core/lua/release.h"

namespace moonscope {
namespace {

std::vector<std::string_view> labelsOfLoop(const InstructionSet& set, const Instruction& start,
                                           RegisterValues registers) {
  const bool inPlace = set.habits.countsInLoopVariable;
  if (start.opcode != opcode("FORPREP")) {
    return {"bytecode.hidden.iterator", "bytecode.hidden.state",
            inPlace ? "bytecode.hidden.closing" : "bytecode.hidden.control",
            "bytecode.hidden.closing"};
  }
  const std::string_view bound =
      roundsRegisterOf(set, start, registers) ? "bytecode.hidden.rounds" : "bytecode.hidden.limit";
  if (inPlace) return {bound, "bytecode.hidden.step"};
  return {"bytecode.hidden.index", bound, "bytecode.hidden.step"};
}

}  // namespace

std::optional<std::uint32_t> roundsRegisterOf(const InstructionSet& set, const Instruction& loop,
                                              RegisterValues registers) {
  if (!loop[OperandName::Bx]) return std::nullopt;
  const std::uint32_t rounds = convert<std::uint32_t>(loop[OperandName::A].value_or(0)) +
                               (set.habits.countsInLoopVariable ? 0 : 1);
  // Lua tells the two kinds of loop apart by the step, which comes next.
  const bool onIntegers =
      rounds + 1 < registers.size() && registers[rounds + 1].value_or(Value{}).is(Kind::Integer);
  return onIntegers ? std::optional{rounds} : std::nullopt;
}

// The hidden variables of a loop come into scope together, at the instruction that starts it.
std::vector<std::string_view> loopLabelsAt(const Trace& trace, const PrototypeImage& function,
                                           std::uint32_t pc, RegisterValues registers) {
  const InstructionSet& set = releaseOf(trace.info.version).instructions;
  std::vector<std::string_view> labels;
  std::optional<std::uint32_t> start;
  std::size_t position = 0;
  for (const LocalImage& local : function.locals) {
    if (local.first >= pc || pc > local.end) continue;
    std::string_view& label = labels.emplace_back();
    const bool hasStarted = local.first + 1 < pc && local.first < function.code.size();
    if (!hasStarted || !local.name.is(Kind::String) ||
        !trace.strings[local.name.asString()].starts_with("(for ")) {
      continue;
    }
    position = start == local.first ? position + 1 : 0;
    start = local.first;
    const auto ofLoop = labelsOfLoop(set, set.decode(function.code[local.first]), registers);
    if (position < ofLoop.size()) label = ofLoop[position];
  }
  return labels;
}

}  // namespace moonscope
