#include "core/explain/bytecode/narrate_instruction.h"

#include "core/lua/register_use.h"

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
        function_(function),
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
    if (family_ == OpcodeFamily::Test) {
      line.erase(line.rfind(" goto "));
      return line.substr(line.find(' ') + 1);
    }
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
      const bool inTable = set_.decode(function_.code[pc_ - 1])[OperandName::K] == 1;
      teller_.say(inTable ? "instruction.vararg.table" : "instruction.vararg.below");
    }
    if (next_ == 0) return family_ != OpcodeFamily::Test;
    if (family_ == OpcodeFamily::Test) return tellBranch();
    if (family_ != OpcodeFamily::Loop) return true;
    teller_.say(next_ <= pc_ ? "instruction.loop.again" : "instruction.loop.ended");
    return next_ <= pc_;
  }

  bool tellBranch() {
    // A jump to the very next instruction leaves no sign of whether it was taken.
    if (pc_ >= function_.code.size() || jumpTarget(set_, function_.code, pc_) == pc_ + 1)
      return false;
    const bool skipped = next_ == pc_ + 2;
    teller_.say(skipped ? "instruction.test.skips" : "instruction.test.jumps");
    return !skipped;
  }

  void tellResults() {
    for (const FormulaTerm& term : formula_.terms) {
      if (term.role != TermRole::Result || !term.value || !term.inRegister) continue;
      const std::string number = fmt::format("R{}", *term.inRegister);
      std::string place = teller_.code(number);
      if (term.named != number && !term.general.ends_with("top"))
        place += " (" + teller_.code(term.named) + ")";
      teller_.say("instruction.holds", {{"place", place}, {"value", teller_.of(*term.value)}});
    }
  }

  Teller& teller_;
  const InstructionSet& set_;
  const PrototypeImage& function_;
  std::uint32_t pc_;
  std::uint32_t next_;
  Formula formula_;
  OpcodeFamily family_;
};

}  // namespace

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
