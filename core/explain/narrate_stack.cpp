// Instructions, calls, returns and coroutines.
#include <charconv>

#include "core/explain/topic_narrator.h"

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
      if (family->setsRegister) tellRegisterA("topics.stack.register");
    }
    at(CallLine::Run, always("luaV_execute"));
  }

  void called() {
    const bool isLua = frame_.function.is(Kind::LuaFunction);
    std::vector<std::string> arguments;
    for (const CellImage& cell : frame_.cells) {
      if (isLua && cell.name.isNil()) break;
      arguments.push_back((isLua ? narrator_.nameOf(cell.name) + " = " : "") +
                          narrator_.of(cell.value));
    }
    narrator_.know({{"registers", narrator_.count("words.registers", frame_.size)},
                    {"arguments", narrator_.shortList(arguments)}});
    narrator_.title("topics.stack.called.title");
    narrator_.say(isLua ? "topics.stack.called_lua" : "topics.stack.called_c");
    if (!arguments.empty())
      narrator_.say(isLua ? "topics.stack.parameters" : "topics.stack.arguments");
    if (isLua && instruction_.opcode() == "TAILCALL" && thread_.depth > 1) {
      narrator_.remark("topics.stack.tail_call");
    }
    at(CallLine::Frame, always("luaD_precall"));
  }

  void returning() {
    narrator_.title("topics.stack.returning.title");
    narrator_.say(frame_.function.is(Kind::LuaFunction) ? "topics.stack.returning_lua"
                                                        : "topics.stack.returning_c");
    at(CallLine::Return, always("luaD_poscall"));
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
  // From 5.4 arithmetic does nothing with other operands, and leaves them to an MMBIN after it.
  bool fallsToMetamethod() const {
    if (narrator_.version() < LuaVersion::Lua54) return false;
    if (narrator_.nameOf(narrator_.following<event::Stack>().instruction).starts_with("MMBIN"))
      return true;
    const std::uint32_t target = instruction_.operand('A').value_or(0);
    return target < frame_.cells.size() && !frame_.cells[target].value.is(Kind::Integer) &&
           !frame_.cells[target].value.is(Kind::Float);
  }

  std::string nameOfFrame() const {
    const bool isScript = frame_.name.isNil() && frame_.function.is(Kind::LuaFunction) &&
                          thread_.depth == 1 && &thread_ == stack_.threads.data();
    return isScript ? narrator_("topics.stack.script")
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
