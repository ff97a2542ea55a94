// Calls, returns, errors and coroutines.
#include "core/explain/bytecode/narrate_instruction.h"
#include "core/explain/narration/stack/stack_teller.h"
#include "core/model/standard_functions.h"

namespace moonscope {
namespace {

enum class CoroutineLine : std::uint8_t { Resume, Yield, Finish };

constexpr std::uint32_t mostValuesNamed = 4;

std::string listOf(const TopicNarrator& narrator, std::uint32_t count, auto wordFor) {
  std::vector<std::string> words;
  for (std::uint32_t index = 0; index < std::min(count, mostValuesNamed); ++index)
    words.push_back(wordFor(index));
  if (count > words.size()) words.push_back(narrator.count("words.more", count - words.size()));
  return narrator.list(words);
}

class FrameTeller : private StackTeller {
 public:
  using StackTeller::StackTeller;

  void tell() {
    switch (step.event.change) {
      case StackChange::Executed:
        return executed();
      case StackChange::Called:
        return called();
      case StackChange::Returning:
        return returning();
      case StackChange::Returned:
        return returned();
      case StackChange::Unwound:
        return unwound();
      case StackChange::Resumed:
        return switched(CoroutineLine::Resume, "stack.resumed.title", "stack.resumed");
      case StackChange::Yielded:
        return switched(CoroutineLine::Yield, "stack.yielded.title", "stack.yielded");
      case StackChange::Finished:
        return switched(CoroutineLine::Finish, "stack.finished.title", "stack.finished");
      case StackChange::Api:
        return tellApi(*this);
    }
  }

 private:
  void executed() {
    if (inHand_.function != nullptr) {
      tellInstruction(narrator, *inHand_.function, inHand_.pc, inHand_.execution);
    } else {
      const auto inA = convert<std::uint32_t>(instruction_[OperandName::A].value_or(0));
      tellUnlistedInstruction(narrator, instruction_, stack.at(frame.base + inA));
    }
    const OpcodeFamily family = familyOf(instruction_.opcode);
    if (family == OpcodeFamily::Closure) tellUpvalues("stack.opened", stack, earlier);
    if (family == OpcodeFamily::Close || family == OpcodeFamily::Jump) tellClosedUpvalues();
    at(CallLine::Run, "luaV_execute");
  }

  void called() {
    begin("stack.called.title");
    if (standardNameOf(frame.function) == "message handler") return uncaught();
    if (!frame.isLua()) {
      narrator.say("stack.called_c");
      if (stack.top() > frame.base) narrator.say("stack.arguments", {{"values", ownValues()}});
      return at(CallLine::Frame, narrator.names().callC);
    }
    const PrototypeImage* prototype = narrator.trace().prototype(frame.prototype);
    if (frame.tail) narrator.say("stack.tail_called");
    if (prototype != nullptr) {
      narrator.know({{"registers", narrator.count("words.registers", prototype->registers)}});
      narrator.say("stack.called_lua");
    } else {
      narrator.say("stack.called_unlisted");
    }
    if (frame.varargs > 0) {
      narrator.say("stack.varargs",
                   {{"values", valuesIn(stack, varargsOf(narrator.trace(), frame))}});
    }
    if (prototype != nullptr && prototype->parameters > 0) tellParameters(*prototype);
    if (frame.tail) tellClosedUpvalues();
    if (frame.tail) narrator.remark("stack.tail_call");
    at(CallLine::Frame, frame.tail ? narrator.names().tailCall : "luaD_precall");
  }

  void tellParameters(const PrototypeImage& prototype) {
    const std::string parameters = listOf(narrator, prototype.parameters, [&](std::uint32_t index) {
      const std::string name =
          index < prototype.locals.size() ? narrator.nameOf(prototype.locals[index].name) : "";
      return narrator.code((name.empty() ? "" : name + " = ") +
                           plainValue(stack.at(frame.base + index)));
    });
    const bool moved = frame.base > frame.origin + 1;
    narrator.say(moved ? "stack.parameters_moved" : "stack.parameters", {{"values", parameters}});
    // Calling an object moves the arguments up, to put the object first.
    const Instruction call = instructionOf(narrator.trace(), stack.caller(), stack.caller().pc);
    if (moved || frame.tail || call.opcode != opcode("CALL") || call[OperandName::B] <= 1 ||
        earlier.at(frame.origin) != frame.function) {
      return;
    }
    narrator.know({{"shared", frame.base - stack.caller().base}});
    narrator.remark("stack.overlap");
  }

  // It does not always end the script: load catches those of its reader.
  void uncaught() {
    narrator.about(Mechanism::Fault, "stack.label");
    narrator.title("stack.uncaught.title");
    narrator.say("stack.uncaught", {{"values", ownValues()}});
    at(CallLine::Frame, "luaG_errormsg");
  }

  void returning() {
    begin("stack.returning.title");
    const std::optional<SlotRange> results = step.event.results;
    if (!results) {
      narrator.say(frame.isLua() ? "stack.returning_lua" : "stack.returning_c");
    } else if (results->count == 0) {
      narrator.say("stack.returning_nothing");
    } else {
      narrator.know({{"values", valuesIn(stack, *results)}, {"first", results->first}});
      narrator.say(results->count == 1 ? "stack.returning_one" : "stack.returning_several");
    }
    tellClosedUpvalues();
    // These two do that work themselves, unless a hook is set.
    const Opcode code = frame.isLua() ? instruction_.opcode : Opcode::None;
    at(CallLine::Return, code == opcode("RETURN0")   ? "OP_RETURN0"
                         : code == opcode("RETURN1") ? "OP_RETURN1"
                                                     : "luaD_poscall");
  }

  void returned() {
    begin("stack.returned.title");
    narrator.say("stack.returned");
    if (const std::optional<SlotRange> results = step.event.results) {
      narrator.know({{"values", valuesIn(stack, *results)}, {"first", results->first}});
      narrator.say(results->count == 0 ? "stack.no_results" : "stack.results");
    }
    at(CallLine::Resume, step.event.api ? factsOf(step.event.api->function).name : "luaV_execute");
  }

  void unwound() {
    if (standardNameOf(earlier.frame().function) == "coroutine.close" && stack.depth == 0 &&
        stack.thread.bits() != 0) {
      begin("stack.self_closing.title");
      narrator.say("stack.self_closing");
    } else {
      narrator.about(Mechanism::Fault, "stack.label");
      begin("stack.unwound.title");
      narrator.say(stack.depth > 0 ? "stack.unwound" : "stack.unwound_all");
      // A message handler has returned. Old traces count frames only so far.
      const std::uint32_t kept = stack.depth + (step.previous == StackChange::Returning ? 1 : 0);
      if (earlier.depth > kept && !narrator.trace().prototypes.empty())
        narrator.sayCounted("stack.dropped", earlier.depth - kept);
      if (step.event.api)
        narrator.say("stack.caught", {{"value", valueOf(stack.at(stack.top() - 1))}});
    }
    tellClosedUpvalues();
    at(CallLine::Unwind, "luaD_throw");
    narrator.spot.skipped = lineSet(CallLine::Return, CallLine::Resume);
  }

  void switched(CoroutineLine line, std::string_view title, std::string_view sentence) {
    narrator.know({{"thread", nameOfThread(stack.thread)},
                   {"left", nameOfThread(step.before.running().thread)}});
    if (switchesToClose(step)) {
      const bool begins = line == CoroutineLine::Resume;
      narrator.title(begins ? "stack.closing.title" : "stack.finished.title");
      narrator.say(begins ? "stack.closing" : "stack.closed");
      narrator.spot = {"topics.outline.close", "luaE_resetthread", begins ? 0U : 1U};
      return;
    }
    const bool failed = step.event.threads && step.event.threads->failed;
    if (failed) narrator.about(Mechanism::Fault, "stack.label");
    narrator.title(title);
    narrator.say(failed ? "stack.failed" : sentence);
    narrator.spot = {"outline.coroutine",
                     line == CoroutineLine::Yield ? narrator.names().yield : "lua_resume",
                     ordinal(line), allBefore(line) & lineSet(CoroutineLine::Yield)};
  }

  void begin(std::string_view title) {
    if (inHand_.function != nullptr) {
      narrator.state(
          formulaOf(narrator.trace(), *inHand_.function, inHand_.pc, narrator.text()).line());
    } else if (step.event.api) {
      narrator.state(apiCallText(narrator.trace(), step.event));
    } else if (instruction_) {
      narrator.state(instruction_.text());
    }
    narrator.know({{"name", nameOf(frame)}, {"base", frame.base}, {"origin", frame.origin}});
    narrator.title(title);
  }

  void tellClosedUpvalues() { tellUpvalues("stack.upvalues_closed", earlier, stack); }

  // Of those that one stack has and the other lacks.
  void tellUpvalues(std::string_view sentence, const ThreadStack& with,
                    const ThreadStack& without) {
    std::vector<std::string> slots;
    for (auto each = with.upvalues.rbegin(); each != with.upvalues.rend(); ++each) {
      if (each->slot >= without.floor &&
          std::ranges::count(without.upvalues, each->slot, &OpenUpvalue::slot) == 0) {
        slots.push_back(narrator("stack.slot", {{"slot", each->slot}}));
      }
    }
    if (!slots.empty()) narrator.say(sentence, {{"slots", narrator.shortList(slots)}});
  }

  std::string ownValues() const {
    return valuesIn(stack, {frame.base, std::max(stack.top(), frame.base) - frame.base});
  }

  std::string nameOfThread(Value thread) const {
    return thread.bits() == 0 ? narrator("stack.main") : valueOf(thread);
  }

  Instruction instruction_ = instructionBehind(narrator.trace(), step);
  InstructionInHand inHand_ = instructionInHand(narrator.trace(), step);
};

}  // namespace

StackTeller::StackTeller(TopicNarrator& teller)
    : narrator(teller),
      step(stackStepAt(teller.events(), teller.step())),
      stack(step.after.running()),
      earlier(step.before.thread(stack.thread)),
      frame(stack.frame()) {}

std::string StackTeller::plainValue(std::optional<Value> value) const {
  if (!value) return "…";
  const bool isFunction = value->is(Kind::LuaFunction) || value->is(Kind::CFunction);
  const std::string name = isFunction && !standardNameOf(*value)
                               ? nameOnStack(narrator.trace(), step.after, *value)
                               : "";
  return name.empty() ? narrator.of(*value) : name;
}

std::string StackTeller::valuesIn(const ThreadStack& thread, SlotRange slots) const {
  return listOf(narrator, slots.count,
                [&](std::uint32_t index) { return valueOf(thread.at(slots.first + index)); });
}

std::string StackTeller::nameOf(const FrameImage& named) const {
  if (named.function == scriptFunction(narrator.events())) return narrator("stack.script");
  return narrator.code(nameOfFrame(narrator.trace(), step.after, named));
}

void tell(TopicNarrator& narrator, const event::Stack& /*stack*/) {
  narrator.about(Mechanism::Traversal, "stack.label");
  FrameTeller{narrator}.tell();
}

}  // namespace moonscope
