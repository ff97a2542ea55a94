#include "core/explain/bytecode/formula.h"

#include "core/explain/bytecode/loop_registers.h"
#include "core/explain/bytecode/term_writer.h"
#include "core/lua/register_use.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

struct OperatorSign {
  Opcode opcode;
  std::string_view sign;
};
// clang-format off
constexpr auto operatorSigns = std::to_array<OperatorSign>({
  {opcode("UNM"), "-"}, {opcode("NOT"), "not "}, {opcode("LEN"), "#"}, {opcode("BNOT"), "~"},
  {opcode("ADD"), " + "}, {opcode("ADDI"), " + "}, {opcode("ADDK"), " + "}, {opcode("SUB"), " - "},
  {opcode("SUBK"), " - "}, {opcode("MUL"), " * "}, {opcode("MULK"), " * "}, {opcode("DIV"), " / "},
  {opcode("DIVK"), " / "}, {opcode("IDIV"), " // "}, {opcode("IDIVK"), " // "},
  {opcode("MOD"), " % "}, {opcode("MODK"), " % "}, {opcode("POW"), " ^ "}, {opcode("POWK"), " ^ "},
  {opcode("BAND"), " & "}, {opcode("BANDK"), " & "}, {opcode("BOR"), " | "},
  {opcode("BORK"), " | "}, {opcode("BXOR"), " ~ "}, {opcode("BXORK"), " ~ "},
  {opcode("SHL"), " << "}, {opcode("SHLI"), " << "}, {opcode("SHR"), " >> "},
  {opcode("SHRI"), " >> "}, {opcode("EQ"), " == "}, {opcode("EQK"), " == "},
  {opcode("EQI"), " == "}, {opcode("LT"), " < "}, {opcode("LTI"), " < "}, {opcode("LE"), " <= "},
  {opcode("LEI"), " <= "}, {opcode("GTI"), " > "}, {opcode("GEI"), " >= "}});
// clang-format on

// By the number that an MMBIN gives. The events before these are no arithmetic.
std::optional<Metamethod> arithmeticNumbered(std::int64_t event) {
  using enum Metamethod;
  constexpr std::int64_t first = 6;
  constexpr std::array all{Add,         Subtract, Multiply, Modulo, Power,     Divide,
                           FloorDivide, BitAnd,   BitOr,    BitXor, ShiftLeft, ShiftRight};
  if (event < first || event - first >= std::ssize(all)) return std::nullopt;
  return all.at(convert<std::size_t>(event - first));
}

const PrototypeImage* childOf(const Trace& trace, const PrototypeImage& function,
                              std::size_t index) {
  return index < function.children.size() ? trace.prototype(function.children[index]) : nullptr;
}

class FormulaWriter : TermWriter {
 public:
  FormulaWriter(const Trace& run, const PrototypeImage& prototype, std::uint32_t number,
                const Text& text, const Execution& known)
      : TermWriter(run, prototype, number, known), text_(text) {
    formula_.opcode = instruction.opcode;
  }

  Formula write() {
    if (isListData()) return {Opcode::None, {extraBits("", function.code[pc - 1])}};
    if (isCapture()) {
      put(text_["bytecode.capture"] + " ",
          is(opcode("MOVE")) ? source(B) : upvalue(B, TermRole::Source));
    } else {
      dispatch();
    }
    return std::move(formula_);
  }

 private:
  static constexpr OperandName A = OperandName::A;
  static constexpr OperandName B = OperandName::B;
  static constexpr OperandName C = OperandName::C;
  static constexpr OperandName K = OperandName::K;
  static constexpr OperandName Bx = OperandName::Bx;
  static constexpr OperandName SBx = OperandName::SBx;

  void dispatch() {
    switch (familyOf(instruction.opcode)) {
      case OpcodeFamily::Move:
        return put(result(A), " = ", source(B));
      case OpcodeFamily::Constant:
        return put(result(A), " = ", has(Bx) ? constant(Bx) : constantAt(nextAx(), "K[Ax]"));
      case OpcodeFamily::Immediate:
        return loading();
      case OpcodeFamily::GetUpvalue:
        return put(result(A), " = ", upvalue(B, TermRole::Source));
      case OpcodeFamily::SetUpvalue:
        return put(upvalue(B, TermRole::Result), " = ", source(A));
      case OpcodeFamily::GetGlobal:
        return put(result(A), " = global ", globalName());
      case OpcodeFamily::SetGlobal:
        return put("global ", globalName(), " = ", source(A));
      case OpcodeFamily::GetThroughUpvalue:
        return put(result(A), " = ", upvalue(B, TermRole::Source), subscript(key(C)));
      case OpcodeFamily::SetThroughUpvalue:
        return put(upvalue(A, TermRole::Source), subscript(key(B)), " = ", registerOrConstant(C));
      case OpcodeFamily::Get:
        return put(result(A), " = ", source(B), subscript(key(C)));
      case OpcodeFamily::Set:
        return put(source(A), subscript(key(B)), " = ", registerOrConstant(C));
      case OpcodeFamily::Self:
        return put(results(A, 2), " = ", source(B),
                   subscript(has(K) ? registerOrConstant(C) : key(C)), ", ", source(B));
      case OpcodeFamily::NewTable:
        return put(result(A), " = {}");
      case OpcodeFamily::SetList:
        return listing();
      case OpcodeFamily::Unary:
        return put(result(A), " = ", sign(), source(B));
      case OpcodeFamily::Binary:
        return computing();
      case OpcodeFamily::Metamethod:
        return tryingMetamethod();
      case OpcodeFamily::Concat:
        return put(result(A), " = ",
                   has(C) ? sources(B, std::max<std::int64_t>(of(C) - of(B) + 1, 0), " .. ")
                          : sources(A, of(B), " .. "));
      case OpcodeFamily::Closure:
        return closing();
      case OpcodeFamily::Jump:
        if (of(A) != 0) put(text_["bytecode.close"] + " ", upwardsOf({A, -1}), "; ");
        return goTo();
      case OpcodeFamily::Test:
        return testing();
      case OpcodeFamily::LoopStart:
        return startingLoop();
      case OpcodeFamily::Loop:
        return is(opcode("FORLOOP")) ? counting() : iterating();
      case OpcodeFamily::Close:
        return put(text_["bytecode.close"] + " ", upwardsOf(A));
      case OpcodeFamily::Vararg:
        assignTo(of(has(C) ? C : B) - 1);
        return put("...");
      case OpcodeFamily::Other:
        return other();
    }
  }

  void add(FormulaTerm term) { formula_.terms.push_back(std::move(term)); }
  void add(const std::string& text) {
    if (formula_.terms.empty() || formula_.terms.back().role != TermRole::Words ||
        formula_.terms.back().operand)
      return add(words(text));
    formula_.terms.back() = words(formula_.terms.back().named + text);
  }
  void add(const Terms& terms) {
    for (const FormulaTerm& term : terms) add(term);
  }
  void put(const auto&... parts) { (add(parts), ...); }

  std::int64_t of(OperandName name) const { return (*this)[name]; }

  std::string sign() const {
    for (const OperatorSign& each : operatorSigns) {
      if (is(each.opcode)) return std::string{each.sign};
    }
    return {};
  }

  std::uint32_t nextWord() const { return pc < function.code.size() ? function.code[pc] : 0; }
  std::int64_t nextAx() const { return set.encoding.ax.in(nextWord()); }

  FormulaTerm extraBits(const std::string& general, std::int64_t bits) const {
    const auto said = [&](const auto& number) {
      return text_("bytecode.extra", fmt::arg("number", number));
    };
    return fixed(TermRole::Source, general.empty() ? said(bits) : said(general), said(bits),
                 OperandName::Ax);
  }

  // Without EXTRAARG, the number of a late batch is a whole word.
  bool isListData() const {
    if (pc < 2 || set.has(opcode("EXTRAARG"))) return false;
    const std::uint32_t before = function.code[pc - 2];
    return set.opcodeIn(before) == opcode("SETLIST") && set.encoding.c.in(before) == 0;
  }

  bool isCapture() const {
    if (!set.habits.listsCapturesInCode) return false;
    for (std::size_t at = pc; at-- > 0;) {
      const std::uint32_t word = function.code[at];
      const Opcode code = set.opcodeIn(word);
      if (code == opcode("CLOSURE")) {
        const PrototypeImage* child = childOf(trace, function, set.encoding.bx.in(word));
        return at + 1 < pc && child != nullptr && pc - 1 - at <= child->upvalues.size();
      }
      if (code != opcode("MOVE") && code != opcode("GETUPVAL")) break;
    }
    return false;
  }

  FormulaTerm key(OperandName name) const {
    if (is(opcode("GETI")) || is(opcode("SETI"))) return integer(name);
    const bool isEither =
        set.encoding.k.count == 0 || is(opcode("GETTABLE")) || is(opcode("SETTABLE"));
    return isEither ? registerOrConstant(name) : constant(name);
  }

  FormulaTerm globalName() const {
    FormulaTerm name = constant(Bx);
    const std::string bare = name.value ? visibleName(trace, *name.value) : "";
    if (!bare.empty()) name.named = name.valued = bare;
    return name;
  }

  static FormulaTerm nameOnly(FormulaTerm term) {
    term.valued = term.named;
    term.value.reset();
    return term;
  }

  Terms upwardsOf(RegisterAt first) const { return {nameOnly(source(first)), words("…")}; }

  // With no count, there is nothing to assign to.
  void assignTo(std::int64_t count) {
    if (count != 0) put(results(A, count), " = ");
  }

  void goTo() {
    const std::optional<std::size_t> index = jumpTarget(set, function.code, pc - 1);
    if (index) formula_.target = convert<std::uint32_t>(*index + 1);
    std::optional<OperandName> distance;
    for (const OperandName name : {SBx, OperandName::SJ, Bx}) {
      if (has(name)) distance = name;
    }
    std::string general = "pc+2";
    if (distance) {
      const bool back = has(Bx) && familyOf(instruction.opcode) == OpcodeFamily::Loop;
      const bool beyond = has(Bx) && is(opcode("FORPREP"));
      general = fmt::format("pc+{}{}{}", beyond ? 2 : 1, back ? '-' : '+', nameOf(*distance));
    }
    put("goto ", fixed(TermRole::Target, general,
                       formula_.target ? std::to_string(*formula_.target) : "?", distance));
  }

  void loading() {
    if (is(opcode("LOADNIL"))) {
      const std::int64_t last = of(B) - (set.habits.namesLastNil ? of(A) : 0);
      return put(results(A, std::max<std::int64_t>(last, 0) + 1), " = nil");
    }
    put(result(A), " = ");
    if (is(opcode("LOADI"))) return put(integer(SBx));
    if (is(opcode("LOADF"))) return put(immediate(SBx, Value::real(convert<double>(of(SBx)))));
    if (has(B)) {
      put(immediate(B, Value::boolean(of(B) != 0)));
    } else {
      put(is(opcode("LOADTRUE")) ? "true" : "false");
    }
    if (!is(opcode("LFALSESKIP")) && of(C) == 0) return;
    put("; ");
    goTo();
  }

  void computing() {
    put(result(A), " = ");
    if (is(opcode("SHLI"))) return put(integer(OperandName::SC), sign(), source(B));
    put(registerOrConstant(B), sign());
    if (has(OperandName::SC)) return put(integer(OperandName::SC));
    put(nameOf(instruction.opcode).ends_with('K') ? constant(C) : registerOrConstant(C));
  }

  void tryingMetamethod() {
    const std::optional<Metamethod> event = arithmeticNumbered(of(C));
    put(text_["bytecode.else_try"] + " ",
        fixed(TermRole::Source, "M[C]", std::string{event ? nameOf(*event) : "?"}, C));
    if (!event) return;
    std::string left = source(A).named;
    std::string right = is(opcode("MMBIN"))    ? source(B).named
                        : is(opcode("MMBINK")) ? constant(B).named
                                               : integer(OperandName::SB).named;
    if (of(K) != 0) std::swap(left, right);
    formula_.operation = fmt::format("{} {} {}", left, symbolOf(*event), right);
  }

  void listing() {
    constexpr std::int64_t itemsPerBatch = 50;
    const OperandName start = has(C) ? C : OperandName::VC;
    const std::int64_t count = of(has(B) ? B : OperandName::VB);
    std::int64_t before = of(start);
    if (!has(K)) {
      const std::int64_t late = set.has(opcode("EXTRAARG")) ? nextAx() : nextWord();
      before = ((before != 0 ? before : late) - 1) * itemsPerBatch;
    } else if (of(K) != 0) {
      before += nextAx() << (has(C) ? set.encoding.c : set.encoding.vc).count;
    }
    const std::string last = count > 1 ? std::to_string(before + count) : "";
    const std::string general = has(K)
                                    ? fmt::format("{}{}+1…", of(K) != 0 ? "Ax:" : "", nameOf(start))
                                    : fmt::format("{}(C-1)+1…", itemsPerBatch);
    put(source(A), "[",
        fixed(TermRole::Source, general,
              fmt::format("{}{}{}", before + 1, count == 1 ? "" : "…", last), start),
        "] = ", sources({A, 1}, count == 0 ? open : count));
  }

  void closing() {
    const PrototypeImage* child = childOf(trace, function, of(Bx));
    put(result(A), " = ",
        fixed(TermRole::Source, text_("bytecode.closure", fmt::arg("prototype", "P[Bx]")),
              child != nullptr
                  ? text_("bytecode.closure_at", fmt::arg("line", child->firstLine))
                  : text_("bytecode.closure", fmt::arg("prototype", fmt::format("P{}", of(Bx)))),
              Bx));
  }

  // It skips the jump after it when the condition is not what the instruction asks for.
  void testing() {
    const bool isTruth = is(opcode("TEST")) || is(opcode("TESTSET"));
    const bool negated = of(has(K) ? K : isTruth ? C : A) != 0;
    if (isTruth) {
      put(negated ? "if not " : "if ", source(has(B) ? B : A), " ");
      formula_.condition = source(has(B) ? B : A).named;
    } else {
      const FormulaTerm left = has(K) ? source(A) : registerOrConstant(B);
      const FormulaTerm right = is(opcode("EQK"))      ? constant(B)
                                : has(OperandName::SB) ? integer(OperandName::SB)
                                                       : registerOrConstant(has(K) ? B : C);
      formula_.condition = left.named + sign() + right.named;
      if (!negated || sign() == " == ") {
        put("if ", left, negated ? " ~= " : sign(), right, " ");
      } else {
        put("if not (", left, sign(), right, ") ");
      }
    }
    goTo();
    if (is(opcode("TESTSET"))) put(" else ", result(A), " = ", source(B));
    // A jump to the very next instruction leaves no sign of whether it was taken.
    if (execution.next != 0 && pc < function.code.size() &&
        jumpTarget(set, function.code, pc) != pc + 1) {
      formula_.outcome = (execution.next == pc + 2) != negated;
    }
  }

  std::uint32_t bodyOfLoopAt(std::uint32_t end) const {
    if (end > function.code.size()) return 0;
    return convert<std::uint32_t>(jumpTarget(set, function.code, end - 1).value_or(0) + 1);
  }

  void startingLoop() {
    if (is(opcode("TFORPREP"))) {
      put("for … in ", sources(A, 3), "; ");
    } else {
      FormulaTerm counter =
          loopVariables({A, set.habits.countsInLoopVariable ? 2 : 3}, 1, pc + 1).front();
      // Where it jumps to the loop's end, the counter is first set there.
      if (has(SBx)) counter.role = TermRole::Words;
      put("for ", counter, " = ", sources(A, 3),
          has(SBx) ? "; " : "; " + text_["bytecode.if_empty"] + " ");
    }
    goTo();
  }

  void counting() {
    const bool inPlace = set.habits.countsInLoopVariable;
    const FormulaTerm counter = loopVariables({A, inPlace ? 2 : 3}, 1, bodyOfLoopAt(pc)).front();
    // From 5.4 only the values tell whether it adds and compares, or counts rounds.
    const std::optional<std::uint32_t> rounds =
        roundsRegisterOf(set, instruction, execution.before);
    if (rounds || (has(Bx) && execution.before.empty())) return countingRounds(counter, rounds);
    FormulaTerm former = source({A, inPlace ? 2 : 0});
    if (inPlace) former.named = counter.named;
    if (!former.value) former.valued = former.named;
    put(counter, " = ", former, " + ", source({A, inPlace ? 1 : 2}),
        "; " + text_["bytecode.if_in_range"] + " ");
    goTo();
  }

  void countingRounds(FormulaTerm counter, std::optional<std::uint32_t> rounds) {
    if (rounds) {
      put("if ", source({A, *rounds - of(A)}), " > 0");
    } else {
      put(text_["bytecode.if_more"]);
    }
    counter.valued = counter.named;
    put(" " + text_["bytecode.advance"] + " ", counter, "; ");
    goTo();
  }

  std::int64_t firstIterated() const {
    return set.has(opcode("TFORPREP")) && !set.habits.countsInLoopVariable ? 4 : 3;
  }

  // A loop's variable is out of scope at the loop's end, where it is read.
  FormulaTerm namedInBody(FormulaTerm term, std::int64_t offset, std::uint32_t body) const {
    term.named = loopVariables({A, offset}, 1, body).front().named;
    if (!term.value) term.valued = term.named;
    return term;
  }

  void callingIterator() {
    const std::uint32_t body = bodyOfLoopAt(pc + 1);
    put(loopVariables({A, firstIterated()}, of(C), body), " = ", source(A), "(", source({A, 1}),
        ", ",
        set.habits.countsInLoopVariable ? namedInBody(source({A, 3}), 3, body) : source({A, 2}),
        ")");
  }

  void iterating() {
    if (has(C)) {
      callingIterator();
      put("; if ", loopVariables({A, 3}, 1, bodyOfLoopAt(pc + 1)), " == nil ");
      return goTo();
    }
    const std::int64_t offset = has(SBx) ? 1 : firstIterated();
    const FormulaTerm first = namedInBody(source({A, offset}), offset, bodyOfLoopAt(pc));
    put("if ", first, " ~= nil ");
    if (!set.habits.countsInLoopVariable) put(result({A, has(SBx) ? 0 : 2}), " = ", first, "; ");
    goTo();
  }

  void calling() {
    if (is(opcode("CALL"))) assignTo(of(C) - 1);
    put(is(opcode("CALL")) ? "" : "return ", source(A), "(", sources({A, 1}, of(B) - 1), ")");
  }

  void returning(std::int64_t count) { put(count == 0 ? "return" : "return ", sources(A, count)); }

  void other() {
    if (is(opcode("CALL")) || is(opcode("TAILCALL"))) return calling();
    if (is(opcode("TFORCALL"))) return callingIterator();
    if (is(opcode("RETURN"))) return returning(of(B) - 1);
    if (is(opcode("RETURN0"))) return returning(0);
    if (is(opcode("RETURN1"))) return returning(1);
    if (is(opcode("TBC"))) return put(source(A), " <close>");
    if (is(opcode("GETVARG")))
      return put(result(A), " = ", nameOnly(source(B)), subscript(source(C)));
    if (is(opcode("ERRNNIL"))) return put("if ", source(A), " ~= nil error");
    if (is(opcode("VARARGPREP"))) return put(text_["bytecode.set_aside"]);
    if (is(opcode("EXTRAARG"))) put(extraBits("Ax", of(OperandName::Ax)));
  }

  const Text& text_;
  Formula formula_;
};

}  // namespace

std::string Execution::nameOf(Value value) const {
  const auto found = std::ranges::find(names, value, &ValueName::value);
  return found != names.end() ? found->name : "";
}

std::string Formula::line(std::string FormulaTerm::*form) const {
  std::string text;
  for (const FormulaTerm& term : terms) text += term.*form;
  return text;
}

Formula formulaOf(const Trace& trace, const PrototypeImage& function, std::uint32_t pc,
                  const Text& text, const Execution& execution) {
  if (pc - 1 >= function.code.size()) return {};
  return FormulaWriter{trace, function, pc, text, execution}.write();
}

std::vector<BitField> bitFieldsOf(const InstructionSet& set, std::uint32_t word,
                                  const Formula& formula) {
  using enum OperandName;
  const Encoding& encoding = set.encoding;
  const Instruction instruction = set.decode(word);
  std::vector<BitField> fields;
  // Operands that share their bits are given together, with the plain one first.
  const auto add = [&](BitRange bits, std::initializer_list<OperandName> names) {
    BitField field{nameOf(*names.begin()), bits, bits.in(word)};
    for (const OperandName name : names) {
      if (!instruction[name]) continue;
      field = {nameOf(name), bits, *instruction[name], TermRole::Words};
      const auto term =
          std::ranges::find(formula.terms, std::optional{name}, &FormulaTerm::operand);
      if (term != formula.terms.end()) field.role = term->role;
    }
    if (bits.count > 0) fields.push_back(field);
  };
  if (instruction[Ax] || instruction[SJ]) {
    add(encoding.ax, {Ax, SJ});
  } else if (instruction[Bx] || instruction[SBx]) {
    add(encoding.a, {A});
    add(encoding.bx, {Bx, SBx});
  } else {
    add(encoding.a, {A});
    add(encoding.k, {K});
    add(instruction[VB] ? encoding.vb : encoding.b, {B, SB, VB});
    add(instruction[VC] ? encoding.vc : encoding.c, {C, SC, VC});
  }
  fields.push_back({"op", encoding.opcode, encoding.opcode.in(word), TermRole::Words});
  std::ranges::sort(fields, std::greater{}, [](const BitField& each) { return each.bits.lowest; });
  return fields;
}

}  // namespace moonscope
