#include "core/explain/narration/stack/stack_facts.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/explain/bytecode/register_names.h"
#include "core/model/standard_functions.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

void nameObjectsIn(Execution& execution, const Trace& trace, const StackState& state) {
  for (const auto* registers : {&execution.before, &execution.after}) {
    for (const std::optional<Value>& held : *registers) {
      const Value value = held.value_or(Value{});
      if (value.kind() >= Kind::Table &&
          std::ranges::count(execution.names, value, &ValueName::value) == 0) {
        execution.names.push_back({value, wordsOnStack(trace, state, value)});
      }
    }
  }
}

// That of the innermost protected call, if it has one.
std::optional<Value> errorHandlerOf(const ThreadStack& stack) {
  for (auto each = stack.frames.rbegin(); each != stack.frames.rend(); ++each) {
    if (each->depth == stack.depth) continue;
    if (standardNameOf(each->function) == "pcall") break;
    if (standardNameOf(each->function) != "xpcall") continue;
    // Up to 5.2 xpcall swaps its two arguments, and calls the function where it then lies.
    const bool swapped = stack.frameAt(each->depth + 1).origin == each->base + 1;
    return stack.at(each->base + (swapped ? 0 : 1));
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::optional<Value>> registersFrom(const ThreadStack& stack, std::uint32_t base) {
  std::vector<std::optional<Value>> registers;
  for (std::uint32_t slot = base; slot < stack.top() && registers.size() < mostSlotsRecorded;)
    registers.push_back(stack.at(slot++));
  return registers;
}

Value scriptFunction(const EventReader& events) {
  const std::optional<Step> first = events.nextShown({Topic::Stack}, Step{});
  if (!first) return {};
  const auto& frames = std::get<event::Stack>(events.at(*first).event).edit.frames;
  return frames.empty() ? Value{} : frames.front().function;
}

std::string nameOnStack(const Trace& trace, const StackState& state, Value object) {
  std::string asCalled;
  for (const ThreadStack& stack : state.threads) {
    for (const FrameImage& frame : stack.frames) {
      if (frame.function == object && asCalled.empty()) asCalled = visibleName(trace, frame.name);
      if (asCalled.find(' ') != std::string::npos) asCalled.clear();
      std::uint32_t slot = frame.base;
      for (const Value local : localsOf(trace, frame, frame.pc)) {
        if (stack.at(slot++) != object) continue;
        // The outermost variable has the best name, where a parameter is often just `f`.
        const std::string name = visibleName(trace, local);
        if (!name.empty()) return asCalled.empty() ? name : asCalled;
      }
    }
  }
  return asCalled;
}

std::string wordsOnStack(const Trace& trace, const StackState& state, Value value) {
  if (value.isFunction()) return standardNameOf(value) ? "" : nameOnStack(trace, state, value);
  if (!value.is(Kind::Table)) return {};
  const TableInfo& info = trace.table(value.asTable());
  if (trace.names[value.asTable()].by != NamedBy::Variable || info.scope < Scope::Local) return {};
  for (const ThreadStack& stack : state.threads) {
    for (const FrameImage& frame : stack.frames) {
      std::uint32_t slot = frame.base;
      for (const Value local : localsOf(trace, frame, frame.pc)) {
        if (stack.at(slot++) == value && local == Value::string(info.name)) return {};
      }
    }
  }
  return fmt::format("table#{}", value.asTable().value);
}

std::string nameOfFrame(const Trace& trace, const StackState& state, const FrameImage& frame) {
  if (standardNameOf(frame.function)) return literal(trace, frame.function);
  std::string name = visibleName(trace, frame.name);
  // A name with a space in it is only Lua's description.
  if (name.empty() || name.find(' ') != std::string::npos)
    name = nameOnStack(trace, state, frame.function);
  return name.empty() ? literal(trace, frame.function) : name;
}

InstructionInHand instructionInHand(const Trace& trace, const StackStep& step) {
  const StackChange change = step.event.change;
  const ThreadStack& now = step.after.running();
  const ThreadStack& earlier = step.before.thread(now.thread);
  const bool calls = change == StackChange::Called;
  const FrameImage& frame = !calls             ? now.frame()
                            : now.frame().tail ? earlier.frame()
                                               : now.caller();
  const std::uint32_t pc = calls ? frame.pc : step.event.pc;
  const PrototypeImage* function = trace.prototype(frame.prototype);
  if (function == nullptr || pc - 1 >= function->code.size()) return {};
  InstructionInHand found{function, frame.base, pc, {}};
  // By the time that a call returns, its callee has used the registers of its arguments.
  if (change != StackChange::Returned) found.execution.before = registersFrom(earlier, frame.base);
  if (change == StackChange::Executed || change == StackChange::Returned) {
    found.execution.after = registersFrom(now, frame.base);
    found.execution.next = step.event.next;
  }
  nameObjectsIn(found.execution, trace, step.after);
  return found;
}

bool callsErrorHandler(const Trace& trace, const StackStep& step) {
  const ThreadStack& now = step.after.running();
  const FrameImage& frame = now.frame();
  if (step.event.change != StackChange::Called || frame.tail ||
      errorHandlerOf(now) != frame.function)
    return false;
  // The script can call the same function itself, but then it was on the stack already.
  const ThreadStack& earlier = step.before.thread(now.thread);
  const Instruction call = instructionOf(trace, now.caller(), now.caller().pc);
  const bool iterates = call.opcode == opcode("TFORCALL") || call.opcode == opcode("TFORLOOP");
  const std::uint32_t slot =
      iterates ? now.caller().base + convert<std::uint32_t>(call[OperandName::A].value_or(0))
               : frame.origin;
  return earlier.at(slot) != frame.function;
}

std::uint32_t deepestDropped(const StackStep& step) {
  const std::uint32_t depth = step.before.thread(step.after.running().thread).depth;
  return depth - (step.previous == StackChange::Returning && depth > 0 ? 1 : 0);
}

bool switchesToClose(const StackStep& step) {
  const auto isInClose = [](const StackState& state) {
    return standardNameOf(state.running().frame().function) == "coroutine.close";
  };
  if (step.event.change == StackChange::Resumed) {
    const ThreadStack& earlier = step.before.thread(step.after.running().thread);
    return isInClose(step.before) || (earlier.depth > 0 && earlier.status == ThreadStatus::Dead);
  }
  const bool failed = step.event.threads && step.event.threads->failed;
  return step.event.change == StackChange::Finished && !failed && isInClose(step.after);
}

SlotRange indexedBefore(const StackStep& step) {
  const ThreadStack& now = step.after.running();
  const ThreadStack& earlier = step.before.thread(now.thread);
  // A metamethod that it has called lay just above.
  const std::uint32_t top =
      earlier.depth > now.depth ? earlier.frameAt(now.depth + 1).origin : earlier.top();
  return {now.frame().base, std::max(top, now.frame().base) - now.frame().base};
}

std::optional<std::uint32_t> slotOfIndex(SlotRange frame, Value index) {
  const std::int64_t count = frame.count;
  const std::int64_t number = index.is(Kind::Integer) ? index.asInteger() : 0;
  if (number == 0 || number > count || number < -count) return std::nullopt;
  return convert<std::uint32_t>(frame.first + (number > 0 ? number - 1 : count + number));
}

std::string apiCallText(const Trace& trace, const event::Stack& event) {
  const ApiCall& call = *event.api;
  const ApiFacts& facts = factsOf(call.function);
  std::vector<std::string> words{"L"};
  for (const Value argument : call.arguments) {
    const bool isPseudoIndex = words.size() <= facts.indices && argument.is(Kind::String);
    words.push_back(isPseudoIndex ? displayable(trace.strings[argument.asString()].substr(0, 40))
                                  : literal(trace, argument));
  }
  const bool calls = facts.effect == ApiEffect::Call || facts.effect == ApiEffect::ProtectedCall;
  if (calls && words.size() > 2 && words[2] == "-1") words[2] = "LUA_MULTRET";
  if (facts.effect == ApiEffect::SetTop && words.size() == 2 && words[1].starts_with('-'))
    return fmt::format("lua_pop(L, {})", ~call.arguments[0].bits());
  if (facts.effect == ApiEffect::Transfer) words[0] = "from, to";
  const auto pushed = std::ranges::find(event.edit.slots, event.edit.top - 1, &SlotImage::slot);
  if (facts.effect == ApiEffect::Push && pushed != event.edit.slots.end() && pushed->value &&
      !pushed->value->isNil()) {
    const Value value = *pushed->value;
    words.push_back(value.is(Kind::Boolean) ? std::to_string(value.bits()) : literal(trace, value));
  }
  if (facts.hasMore) words.emplace_back("…");
  return fmt::format("{}({})", facts.name, fmt::join(words, ", "));
}

}  // namespace moonscope
