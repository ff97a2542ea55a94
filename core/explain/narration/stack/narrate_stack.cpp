// Calls, returns, errors and coroutines.
#include "core/explain/bytecode/narrate_instruction.h"
#include "core/explain/narration/stack/stack_teller.h"
#include "core/model/standard_functions.h"
#include "core/text/literal.h"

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
    begin();
    if (standardNameOf(frame.function) == "message handler") return uncaught();
    if (callsErrorHandler(narrator.trace(), step)) return handling();
    narrator.title("stack.called.title");
    tellCaller();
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
    if (prototype != nullptr && prototype->vararg) tellVarargTable(prototype->parameters);
    if (frame.tail) tellClosedUpvalues();
    if (frame.tail) narrator.remark("stack.tail_call");
    at(CallLine::Frame, frame.tail ? narrator.names().tailCall : "luaD_precall");
  }

  // It is the one local beyond the parameters that is in scope from the start.
  void tellVarargTable(std::uint32_t index) {
    const std::vector<Value> locals = localsOf(narrator.trace(), frame, frame.pc);
    if (index < locals.size() && stack.at(frame.base + index).value_or(Value{}).is(Kind::Table))
      narrator.say("stack.vararg_table", {{"local", narrator.nameOf(locals[index])}});
  }

  // A plain call needs no explaining.
  void tellCaller() {
    if (inHand_.function == nullptr || frame.tail) return;
    const Opcode code = opcodeOf(stack.caller());
    if (code == opcode("CALL")) return;
    if (code == opcode("TAILCALL")) return narrator.remark("stack.tail_call_of_c");
    if (opcodeOf(earlier.frame()) == opcode("TFORPREP") && code == opcode("TFORCALL"))
      narrator.say("stack.loop_prepared");
    narrator.say("stack.called_by",
                 {{"instruction", mentionOfInstruction(narrator, *inHand_.function, inHand_.pc)}});
  }

  Opcode opcodeOf(const FrameImage& of) const {
    return instructionOf(narrator.trace(), of, of.pc).opcode;
  }

  // An error in C has had a step of its own. TFORPREP may have gone on to TFORCALL unseen.
  void tellFailureIn(const FrameImage& failed) {
    const Opcode code = opcodeOf(failed);
    if (code == Opcode::None || code == opcode("TFORPREP")) return;
    const PrototypeImage& function = *narrator.trace().prototype(failed.prototype);
    const std::string name =
        failed.function == scriptFunction(narrator.events())
            ? narrator("stack.script")
            : afterWord(narrator.code(nameOfFrame(narrator.trace(), step.before, failed)));
    narrator.say(
        "stack.failed_at",
        {{"name", name}, {"instruction", mentionOfInstruction(narrator, function, failed.pc)}});
  }

  void handling() {
    narrator.about(Mechanism::Fault, "stack.label");
    narrator.title("stack.handling.title");
    const PrototypeImage* prototype = narrator.trace().prototype(frame.prototype);
    const bool hasParameter = prototype == nullptr || prototype->parameters > 0;
    const std::optional<Value> error = hasParameter ? stack.at(frame.base) : std::optional<Value>{};
    narrator.say(error ? "stack.raised" : "stack.raised_unseen", {{"value", errorValueOf(error)}});
    tellFailureIn(stack.caller());
    narrator.say("stack.handling");
    at(CallLine::Frame, "luaG_errormsg");
  }

  void tellParameters(const PrototypeImage& prototype) {
    const std::string parameters = listOf(narrator, prototype.parameters, [&](std::uint32_t index) {
      const std::string name =
          index < prototype.locals.size() ? narrator.nameOf(prototype.locals[index].name) : "";
      const std::optional<Value> value = stack.at(frame.base + index);
      if (!value || name.empty()) return valueOf(value);
      const std::string words = plainValue(*value);
      return narrator.code(name + " = " +
                           (words == name && value->is(Kind::Table) ? "{…}" : words));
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
    narrator.say("stack.raised", {{"value", errorValueOf(stack.at(frame.base))}});
    tellFailureIn(stack.caller());
    narrator.say("stack.uncaught");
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
    if (inHand_.function != nullptr)
      tellAfterCall(narrator, *inHand_.function, inHand_.pc, inHand_.execution);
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
      const std::uint32_t deepest = deepestDropped(step);
      if (deepest == earlier.depth) tellFailureIn(earlier.frame());
      // Old traces count frames only so far.
      if (deepest > stack.depth && !narrator.trace().prototypes.empty())
        narrator.sayCounted("stack.dropped", deepest - stack.depth);
      if (step.event.api)
        narrator.say("stack.caught", {{"value", errorValueOf(stack.at(stack.top() - 1))}});
    }
    tellClosedUpvalues();
    at(CallLine::Unwind, "luaD_throw");
    narrator.spot.skipped = lineSet(CallLine::Return, CallLine::Resume);
  }

  void switched(CoroutineLine line, std::string_view title, std::string_view sentence) {
    const Value left = step.before.running().thread;
    narrator.know({{"thread", valueOf(stack.thread)},
                   {"left", valueOf(left)},
                   {"back", nameOfThread(stack.thread)},
                   {"waiting", nameOfThread(left)}});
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
    if (failed && step.previous != StackChange::Returning)
      tellFailureIn(step.before.running().frame());
    narrator.spot = {"outline.coroutine",
                     line == CoroutineLine::Yield ? narrator.names().yield : "lua_resume",
                     ordinal(line), allBefore(line) & lineSet(CoroutineLine::Yield)};
  }

  void begin(std::string_view title) {
    begin();
    narrator.title(title);
  }

  void begin() {
    if (inHand_.function != nullptr) {
      narrator.state(
          formulaOf(narrator.trace(), *inHand_.function, inHand_.pc, narrator.text()).line());
    } else if (step.event.api) {
      narrator.state(apiCallText(narrator.trace(), step.event));
    } else if (instruction_) {
      narrator.state(instruction_.text());
    }
    const bool isScript = frame.function == scriptFunction(narrator.events());
    narrator.know({{"name", isScript ? nameOf(frame) : afterWord(nameOf(frame))},
                   {"base", frame.base},
                   {"origin", frame.origin}});
  }

  void tellClosedUpvalues() { tellUpvalues("stack.upvalues_closed", earlier, stack); }

  // Of those that one stack has and the other lacks.
  void tellUpvalues(std::string_view sentence, const ThreadStack& with,
                    const ThreadStack& without) {
    std::vector<std::string> slots;
    for (const OpenUpvalue& each : with.upvalues) {
      if (each.slot >= without.floor &&
          std::ranges::count(without.upvalues, each.slot, &OpenUpvalue::slot) == 0) {
        slots.push_back(narrator("stack.slot", {{"slot", each.slot}}));
      }
    }
    std::ranges::reverse(slots);
    if (!slots.empty()) narrator.say(sentence, {{"slots", narrator.shortList(slots)}});
  }

  std::string ownValues() const {
    return valuesIn(stack, {frame.base, std::max(stack.top(), frame.base) - frame.base});
  }

  std::string nameOfThread(Value thread) const {
    return thread.bits() == 0 ? narrator("stack.main") : afterWord(valueOf(thread));
  }

  // Chinese puts a space before code, and none before a word of its own.
  std::string afterWord(const std::string& code) const {
    return narrator("stack.after_word", {{"code", code}});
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

std::string StackTeller::plainValue(Value value) const {
  const std::string name = wordsOnStack(narrator.trace(), step.after, value);
  return name.empty() ? narrator.of(value) : name;
}

std::string StackTeller::valueOf(std::optional<Value> value) const {
  return value ? narrator.code(plainValue(*value)) : narrator.count("stack.values", 1);
}

std::string StackTeller::errorValueOf(std::optional<Value> value) const {
  constexpr std::size_t longestMessage = 240;
  if (!value || !value->is(Kind::String)) return valueOf(value);
  return narrator.code(literal(narrator.trace(), *value, longestMessage));
}

std::string StackTeller::valuesIn(const ThreadStack& thread, SlotRange slots) const {
  if (slots.count > 0 && !thread.at(slots.first))
    return narrator.count("stack.values", slots.count);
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
