#include "core/record/worker/objects/code_shape.h"

#include "core/record/worker/session.h"

namespace moonscope::worker::objects {
namespace {

Value nameOfLocal(const RawLocal& local) {
  if (local.name == 0 || bytesOf(local.name).starts_with('(')) return {};
  return Value::string(session.identities.intern(bytesOf(local.name)));
}

bool leavesFrame(Opcode code) {
  return code == opcode("CALL") || code == opcode("TAILCALL") || code == opcode("TFORCALL") ||
         returnsFromFrame(code);
}

ShapePoint pointAt(std::span<const std::uint32_t> code, std::uint32_t pc) {
  const Encoding& encoding = linked.instructions.encoding;
  ShapePoint point{.opcode = linked.instructions.opcodeIn(code[pc]),
                   .a = encoding.a.in(code[pc]),
                   .b = encoding.b.in(code[pc])};
  const OpcodeFamily family = familyOf(point.opcode);
  point.looksBefore = leavesFrame(point.opcode) || family == OpcodeFamily::Closure ||
                      jumpTarget(linked.instructions, code, pc).value_or(code.size()) <= pc;
  // In 5.2 and 5.3 a jump closes upvalues too.
  point.looksAfter =
      family == OpcodeFamily::SetUpvalue || family == OpcodeFamily::Close ||
      (family == OpcodeFamily::Jump && !linked.instructions.has(opcode("CLOSE")) && point.a != 0);
  const RegisterSet reads = registerUse(linked.instructions, code, pc).reads;
  point.usesTop = reads[reads.size() - 1];
  return point;
}

bool storesRegister(std::span<const std::uint32_t> words, std::uint32_t index) {
  const Effect effect = effectOf(words);
  const bool isValue = effect.value.from == Operand::From::Register && effect.value.index == index;
  const Opcode code = linked.instructions.opcodeIn(words[0]);
  return (effect.action == Action::Set && isValue) ||
         (code == opcode("MOVE") && linked.instructions.encoding.b.in(words[0]) == index &&
          linked.instructions.encoding.a.in(words[0]) < index);
}

}  // namespace

CodeShape::CodeShape(Address prototype)
    : prototype_(prototype),
      source_(tagOf(prototype).id),
      code_(addressOf(prototype_.code().data())),
      scopes_(prototype_.code().size()),
      scopeEnds_(prototype_.code().size() + 1) {
  const std::span<const std::uint32_t> code = prototype_.code();
  const std::vector<std::uint32_t> lines = prototype_.lines();
  const std::vector<RegisterSet> live = liveRegisters(linked.instructions, code);
  for (std::uint32_t pc = 0; pc < code.size(); ++pc) {
    ShapePoint& point = points_.emplace_back(pointAt(code, pc));
    point.line = lines[pc];
    point.live = live[pc];
    point.liveCount = prototype_.registerCount();
    while (point.liveCount > 0 && !point.live[point.liveCount - 1]) --point.liveCount;
  }
  for (std::uint32_t pc = 0; pc < code.size(); ++pc) {
    if (points_[pc].opcode != opcode("CLOSURE")) continue;
    // In 5.1 a word for each upvalue follows.
    const std::uint32_t child = linked.instructions.encoding.bx.in(code[pc]);
    const bool hasWords = at::closureGlobals != at::none && child < prototype_.children().size();
    const std::uint32_t next =
        pc + 1 + (hasWords ? RawPrototype{prototype_.children()[child]}.upvalueCount() : 0);
    if (next < code.size())
      points_[next].namesClosure = storesRegister(code.subspan(next), points_[pc].a);
  }
  for (const RawLocal& local : prototype_.locals()) {
    names_.push_back(nameOfLocal(local));
    scopeEnds_.at(local.end) = true;
  }
}

SiteId CodeShape::siteOf(std::uint32_t pc) {
  ShapePoint& point = points_[pc];
  if (!point.site) point.site = session.program.site(source_, point.line, {});
  return point.site;
}

SiteId CodeShape::siteOfDefinition() {
  if (prototype_.firstLine() == 0) return siteOf(0);
  if (!definition_) definition_ = session.program.site(source_, prototype_.firstLine(), {});
  return definition_;
}

const ScopeNames& CodeShape::scopeAt(std::uint32_t pc) {
  std::optional<ScopeNames>& names = scopes_[pc];
  if (!names) {
    names.emplace();
    for (const RawLocal* local : prototype_.localsAt(pc)) names->push_back(nameOfLocal(*local));
  }
  return *names;
}

ScopeNames CodeShape::scopeOnArrival(std::uint32_t pc, std::uint32_t from) const {
  const OpcodeFamily family = familyOf(points_[from].opcode);
  const bool branched = (family >= OpcodeFamily::Jump && family <= OpcodeFamily::Loop) ||
                        points_[from].opcode == opcode("TFORCALL");
  const std::span<const RawLocal> locals = prototype_.locals();
  ScopeNames names;
  for (std::size_t at = 0; at < locals.size() && locals[at].first <= pc; ++at) {
    // One that begins here and lasts may have taken over a register.
    if (locals[at].first == pc && locals[at].end > pc) return {};
    if (locals[at].end >= pc && (!branched || locals[at].first <= from))
      names.push_back(names_[at]);
  }
  return names;
}

}  // namespace moonscope::worker::objects
