#include "core/trace/json/earlier_stack.h"

#include <algorithm>

namespace moonscope::json {
namespace {

struct EarlierCell {
  Value name;
  Value value;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("value", self.value);
  }
};

struct EarlierFrame {
  Value function;
  Value name;
  std::uint32_t line = 0;
  std::uint32_t base = 0;
  std::uint32_t size = 0;          // a caller's cells end where its callee's function is
  std::vector<EarlierCell> cells;  // the first 24

  static void fields(auto& self, auto&& field) {
    field("function", self.function);
    field("name", self.name);
    field("line", self.line);
    field("base", self.base);
    field("size", self.size);
    field("cells", self.cells);
  }
};

struct EarlierThread {
  Value thread;
  ThreadStatus status = ThreadStatus::Running;
  std::uint32_t depth = 0;
  std::vector<EarlierFrame> frames;  // the innermost 6, outermost first

  static void fields(auto& self, auto&& field) {
    field("thread", self.thread);
    field("status", self.status);
    field("depth", self.depth);
    field("frames", self.frames);
  }
};

struct EarlierCall {
  std::uint32_t parameters = 0;
  bool tail = false;

  static void fields(auto& self, auto&& field) {
    field("parameters", self.parameters);
    field("tail", self.tail);
  }
};

// Registers are taken in order, so those below one that an instruction has just used hold values
// too. Of the rest an old trace cannot say, and they are left out.
std::int64_t registersInUse(StackChange change, const Instruction& instruction) {
  using enum OperandName;
  const std::int64_t first = instruction[A].value_or(0);
  const OpcodeFamily family = familyOf(instruction.opcode);
  if (change == StackChange::Returning)
    return first + (instruction.opcode == opcode("RETURN1") ? 1 : instruction[B].value_or(1) - 1);
  if (change == StackChange::Returned && instruction.opcode == opcode("CALL"))
    return first + std::max<std::int64_t>(instruction[C].value_or(0) - 1, 0);
  if (change != StackChange::Executed) return 0;
  if (family == OpcodeFamily::Self) return first + 2;
  const bool usesA = family <= OpcodeFamily::Closure || family == OpcodeFamily::Set ||
                     family == OpcodeFamily::SetList;
  return usesA ? first + 1 : 0;
}

// `inUse` is about the innermost frame.
StackEdit editOf(const EarlierThread& thread, std::int64_t inUse, const StringPool& strings) {
  StackEdit edit{thread.depth};
  if (thread.depth < thread.frames.size()) throw BadValue{"it has more frames than its depth"};
  for (std::size_t index = 0; index < thread.frames.size(); ++index) {
    const EarlierFrame& old = thread.frames[index];
    const EarlierFrame* caller = index > 0 ? &thread.frames[index - 1] : nullptr;
    FrameImage& frame = edit.frames.emplace_back();
    frame.depth = convert<std::uint32_t>(thread.depth - thread.frames.size() + index + 1);
    frame.function = old.function;
    frame.name = old.name;
    frame.origin =
        std::min(caller != nullptr ? caller->base + caller->size : old.base, old.base - 1);
    frame.base = old.base;
    std::int64_t used = std::ssize(old.cells);
    if (frame.isLua()) {
      UnlistedFrame& unlisted = frame.unlisted.emplace(UnlistedFrame{old.line, {}});
      for (const EarlierCell& cell : old.cells) {
        if (!cell.name.isNil()) unlisted.locals.push_back(cell.name);
      }
      if (index + 1 < thread.frames.size()) {
        // A metamethod is called above all of its caller's registers.
        const Value callee = thread.frames[index + 1].name;
        const bool called =
            callee.is(Kind::String) && !strings[callee.asString()].starts_with("__");
        used = called ? used : std::ssize(unlisted.locals);
      } else {
        used = std::min(used, std::max<std::int64_t>(inUse, std::ssize(unlisted.locals)));
      }
    }
    edit.slots.push_back({frame.origin, old.function});
    edit.top = old.base;
    for (std::int64_t cell = 0; cell < used; ++cell)
      edit.slots.push_back({edit.top++, old.cells[cell].value});
  }
  if (edit.frames.empty()) return edit;
  edit.floor =
      std::max(edit.frames.front().origin, edit.top - std::min(edit.top, mostSlotsRecorded));
  std::erase_if(edit.slots, [&](const SlotImage& each) { return each.slot < edit.floor; });
  return edit;
}

}  // namespace

std::optional<event::Stack> stackOfEarlierFormat(const Node& event, Fields& fields,
                                                 const StringPool& strings) {
  for (const Node* member = event.begin(); member != event.after(); member = member->after()) {
    if (member->name == "top") return std::nullopt;
  }
  event::Stack stack;
  Instruction instruction;
  std::vector<EarlierThread> threads;
  std::optional<EarlierCall> call;
  std::optional<Instruction> next;
  std::optional<std::vector<Value>> failed;
  fields("change", stack.change);
  fields("instruction", instruction);
  fields("pc", stack.pc);
  fields("threads", threads);
  fields("call", call);
  fields("next", next);
  fields("failed", failed);

  if (instruction) stack.instruction = instruction;
  stack.threads = ThreadList{true, failed.has_value(), {}};
  for (const EarlierThread& thread : threads) {
    ThreadEdit& listed =
        stack.threads->threads.emplace_back(ThreadEdit{thread.thread, thread.status});
    if (thread.status != ThreadStatus::Running) {
      listed.edit = editOf(thread, 0, strings);
      continue;
    }
    if (thread.frames.empty()) throw BadValue{"its running thread has no frame"};
    stack.edit = editOf(thread, registersInUse(stack.change, instruction), strings);
    stack.edit.frames.back().tail = call && call->tail;
  }
  return stack;
}

}  // namespace moonscope::json
