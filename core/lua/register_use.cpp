#include "core/lua/register_use.h"

namespace moonscope {
namespace {

constexpr std::size_t toTop = RegisterSet{}.size();

RegisterSet registers(std::size_t first, std::size_t count = 1) {
  return (count >= toTop ? ~RegisterSet{} : ~(~RegisterSet{} << count)) << first;
}

// Calls, returns and varargs give one more than their count, or 0 for all up to the top.
std::size_t countIn(std::size_t operand) { return operand == 0 ? toTop : operand - 1; }

bool loadsAndSkips(const Instruction& instruction) {
  return instruction.opcode == opcode("LFALSESKIP") ||
         (instruction.opcode == opcode("LOADBOOL") && instruction[OperandName::C] != 0);
}

struct Way {
  std::optional<std::size_t> to;
  RegisterSet writes;
};

struct Flow {
  RegisterSet reads, carries;
  Way onward, aside;
  RegisterSet marks, closes;  // variables that are to be closed
};

class FlowReader {
 public:
  FlowReader(const InstructionSet& set, std::span<const std::uint32_t> code, std::size_t pc)
      : set_(set), code_(code), pc_(pc), instruction_(set.decode(code[pc])) {
    flow_.onward.to = wordAfter(0);
  }

  Flow read() {
    switch (familyOf(instruction_.opcode)) {
      case OpcodeFamily::Move:
      case OpcodeFamily::GetUpvalue:
        return copying();
      case OpcodeFamily::Constant:
      case OpcodeFamily::GetGlobal:
      case OpcodeFamily::NewTable:
      case OpcodeFamily::Closure:
        return touching({}, registers(a_));
      case OpcodeFamily::Immediate:
        return loading();
      case OpcodeFamily::GetThroughUpvalue:
        return touching(keyIn(c_), registers(a_));
      case OpcodeFamily::Get:
        return touching(registers(b_) | (is(opcode("GETTABLE")) ? registers(c_) : RegisterSet{}),
                        registers(a_));
      case OpcodeFamily::Self:
        return touching(registers(b_) | (has(OperandName::K) ? valueInC() : keyIn(c_)),
                        registers(a_, 2));
      case OpcodeFamily::Unary:
        return touching(registers(b_), registers(a_));
      case OpcodeFamily::Binary:
        return computing();
      case OpcodeFamily::Concat:
        return touching(has(OperandName::C) ? registers(b_, c_ + 1 - b_) : registers(a_, b_),
                        registers(a_));
      case OpcodeFamily::SetUpvalue:
      case OpcodeFamily::SetGlobal:
        return touching(registers(a_));
      case OpcodeFamily::SetThroughUpvalue:
        return touching(keyIn(b_) | valueInC());
      case OpcodeFamily::Set:
        return touching(registers(a_) | valueInC() |
                        (is(opcode("SETTABLE")) ? registers(b_) : RegisterSet{}));
      case OpcodeFamily::SetList:
        return listing();
      case OpcodeFamily::Jump:
        return jumping();
      case OpcodeFamily::Test:
        return testing();
      case OpcodeFamily::LoopStart:
        return is(opcode("FORPREP")) ? startingCount() : startingIteration();
      case OpcodeFamily::Loop:
        return is(opcode("FORLOOP")) ? counting() : iterating();
      case OpcodeFamily::Close:
        flow_.closes = registers(a_, toTop);
        return flow_;
      case OpcodeFamily::Vararg:
        return touching(k_ ? registers(b_) : RegisterSet{},
                        registers(a_, countIn(has(OperandName::C) ? c_ : b_)));
      case OpcodeFamily::Metamethod:
        // The result goes where the arithmetic before it would have put it.
        return touching(registers(a_) | (is(opcode("MMBIN")) ? registers(b_) : RegisterSet{}),
                        pc_ > 0 ? registers(set_.encoding.a.in(code_[pc_ - 1])) : RegisterSet{});
      case OpcodeFamily::Other:
        break;
    }
    return other();
  }

 private:
  bool is(Opcode code) const { return instruction_.opcode == code; }
  bool has(OperandName name) const { return instruction_[name].has_value(); }
  std::int64_t operand(OperandName name) const { return instruction_[name].value_or(0); }

  std::optional<std::size_t> wordAfter(std::int64_t skipped) const {
    const auto target = convert<std::size_t>(convert<std::int64_t>(pc_) + 1 + skipped);
    return target < code_.size() ? std::optional{target} : std::nullopt;
  }

  // Without the k bit, an operand above the last register names a constant, and so gives no bit.
  // With it, field names are always constants.
  RegisterSet keyIn(std::size_t field) const {
    return set_.encoding.k.count > 0 ? RegisterSet{} : registers(field);
  }
  RegisterSet valueInC() const { return k_ ? RegisterSet{} : registers(c_); }

  Flow touching(const RegisterSet& reads, const RegisterSet& writes = {}) {
    flow_.reads = reads;
    flow_.onward.writes = writes;
    return flow_;
  }
  Flow leaving(const RegisterSet& reads, Way aside = {}) {
    flow_.onward.to.reset();
    flow_.aside = aside;
    return touching(reads);
  }

  // Captures are written like copies to register 0, which they leave alone. Only the child knows
  // how many there are, so a real copy among them counts as one too.
  bool mayBeCapture() const {
    if (!set_.habits.listsCapturesInCode) return false;
    for (std::size_t at = pc_; at > 0 && set_.encoding.a.in(code_[at]) == 0; --at) {
      const Opcode before = set_.opcodeIn(code_[at - 1]);
      if (before == opcode("CLOSURE")) return true;
      if (before != opcode("MOVE") && before != opcode("GETUPVAL")) break;
    }
    return false;
  }

  Flow copying() {
    return touching(is(opcode("MOVE")) ? registers(b_) : RegisterSet{},
                    mayBeCapture() ? RegisterSet{} : registers(a_));
  }

  Flow loading() {
    if (is(opcode("LOADNIL")))
      return touching({}, registers(a_, set_.habits.namesLastNil ? b_ + 1 - a_ : b_ + 1));
    if (loadsAndSkips(instruction_)) return leaving({}, {wordAfter(1), registers(a_)});
    return touching({}, registers(a_));
  }

  Flow computing() {
    if (!set_.has(opcode("MMBIN"))) return touching(registers(b_) | registers(c_), registers(a_));
    // With numbers it skips the MMBIN after it. Otherwise it does nothing.
    flow_.aside = {wordAfter(1), registers(a_)};
    const bool twoRegisters = instruction_.opcode < opcode("ADDI");
    return touching(registers(b_) | (twoRegisters ? registers(c_) : RegisterSet{}));
  }

  Flow listing() {
    const std::size_t items = has(OperandName::VB) ? operand(OperandName::VB) : b_;
    const RegisterSet reads = registers(a_, items == 0 ? toTop : items + 1);
    const bool dataFollows = has(OperandName::K) ? k_ : c_ == 0;
    return dataFollows ? leaving(reads, {wordAfter(1), {}}) : touching(reads);
  }

  Flow jumping() {
    const std::int64_t distance = operand(OperandName::SBx) + operand(OperandName::SJ);
    // Over the pair that loads false or true, it carries the value that takes their place.
    if (distance == 2 && wordAfter(2) && loadsAndSkips(set_.decode(code_[pc_ + 1])))
      flow_.carries = registers(set_.encoding.a.in(code_[pc_ + 1]));
    return leaving({}, {wordAfter(distance), {}});
  }

  Flow testing() {
    flow_.aside.to = wordAfter(1);
    if (is(opcode("TESTSET"))) return touching(registers(b_), registers(a_));
    if (instruction_.opcode > opcode("LE")) return touching(registers(a_));
    return touching(registers(b_) | registers(has(OperandName::K) ? a_ : c_));
  }

  // A signed distance leads to the loop's end, where FORLOOP decides on the first round too.
  Flow startingCount() {
    if (has(OperandName::SBx))
      return leaving(registers(a_, 3), {wordAfter(operand(OperandName::SBx)), registers(a_, 3)});
    flow_.aside.to = wordAfter(operand(OperandName::Bx) + 1);
    return touching(registers(a_, 3), registers(a_, set_.habits.countsInLoopVariable ? 3 : 4));
  }

  Flow counting() {
    const RegisterSet hidden = registers(a_, has(OperandName::SBx) ? 1 : 2);
    flow_.aside = {loopStart(), set_.habits.countsInLoopVariable ? registers(a_) | registers(a_ + 2)
                                                                 : hidden | registers(a_ + 3)};
    return touching(registers(a_, 3));
  }

  Flow startingIteration() {
    const bool swaps = set_.habits.countsInLoopVariable;
    flow_.marks = registers(a_ + (swaps ? 2 : 3));
    return leaving(registers(a_, 4), {wordAfter(operand(OperandName::Bx)),
                                      swaps ? registers(a_ + 2, 2) : RegisterSet{}});
  }

  std::size_t firstLoopVariable() const {
    return a_ + (set_.has(opcode("TFORPREP")) && !set_.habits.countsInLoopVariable ? 4 : 3);
  }

  Flow callingIterator() {
    const RegisterSet control = registers(a_ + (set_.habits.countsInLoopVariable ? 3 : 2));
    return touching(registers(a_, 2) | control, registers(firstLoopVariable(), c_));
  }

  Flow iterating() {
    if (has(OperandName::C)) {
      flow_.aside = {wordAfter(1), registers(a_ + 3, c_)};
      return touching(registers(a_, 3), registers(a_ + 2, c_ + 1));
    }
    if (has(OperandName::SBx)) {
      flow_.aside = {loopStart(), registers(a_)};
      return touching(registers(a_ + 1));
    }
    flow_.aside = {loopStart(),
                   set_.habits.countsInLoopVariable ? RegisterSet{} : registers(a_ + 2)};
    return touching(registers(firstLoopVariable()));
  }

  std::optional<std::size_t> loopStart() const {
    return wordAfter(operand(OperandName::SBx) - operand(OperandName::Bx));
  }

  Flow other() {
    if (is(opcode("CALL")) || is(opcode("TAILCALL"))) {
      return touching(registers(a_, countIn(b_) + 1),
                      registers(a_, is(opcode("CALL")) ? countIn(c_) : toTop));
    }
    if (is(opcode("TFORCALL"))) return callingIterator();
    if (is(opcode("RETURN"))) return leaving(registers(a_, countIn(b_)));
    if (is(opcode("RETURN0"))) return leaving({});
    if (is(opcode("RETURN1"))) return leaving(registers(a_));
    if (is(opcode("GETVARG"))) return touching(registers(c_), registers(a_));
    if (is(opcode("TBC"))) flow_.marks = registers(a_);
    return is(opcode("TBC")) || is(opcode("ERRNNIL")) ? touching(registers(a_)) : flow_;
  }

  const InstructionSet& set_;
  std::span<const std::uint32_t> code_;
  std::size_t pc_;
  Instruction instruction_;
  std::size_t a_ = operand(OperandName::A);
  std::size_t b_ = operand(OperandName::B);
  std::size_t c_ = operand(OperandName::C);
  bool k_ = operand(OperandName::K) != 0;
  Flow flow_;
};

// Whether the set has grown.
bool include(RegisterSet& set, const RegisterSet& more) {
  const RegisterSet before = set;
  set |= more;
  return set != before;
}

// The compiler hands out registers as a stack, so all below one in use are in use too. That keeps
// the first values of `local a, b = {}, f()`, which have no name yet and may never be read.
RegisterSet inUseAt(const Flow& flow) {
  const RegisterSet written = flow.onward.writes | flow.aside.writes;
  RegisterSet used = flow.reads | flow.carries;
  for (std::size_t shift = 1; shift < toTop; shift *= 2) used |= used >> shift;
  RegisterSet fromLowestWritten = written;
  for (std::size_t shift = 1; shift < toTop; shift *= 2)
    fromLowestWritten |= fromLowestWritten << shift;
  return written.any() ? used | ~fromLowestWritten : used;
}

// A variable that is to be closed outlasts its name by the instruction that closes it.
std::vector<RegisterSet> awaitingClose(const std::vector<Flow>& flows) {
  std::vector<RegisterSet> waiting(flows.size());
  for (bool grown = true; grown;) {
    grown = false;
    for (std::size_t pc = 0; pc < flows.size(); ++pc) {
      const Flow& flow = flows[pc];
      for (const Way* way : {&flow.onward, &flow.aside}) {
        if (way->to) grown |= include(waiting[*way->to], (waiting[pc] & ~flow.closes) | flow.marks);
      }
    }
  }
  return waiting;
}

}  // namespace

RegisterUse registerUse(const InstructionSet& set, std::span<const std::uint32_t> code,
                        std::size_t pc) {
  const Flow flow = FlowReader{set, code, pc}.read();
  return {flow.reads, flow.onward.writes | flow.aside.writes};
}

std::optional<std::size_t> jumpTarget(const InstructionSet& set,
                                      std::span<const std::uint32_t> code, std::size_t pc) {
  return FlowReader{set, code, pc}.read().aside.to;
}

std::vector<RegisterSet> liveRegisters(const InstructionSet& set,
                                       std::span<const std::uint32_t> code) {
  std::vector<Flow> flows;
  flows.reserve(code.size());
  for (std::size_t pc = 0; pc < code.size(); ++pc)
    flows.push_back(FlowReader{set, code, pc}.read());
  std::vector<RegisterSet> live;
  live.reserve(code.size());
  for (const Flow& flow : flows) live.push_back(inUseAt(flow));
  for (bool grown = true; grown;) {
    grown = false;
    for (std::size_t pc = code.size(); pc-- > 0;) {
      RegisterSet needed;
      for (const Way* way : {&flows[pc].onward, &flows[pc].aside}) {
        if (way->to) needed |= live[*way->to] & ~way->writes;
      }
      grown |= include(live[pc], needed);
    }
  }
  const std::vector<RegisterSet> waiting = awaitingClose(flows);
  for (std::size_t pc = 0; pc < code.size(); ++pc) live[pc] |= waiting[pc];
  return live;
}

}  // namespace moonscope
