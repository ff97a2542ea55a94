// Instructions, calls, returns and coroutines.
#include <charconv>

#include "core/explain/narration/topics/topic_facts.h"
#include "core/explain/narration/topics/topic_narrator.h"

namespace moonscope {
namespace {

enum class CallLine : std::uint8_t { Frame, Run, Return, Resume, Unwind };
enum class CoroutineLine : std::uint8_t { Resume, Yield, Finish };

struct OpcodeFamily {
  std::string_view opcodes;
  std::string_view sentence;
  bool setsRegister = false;  // register A holds its result
};

constexpr std::string_view binaryOpcodes =
    " ADD SUB MUL DIV IDIV MOD POW BAND BOR BXOR SHL SHR ADDI ADDK SUBK MULK DIVK IDIVK MODK POWK"
    " BANDK BORK BXORK SHLI SHRI ";

constexpr auto opcodeFamilies = std::to_array<OpcodeFamily>({
    {" MOVE ", "topics.op.move", true},
    {" LOADK LOADKX ", "topics.op.constant", true},
    {" LOADI LOADF LOADBOOL LOADTRUE LOADFALSE LFALSESKIP LOADNIL ", "topics.op.immediate", true},
    {" GETUPVAL ", "topics.op.get_upvalue", true},
    {" SETUPVAL ", "topics.op.set_upvalue"},
    {" GETGLOBAL ", "topics.op.get_global", true},
    {" SETGLOBAL ", "topics.op.set_global"},
    {" GETTABUP ", "topics.op.get_through_upvalue", true},
    {" SETTABUP ", "topics.op.set_through_upvalue"},
    {" GETTABLE GETI GETFIELD ", "topics.op.get", true},
    {" SETTABLE SETI SETFIELD ", "topics.op.set"},
    {" NEWTABLE ", "topics.op.new_table", true},
    {" SETLIST ", "topics.op.set_list"},
    {" SELF ", "topics.op.self", true},
    {" UNM NOT LEN BNOT ", "topics.op.compute", true},
    {binaryOpcodes, "topics.op.compute", true},
    {" CONCAT ", "topics.op.concat", true},
    {" JMP ", "topics.op.jump"},
    {" EQ LT LE EQK EQI LTI LEI GTI GEI TEST TESTSET ", "topics.op.test"},
    {" FORPREP TFORPREP ", "topics.op.loop_start"},
    {" FORLOOP TFORLOOP ", "topics.op.loop"},
    {" CLOSURE ", "topics.op.closure", true},
    {" CLOSE ", "topics.op.close"},
    {" VARARG ", "topics.op.vararg"},
});

// The text of an instruction, such as "ADD A=2 B=0 C=1".
struct Disassembly {
  std::string opcode() const { return text.substr(0, text.find(' ')); }
  std::optional<std::uint32_t> operand(char name) const {
    const std::size_t at = text.find(std::string{' ', name, '='});
    std::uint32_t number = 0;
    if (at == std::string::npos) return std::nullopt;
    std::from_chars(&text[at + 3], text.data() + text.size(), number);
    return number;
  }

  std::string text;
};

const ThreadImage* runningIn(const event::Stack& stack) {
  const auto thread =
      std::find_if(stack.threads.begin(), stack.threads.end(), [](const auto& each) {
        return each.status == ThreadStatus::Running && !each.frames.empty();
      });
  return thread != stack.threads.end() ? &*thread : nullptr;
}

class StackTeller {
 public:
  StackTeller(TopicNarrator& narrator, const event::Stack& stack)
      : narrator_(narrator),
        stack_(stack),
        thread_(*runningIn(stack)),
        frame_(thread_.frames.back()),
        instruction_{narrator.nameOf(stack.instruction)} {
    narrator.state(instruction_.text);
    narrator.know({{"name", nameOfFrame()},
                   {"opcode", instruction_.opcode()},
                   {"pc", stack.pc},
                   {"base", frame_.base},
                   {"thread", nameOfThread(stack, thread_)}});
  }

  void executed() {
    const std::string padded = " " + instruction_.opcode() + " ";
    const auto* family =
        std::find_if(opcodeFamilies.begin(), opcodeFamilies.end(), [&](const OpcodeFamily& each) {
          return each.opcodes.find(padded) != std::string_view::npos;
        });
    narrator_.title("topics.stack.executed.title");
    if (family == opcodeFamilies.end()) {
      narrator_.say("topics.op.other");
    } else if (family->opcodes == binaryOpcodes && fallsToMetamethod()) {
      narrator_.say("topics.op.not_numbers");
    } else {
      narrator_.know({{"source", registerName(instruction_.operand('B').value_or(0))}});
      narrator_.say(family->sentence);
      if (instruction_.opcode() == "VARARG") tellVarargSource();
      if (family->setsRegister) tellRegisterA("topics.stack.register");
    }
    at(CallLine::Run, always("luaV_execute"));
  }

  void called() {
    const std::string arguments = argumentList();
    narrator_.know(
        {{"registers", narrator_.count("words.registers", frame_.size)}, {"arguments", arguments}});
    narrator_.title("topics.stack.called.title");
    if (!frame_.function.is(Kind::LuaFunction)) {
      narrator_.say("topics.stack.called_c");
      if (!arguments.empty()) narrator_.say("topics.stack.arguments");
      return at(CallLine::Frame, until(LuaVersion::Lua53, "luaD_precall", "precallC"));
    }
    const bool tail = stack_.call && stack_.call->tail;
    narrator_.say(tail ? "topics.stack.tail_called" : "topics.stack.called_lua");
    if (!arguments.empty())
      narrator_.say(stack_.call ? "topics.stack.parameters" : "topics.stack.first_registers");
    if (tail) narrator_.remark("topics.stack.tail_call");
    if (isUnmovedTailCall()) narrator_.remark("topics.stack.tail_call_pending");
    at(CallLine::Frame,
       tail ? until(LuaVersion::Lua53, "OP_TAILCALL", "luaD_pretailcall") : always("luaD_precall"));
  }

  void returning() {
    narrator_.title("topics.stack.returning.title");
    narrator_.say(frame_.function.is(Kind::LuaFunction) ? "topics.stack.returning_lua"
                                                        : "topics.stack.returning_c");
    // These two do that work themselves, unless a hook is set.
    const std::string opcode = frame_.function.is(Kind::LuaFunction) ? instruction_.opcode() : "";
    at(CallLine::Return, always(opcode == "RETURN0"   ? "OP_RETURN0"
                                : opcode == "RETURN1" ? "OP_RETURN1"
                                                      : "luaD_poscall"));
  }

  void returned() {
    narrator_.title("topics.stack.returned.title");
    narrator_.say("topics.stack.returned");
    // C is one more than the number of results wanted, or 0 for all there are.
    const std::uint32_t wanted =
        instruction_.opcode() == "CALL" ? instruction_.operand('C').value_or(0) : 0;
    if (wanted == 1) narrator_.say("topics.stack.no_results");
    if (wanted > 1) tellRegisterA("topics.stack.result");
    at(CallLine::Resume, always("luaV_execute"));
  }

  void unwound() {
    narrator_.about(Mechanism::Fault, "topics.stack.label");
    narrator_.title("topics.stack.unwound.title");
    narrator_.say("topics.stack.unwound");
    at(CallLine::Unwind, always("luaD_throw"));
    narrator_.spot.skipped = lineSet(CallLine::Return, CallLine::Resume);
  }

  void switched(CoroutineLine line, std::string_view title, std::string_view sentence) {
    const auto before = narrator_.previous<event::Stack>();
    const ThreadImage* left = runningIn(before);
    narrator_.know({{"left", nameOfThread(before, left != nullptr ? *left : thread_)}});
    narrator_.title(title);
    narrator_.say(sentence);
    narrator_.spot = {"outline.coroutine",
                      line == CoroutineLine::Yield
                          ? until(LuaVersion::Lua51, "lua_yield", "lua_yieldk")
                          : always("lua_resume"),
                      ordinal(line)};
  }

 private:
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
      words.push_back((name.empty() ? "" : name + " = ") + narrator_.of(cell.value));
    }
    if (count > words.size()) words.push_back(narrator_.count("words.more", count - words.size()));
    return narrator_.list(words);
  }

  // An old trace shows a tail call of 5.1 to 5.3 before the frame is moved.
  bool isUnmovedTailCall() const {
    const std::size_t frames = thread_.frames.size();
    return !stack_.call && narrator_.version() <= LuaVersion::Lua53 &&
           instruction_.opcode() == "TAILCALL" && frames > 1 &&
           thread_.frames[frames - 2].function.is(Kind::LuaFunction);
  }

  // 5.5 sets k where they are in a table. An old trace lacks that operand.
  void tellVarargSource() {
    const std::optional<std::uint32_t> inTable = instruction_.operand('k');
    if (inTable || narrator_.version() < LuaVersion::Lua55)
      narrator_.say(inTable == 1U ? "topics.op.vararg_table" : "topics.op.vararg_below");
  }

  // From 5.4 arithmetic does nothing with other operands, and leaves them to an MMBIN after it.
  bool fallsToMetamethod() const {
    if (narrator_.version() < LuaVersion::Lua54) return false;
    if (stack_.next) return narrator_.nameOf(*stack_.next).starts_with("MMBIN");
    if (narrator_.nameOf(narrator_.following<event::Stack>().instruction).starts_with("MMBIN"))
      return true;
    const std::uint32_t target = instruction_.operand('A').value_or(0);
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
                                           : narrator_.of(thread.thread);
  }

  std::string registerName(std::uint32_t index) const {
    const std::string name =
        index < frame_.cells.size() ? narrator_.nameOf(frame_.cells[index].name) : "";
    // Lua gives a loop's hidden variables names in brackets.
    const bool named = !name.empty() && !name.starts_with('(');
    return named ? fmt::format("R{} ({})", index, name) : fmt::format("R{}", index);
  }

  void tellRegisterA(std::string_view sentence) {
    const std::optional<std::uint32_t> index = instruction_.operand('A');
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
  Disassembly instruction_;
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
