#include "core/explain/bytecode/narrate_instruction.h"

#include <limits>

#include "core/explain/bytecode/loop_registers.h"
#include "core/model/topics/stack_events.h"

namespace moonscope {
namespace {

struct InstructionWords {
  std::string_view title, body;
};

// In the order of OpcodeFamily.
constexpr auto wordsOfFamilies =
    std::to_array<InstructionWords>({{"instruction.move.title", "instruction.move"},
                                     {"instruction.constant.title", "instruction.constant"},
                                     {"instruction.immediate.title", "instruction.immediate"},
                                     {"instruction.get_upvalue.title", "instruction.upvalue"},
                                     {"instruction.get_global.title", "instruction.global"},
                                     {"instruction.get.title", "instruction.through_upvalue"},
                                     {"instruction.get.title", "instruction.get"},
                                     {"instruction.new_table.title", "instruction.new_table"},
                                     {"instruction.self.title", "instruction.self"},
                                     {"instruction.compute.title", "instruction.compute"},
                                     {"instruction.compute.title", "instruction.compute"},
                                     {"instruction.concat.title", "instruction.concat"},
                                     {"instruction.closure.title", "instruction.closure"},
                                     {"instruction.set_upvalue.title", "instruction.upvalue"},
                                     {"instruction.set_global.title", "instruction.global"},
                                     {"instruction.set.title", "instruction.through_upvalue"},
                                     {"instruction.set.title", "instruction.set"},
                                     {"instruction.set_list.title", "instruction.set_list"},
                                     {"instruction.jump.title", "instruction.jump"},
                                     {"instruction.test.title", "instruction.test"},
                                     {"instruction.loop_start.title", "instruction.loop_start"},
                                     {"instruction.loop.title", "instruction.loop"},
                                     {"instruction.close.title", "instruction.close"},
                                     {"instruction.vararg.title", "instruction.vararg"},
                                     {"instruction.other.title", "instruction.other"},
                                     {"instruction.other.title", "instruction.other"}});
static_assert(wordsOfFamilies.size() == ordinal(OpcodeFamily::Other) + 1);

class InstructionTeller {
 public:
  InstructionTeller(Teller& teller, const PrototypeImage& function, std::uint32_t pc,
                    const Execution& execution)
      : teller_(teller),
        set_(teller.release().instructions),
        instruction_(set_.decode(function.code[pc - 1])),
        execution_(execution),
        pc_(pc),
        next_(execution.next),
        formula_(formulaOf(teller.trace(), function, pc, teller.text(), execution)),
        family_(familyOf(formula_.opcode)) {}

  void tell() {
    teller_.state(formula_.line());
    teller_.know({{"mnemonic", std::string{nameOf(formula_.opcode)}},
                  {"number", pc_},
                  {"following", next_},
                  {"into", first(TermRole::Result).named},
                  {"from", first(TermRole::Source).named},
                  {"landing", first(TermRole::Target).named},
                  {"expression", expression()}});
    const InstructionWords words = wording();
    teller_.title(words.title);
    teller_.say(words.body);
    if (tellOutcome()) tellResults();
  }

  void tellAfterCall() {
    if (family_ <= OpcodeFamily::Concat) {
      tellResults();
    } else if (family_ == OpcodeFamily::Test) {
      tellBranch();
    } else if (is(opcode("TFORCALL")) || is(opcode("TFORLOOP"))) {
      teller_.say(next_ <= pc_ ? "instruction.iterated.again" : "instruction.iterated.ended",
                  {{"following", next_}});
      if (is(opcode("TFORCALL"))) teller_.remark("instruction.iterated.at_once");
    }
  }

 private:
  bool is(Opcode code) const { return formula_.opcode == code; }
  bool mayNeedMetamethod() const {
    return family_ == OpcodeFamily::Binary && set_.has(opcode("MMBIN"));
  }

  FormulaTerm first(TermRole role) const {
    const auto found = std::ranges::find(formula_.terms, role, &FormulaTerm::role);
    return found != formula_.terms.end() ? *found : FormulaTerm{};
  }

  // What a store assigns to, what a test tests, or else what is assigned.
  std::string expression() const {
    constexpr std::string_view assigns = " = ";
    std::string line = formula_.line();
    if (family_ == OpcodeFamily::Set || family_ == OpcodeFamily::SetThroughUpvalue)
      return line.substr(0, line.size() - formula_.terms.back().named.size() - assigns.size());
    if (family_ == OpcodeFamily::Test) return formula_.condition;
    const std::size_t at = line.find(assigns);
    return at == std::string::npos ? line : line.substr(at + assigns.size());
  }

  InstructionWords wording() const {
    InstructionWords words = wordsOfFamilies.at(ordinal(family_));
    if (is(opcode("TBC"))) return {"instruction.to_close.title", "instruction.to_close"};
    if (is(opcode("GETVARG"))) return {"instruction.get.title", "instruction.get_vararg"};
    if (mayNeedMetamethod() && next_ == pc_ + 1)
      return {"instruction.not_numbers.title", "instruction.not_numbers"};
    if (words.body == "instruction.through_upvalue" && first(TermRole::Source).named == "_ENV")
      words.body = "instruction.environment";
    return words;
  }

  // Whether it has written its results.
  bool tellOutcome() {
    if (mayNeedMetamethod()) {
      if (next_ == pc_ + 2) teller_.remark("instruction.skips_metamethod");
      return next_ != pc_ + 1;
    }
    if (family_ == OpcodeFamily::Move &&
        first(TermRole::Source).value.value_or(Value{}).kind() >= Kind::Table)
      teller_.remark("instruction.move.object");
    if (family_ == OpcodeFamily::Vararg) {
      const bool inTable = instruction_[OperandName::K] == 1;
      teller_.say(inTable ? "instruction.vararg.table" : "instruction.vararg.below");
    }
    if (is(opcode("ERRNNIL"))) teller_.say("instruction.not_defined");
    if (family_ == OpcodeFamily::Test) return tellBranch();
    if (next_ == 0) return true;
    if (is(opcode("FORPREP"))) return tellLoopStart();
    if (family_ != OpcodeFamily::Loop) return true;
    tellRoundsLeft();
    teller_.say(next_ <= pc_ ? "instruction.loop.again" : "instruction.loop.ended");
    return next_ <= pc_;
  }

  bool tellBranch() {
    if (!formula_.outcome) return false;
    const bool skipped = next_ == pc_ + 2;
    teller_.say(skipped ? "instruction.test.skips" : "instruction.test.jumps",
                {{"expression", formula_.condition},
                 {"outcome",
                  teller_(*formula_.outcome ? "instruction.test.true" : "instruction.test.false")},
                 {"following", next_}});
    return !skipped;
  }

  // Up to 5.3 FORPREP steps back once and leaves the decision to FORLOOP, which steps forward.
  bool hasNoRounds() const {
    if (!instruction_[OperandName::SBx]) return next_ == formula_.target;
    const auto number = [&](std::size_t offset) {
      const std::size_t index = convert<std::size_t>(*instruction_[OperandName::A]) + offset;
      const Value value = valueIn(execution_.before, index).value_or(Value{});
      if (value.is(Kind::Integer)) return convert<double>(value.asInteger());
      return value.is(Kind::Float) ? value.asFloat() : std::numeric_limits<double>::quiet_NaN();
    };
    const double step = number(2);
    const auto isPast = [&](double at) {
      return step > 0 ? at > number(1) : step < 0 && at < number(1);
    };
    return isPast(number(0)) && isPast(number(0) - step + step);
  }

  bool tellLoopStart() {
    if (hasNoRounds()) {
      teller_.say("instruction.loop_start.empty");
      return false;
    }
    if (instruction_[OperandName::SBx]) teller_.say("instruction.loop_start.back");
    sayOfRounds("instruction.loop_start.rounds", execution_.after);
    return true;
  }

  void tellRoundsLeft() {
    if (!is(opcode("FORLOOP"))) return;
    sayOfRounds(next_ <= pc_ ? "instruction.loop.counts" : "instruction.loop.counted",
                next_ <= pc_ ? execution_.after : execution_.before);
  }

  void sayOfRounds(std::string_view sentence, RegisterValues registers) {
    const std::optional<std::uint32_t> index = roundsRegisterOf(set_, instruction_, registers);
    const std::optional<Value> count = index ? valueIn(registers, *index) : std::nullopt;
    if (count) teller_.say(sentence, {{"register", *index}, {"rounds", count->bits()}});
  }

  static std::optional<Value> valueIn(RegisterValues registers, std::size_t index) {
    return index < registers.size() ? registers[index] : std::nullopt;
  }

  std::string wordsFor(Value value) const {
    const std::string name = execution_.nameOf(value);
    return name.empty() ? teller_.of(value) : name;
  }

  void tellResults() {
    for (const FormulaTerm& term : formula_.terms) {
      if (term.role != TermRole::Result || !term.inRegister) continue;
      if (term.general.ends_with("top")) return tellResultsFrom(*term.inRegister);
      if (!term.value) continue;
      const std::string number = fmt::format("R{}", *term.inRegister);
      std::string place = teller_.code(number);
      if (term.named != number) place += " (" + teller_.code(term.named) + ")";
      teller_.say("instruction.holds", {{"place", place}, {"value", wordsFor(*term.value)}});
    }
  }

  void tellResultsFrom(std::uint32_t first) {
    // Only so many registers are known.
    if (execution_.after.size() >= mostSlotsRecorded) return;
    std::vector<std::string> values;
    for (std::size_t index = first; index < execution_.after.size(); ++index) {
      const std::optional<Value> value = execution_.after[index];
      if (!value) return;
      values.push_back(teller_.code(wordsFor(*value)));
    }
    teller_.say(values.empty() ? "instruction.vararg.none" : "instruction.vararg.all",
                {{"register", first}, {"values", teller_.shortList(values)}});
  }

  Teller& teller_;
  const InstructionSet& set_;
  Instruction instruction_;
  const Execution& execution_;
  std::uint32_t pc_;
  std::uint32_t next_;
  Formula formula_;
  OpcodeFamily family_;
};

// An MMBIN only finishes the arithmetic before it.
std::uint32_t pcOfMeaning(const Teller& teller, const PrototypeImage& function, std::uint32_t pc) {
  const Opcode code = teller.release().instructions.opcodeIn(function.code[pc - 1]);
  return familyOf(code) == OpcodeFamily::Metamethod && pc > 1 ? pc - 1 : pc;
}

}  // namespace

void tellAfterCall(Teller& teller, const PrototypeImage& function, std::uint32_t pc,
                   const Execution& execution) {
  InstructionTeller{teller, function, pcOfMeaning(teller, function, pc), execution}.tellAfterCall();
}

std::string mentionOfInstruction(const Teller& teller, const PrototypeImage& function,
                                 std::uint32_t pc) {
  const Formula formula = formulaOf(teller.trace(), function, pc, teller.text());
  return teller("instruction.mention",
                {{"mnemonic", std::string{nameOf(formula.opcode)}},
                 {"formula", formula.operation.empty() ? formula.line() : formula.operation}});
}

void tellInstruction(Teller& teller, const PrototypeImage& function, std::uint32_t pc,
                     const Execution& execution) {
  InstructionTeller{teller, function, pc, execution}.tell();
}

void tellUnlistedInstruction(Teller& teller, const Instruction& instruction,
                             std::optional<Value> inA) {
  teller.state(instruction.text());
  teller.know({{"mnemonic", std::string{nameOf(instruction.opcode)}}});
  teller.title("instruction.other.title");
  teller.say("instruction.unlisted");
  if (!inA) return;
  const std::string place = fmt::format("R{}", instruction[OperandName::A].value_or(0));
  if (familyOf(instruction.opcode) <= OpcodeFamily::Closure)
    teller.say("instruction.holds", {{"place", teller.code(place)}, {"value", teller.of(*inA)}});
}

}  // namespace moonscope
