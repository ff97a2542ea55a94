// Instructions, calls, returns and coroutines.
#include "core/explain/narration/topic_narrator.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/model/standard_functions.h"

namespace moonscope {
namespace {

enum class CallLine : std::uint8_t { Frame, Run, Return, Resume, Unwind };
enum class CoroutineLine : std::uint8_t { Resume, Yield, Finish };

// In the order of OpcodeFamily.
constexpr auto familySentences =
    std::to_array<std::string_view>({"topics.op.move",       "topics.op.constant",
                                     "topics.op.immediate",  "topics.op.get_upvalue",
                                     "topics.op.get_global", "topics.op.get_through_upvalue",
                                     "topics.op.get",        "topics.op.new_table",
                                     "topics.op.self",       "topics.op.compute",
                                     "topics.op.compute",    "topics.op.concat",
                                     "topics.op.closure",    "topics.op.set_upvalue",
                                     "topics.op.set_global", "topics.op.set_through_upvalue",
                                     "topics.op.set",        "topics.op.set_list",
                                     "topics.op.jump",       "topics.op.test",
                                     "topics.op.loop_start", "topics.op.loop",
                                     "topics.op.close",      "topics.op.vararg",
                                     "topics.op.other",      "topics.op.other"});
static_assert(familySentences.size() == ordinal(OpcodeFamily::Other) + 1);

class StackTeller {
 public:
  StackTeller(TopicNarrator& narrator, const event::Stack& stack)
      : narrator_(narrator),
        stack_(stack),
        thread_(*runningIn(stack)),
        frame_(thread_.frames.back()),
        instruction_(stack.instruction) {
    narrator.state(instruction_.text());
    narrator.know({{"name", nameOfFrame()},
                   {"opcode", std::string{nameOf(instruction_.opcode)}},
                   {"pc", stack.pc},
                   {"base", frame_.base},
                   {"thread", nameOfThread(stack, thread_)}});
  }

  void executed() {
    const OpcodeFamily family = familyOf(instruction_.opcode);
    narrator_.title("topics.stack.executed.title");
    if (family == OpcodeFamily::Binary && fallsToMetamethod()) {
      narrator_.say("topics.op.not_numbers");
    } else if (instruction_.opcode == opcode("TBC")) {
      narrator_.say("topics.op.to_close");
    } else if (instruction_.opcode == opcode("GETVARG")) {
      narrator_.say("topics.op.get_vararg");
      tellRegisterA("topics.stack.register");
    } else {
      narrator_.know({{"source", registerName(instruction_[OperandName::B].value_or(0))}});
      narrator_.say(familySentences.at(ordinal(family)));
      if (family == OpcodeFamily::Vararg) tellVarargSource();
      if (family <= OpcodeFamily::Closure) tellRegisterA("topics.stack.register");
    }
    at(CallLine::Run, "luaV_execute");
  }

  void called() {
    const std::string arguments = argumentList();
    narrator_.know(
        {{"registers", narrator_.count("words.registers", frame_.size)}, {"arguments", arguments}});
    narrator_.title("topics.stack.called.title");
    const bool tail = stack_.call && stack_.call->tail;
    // An old trace does not say which calls are tail calls.
    if (stack_.call ? !tail : !frame_.function.is(Kind::LuaFunction))
      tellDroppedFrames(thread_.depth - 1);
    if (standardNameOf(frame_.function) == "message handler") return uncaught();
    if (!frame_.function.is(Kind::LuaFunction)) {
      narrator_.say("topics.stack.called_c");
      if (!arguments.empty()) narrator_.say("topics.stack.arguments");
      return at(CallLine::Frame, narrator_.names().callC);
    }
    narrator_.say(tail ? "topics.stack.tail_called" : "topics.stack.called_lua");
    if (!arguments.empty())
      narrator_.say(stack_.call ? "topics.stack.parameters" : "topics.stack.first_registers");
    if (tail) narrator_.remark("topics.stack.tail_call");
    if (isUnmovedTailCall()) narrator_.remark("topics.stack.tail_call_pending");
    at(CallLine::Frame, tail ? narrator_.names().tailCall : "luaD_precall");
  }

  void returning() {
    narrator_.title("topics.stack.returning.title");
    narrator_.say(frame_.function.is(Kind::LuaFunction) ? "topics.stack.returning_lua"
                                                        : "topics.stack.returning_c");
    tellDroppedFrames(thread_.depth);
    // These two do that work themselves, unless a hook is set.
    const Opcode code = frame_.function.is(Kind::LuaFunction) ? instruction_.opcode : Opcode::None;
    at(CallLine::Return, code == opcode("RETURN0")   ? "OP_RETURN0"
                         : code == opcode("RETURN1") ? "OP_RETURN1"
                                                     : "luaD_poscall");
  }

  void returned() {
    narrator_.title("topics.stack.returned.title");
    narrator_.say("topics.stack.returned");
    // C is one more than the number of results wanted, or 0 for all there are.
    const std::int64_t wanted =
        instruction_.opcode == opcode("CALL") ? instruction_[OperandName::C].value_or(0) : 0;
    if (wanted == 1) narrator_.say("topics.stack.no_results");
    if (wanted > 1) tellRegisterA("topics.stack.result");
    at(CallLine::Resume, "luaV_execute");
  }

  void unwound() {
    narrator_.about(Mechanism::Fault, "topics.stack.label");
    narrator_.title("topics.stack.unwound.title");
    narrator_.say("topics.stack.unwound");
    at(CallLine::Unwind, "luaD_throw");
    narrator_.spot.skipped = lineSet(CallLine::Return, CallLine::Resume);
  }

  void switched(CoroutineLine line, std::string_view title, std::string_view sentence) {
    const auto before = narrator_.previous<event::Stack>();
    const ThreadImage* left = runningIn(before);
    narrator_.know({{"left", nameOfThread(before, left != nullptr ? *left : thread_)}});
    if (switchesToClose(stack_, before)) return closing(line);
    narrator_.title(title);
    if (stack_.failed) {
      tellFailure(*stack_.failed);
    } else {
      narrator_.say(sentence);
    }
    narrator_.spot = {"outline.coroutine",
                      line == CoroutineLine::Yield ? narrator_.names().yield : "lua_resume",
                      ordinal(line), allBefore(line) & lineSet(CoroutineLine::Yield)};
  }

 private:
  // It does not always end the script: load catches those of its reader.
  void uncaught() {
    narrator_.about(Mechanism::Fault, "topics.stack.label");
    narrator_.title("topics.stack.uncaught.title");
    narrator_.say("topics.stack.uncaught");
    at(CallLine::Frame, "luaG_errormsg");
  }

  void tellFailure(const std::vector<Value>& failed) {
    narrator_.about(Mechanism::Fault, "topics.stack.label");
    narrator_.say("topics.stack.failed");
    for (std::size_t index = 1; index < failed.size(); ++index)
      narrator_.say("topics.stack.failed_too", {{"other", narrator_.of(failed[index])}});
    narrator_.say("topics.stack.control");
    // A __close is called, and this picture is already without the frames that it outlives.
    if (narrator_.following<event::Stack>().change == StackChange::Called)
      tellDroppedFrames(thread_.depth - 1);
  }

  void closing(CoroutineLine line) {
    const bool begins = line == CoroutineLine::Resume;
    narrator_.title(begins ? "topics.stack.closing.title" : "topics.stack.finished.title");
    narrator_.say(begins ? "topics.stack.closing" : "topics.stack.closed");
    narrator_.spot = {"topics.outline.close", "luaE_resetthread", begins ? 0U : 1U};
  }

  // No step shows it when a coroutine closes itself, or an error has a handler or a __close to run.
  void tellDroppedFrames(std::uint32_t kept) {
    const auto before = narrator_.previous<event::Stack>();
    const auto same = std::ranges::find(before.threads, thread_.thread, &ThreadImage::thread);
    if (same == before.threads.end() || (!stack_.failed && before.change > StackChange::Returned))
      return;
    const bool returned =
        before.change == StackChange::Returning && same->status == ThreadStatus::Running;
    const std::uint32_t had = same->depth - (returned ? 1 : 0);
    if (same->depth < mostFramesCounted) {
      if (had > kept) narrator_.sayCounted("topics.stack.dropped", had - kept);
    } else if (baseAt(*same, had) > baseAt(thread_, kept)) {
      narrator_.say("topics.stack.dropped_uncounted");
    }
  }

  // Where the frame at this depth starts, or 0 if it is not shown.
  static std::uint32_t baseAt(const ThreadImage& thread, std::uint32_t depth) {
    const std::size_t index = thread.frames.size() - 1 - (thread.depth - depth);
    return index < thread.frames.size() ? thread.frames[index].base : 0;
  }

  // Without a LuaCall, the locals in scope stand in for the parameters.
  std::string argumentList() const {
    constexpr std::size_t mostNamed = 4;
    const bool isLua = frame_.function.is(Kind::LuaFunction);
    std::size_t count = stack_.call ? stack_.call->parameters : frame_.size;
    if (isLua && !stack_.call) {
      count = std::min<std::size_t>(
          mostNamed, std::count_if(frame_.cells.begin(), frame_.cells.end(),
                                   [](const CellImage& cell) { return !cell.name.isNil(); }));
    }
    std::vector<std::string> words;
    for (std::size_t index = 0; index < std::min({count, mostNamed, frame_.cells.size()});
         ++index) {
      const CellImage& cell = frame_.cells[index];
      const std::string name = narrator_.nameOf(cell.name);
      words.push_back(
          narrator_.code((name.empty() ? "" : name + " = ") + narrator_.of(cell.value)));
    }
    if (count > words.size()) words.push_back(narrator_.count("words.more", count - words.size()));
    return narrator_.list(words);
  }

  // An old trace shows a tail call of 5.1 to 5.3 before the frame is moved.
  bool isUnmovedTailCall() const {
    const std::size_t frames = thread_.frames.size();
    return !stack_.call && narrator_.traits().hooksTailCallBeforeMove &&
           instruction_.opcode == opcode("TAILCALL") && frames > 1 &&
           thread_.frames[frames - 2].function.is(Kind::LuaFunction);
  }

  // 5.5 sets k where they are in a table. An old trace lacks that operand.
  void tellVarargSource() {
    const std::optional<std::int64_t> inTable = instruction_[OperandName::K];
    if (inTable || !narrator_.release().instructions[opcode("VARARG")].uses(OperandName::K))
      narrator_.say(inTable == 1 ? "topics.op.vararg_table" : "topics.op.vararg_below");
  }

  // From 5.4 arithmetic does nothing with other operands, and leaves them to an MMBIN after it.
  bool fallsToMetamethod() const {
    if (!narrator_.release().instructions.has(opcode("MMBIN"))) return false;
    const Instruction next =
        stack_.next ? *stack_.next : narrator_.following<event::Stack>().instruction;
    if (familyOf(next.opcode) == OpcodeFamily::Metamethod) return true;
    // An old trace does not say what runs next.
    if (stack_.next) return false;
    const std::size_t target = instruction_[OperandName::A].value_or(0);
    return target < frame_.cells.size() && !frame_.cells[target].value.is(Kind::Integer) &&
           !frame_.cells[target].value.is(Kind::Float);
  }

  std::string nameOfFrame() const {
    return frame_.function == scriptFunction(narrator_.events())
               ? narrator_("topics.stack.script")
               : narrator_.nameOr(frame_.name, frame_.function);
  }

  std::string nameOfThread(const event::Stack& stack, const ThreadImage& thread) const {
    return &thread == stack.threads.data() ? narrator_("topics.stack.main")
                                           : narrator_.code(narrator_.of(thread.thread));
  }

  std::string registerName(std::size_t index) const {
    const std::string name =
        index < frame_.cells.size() ? narrator_.nameOf(frame_.cells[index].name) : "";
    // Lua gives a loop's hidden variables names in brackets.
    const bool named = !name.empty() && !name.starts_with('(');
    return narrator_.code(fmt::format("R{}", index)) +
           (named ? " (" + narrator_.code(name) + ")" : "");
  }

  void tellRegisterA(std::string_view sentence) {
    const std::optional<std::size_t> index = instruction_[OperandName::A];
    if (!index || *index >= frame_.cells.size()) return;
    narrator_.know(
        {{"target", registerName(*index)}, {"value", narrator_.of(frame_.cells[*index].value)}});
    narrator_.say(sentence);
  }

  void at(CallLine line, CName function) {
    narrator_.spot = {"outline.call", function, ordinal(line)};
  }

  TopicNarrator& narrator_;
  const event::Stack& stack_;
  const ThreadImage& thread_;
  const FrameImage& frame_;
  const Instruction& instruction_;
};

}  // namespace

void tell(TopicNarrator& narrator, const event::Stack& stack) {
  narrator.about(Mechanism::Traversal, "topics.stack.label");
  StackTeller teller{narrator, stack};
  switch (stack.change) {
    case StackChange::Executed:
      return teller.executed();
    case StackChange::Called:
      return teller.called();
    case StackChange::Returning:
      return teller.returning();
    case StackChange::Returned:
      return teller.returned();
    case StackChange::Unwound:
      return teller.unwound();
    case StackChange::Resumed:
      return teller.switched(CoroutineLine::Resume, "topics.stack.resumed.title",
                             "topics.stack.resumed");
    case StackChange::Yielded:
      return teller.switched(CoroutineLine::Yield, "topics.stack.yielded.title",
                             "topics.stack.yielded");
    case StackChange::Finished:
      return teller.switched(CoroutineLine::Finish, "topics.stack.finished.title",
                             "topics.stack.finished");
  }
}

}  // namespace moonscope
