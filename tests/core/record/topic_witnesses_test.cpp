// Counts, modes, frames and operands, each against a witness that shares no code with the recorder.
#include <fmt/format.h>

#include <cstring>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "core/trace/stack_state.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

class TopicWitnesses : public EachVersion {
 protected:
  template <class E>
  std::vector<Found<E>> record(std::string_view script) {
    options.topics.add(E::topic);
    trace = runClean(script);
    return eventsOf<E>(trace);
  }

  std::string textOf(Value value) const {
    return value.is(Kind::String) ? std::string{trace->strings[value.asString()]} : "";
  }

  // The script writes each answer in one piece. `ours` gets the events since the one before.
  template <class E>
  void expectAnswers(std::string_view script, const auto& ours) {
    const std::vector<Found<E>> events = record<E>(script);
    ASSERT_FALSE(trace->outputs.empty());
    auto next = events.begin();
    for (const Output& output : trace->outputs) {
      std::vector<E> between;
      for (; next != events.end() && next->step <= output.step; ++next) {
        between.push_back(next->event);
      }
      const std::string answer = ours(between);
      if (trace->textOf(output) == "begin") continue;
      EXPECT_EQ(answer, trace->textOf(output)) << "after step " << output.step.number;
    }
  }

  SharedTrace trace;
};
INSTANTIATE_TEST_SUITE_P(, TopicWitnesses, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(TopicWitnesses, NoErrorIsSeenWhereACollectionMovesTheFrames) {
  for (const auto& found : record<event::Stack>(R"(
    local function deep(n) if n > 0 then deep(n - 1) end end
    deep(100) collectgarbage() collectgarbage())")) {
    EXPECT_NE(found.event.change, StackChange::Unwound);
  }
}

using Listed = std::vector<std::string>;  // an opcode and its operands, as luac prints them

// Compiles the script to `dump`, and gives the instructions of each function.
std::vector<std::vector<Listed>> listingOf(const std::string& script, LuaVersion version,
                                           const std::filesystem::path& dump) {
  const std::string source = dump.string() + ".lua";
  writeFile(source, script);
  std::istringstream listing(
      shell(stockProgram("luac", version) + " -l -o " + dump.string() + " " + source).output);
  std::vector<std::vector<Listed>> functions;
  for (std::string line; std::getline(listing, line);) {
    std::istringstream words(line.substr(0, line.find(';')));
    std::uint32_t pc = 0;
    std::string word;
    if (!(words >> pc >> word) || !word.starts_with('[')) continue;
    if (pc == 1) functions.emplace_back();
    functions.back().emplace_back(std::istream_iterator<std::string>{words},
                                  std::istream_iterator<std::string>{});
  }
  return functions;
}

// Our instruction as luac would list it, given how it listed it.
Listed inLuacStyle(const Instruction& ours, const Listed& listed, LuaVersion version) {
  using enum OperandName;
  Listed words{std::string{nameOf(ours.opcode)}};
  for (auto [name, number] : ours.operands) {
    if (name == K && words.size() == listed.size()) {
      // For these two, the luac of 5.4 shows only the count that k leads to.
      const bool hidden =
          version == LuaVersion::Lua54 && (words[0] == "NEWTABLE" || words[0] == "SETLIST");
      words.back() += number == 1 && !hidden ? "k" : "";
      continue;
    }
    // Up to 5.3 constants count down from -1.
    if (version <= LuaVersion::Lua53) {
      if ((name == B || name == C) && number >= 256) number = 255 - number;
      if ((name == Bx && words[0] != "CLOSURE") || name == Ax) number = -1 - number;
    }
    if (version == LuaVersion::Lua51 && words[0] == "TEST" && name == C) words.emplace_back("0");
    words.push_back(std::to_string(number));
  }
  return words;
}

std::string operationsOn(LuaVersion version) {
  std::string script =
      "local a, t, u = 7, {1, x = 2} local b = (-a + 1) * a / 2 % 3 ^ a - #t - 200.5\n"
      "for i = 1, 2 do t[i] = a .. b if not (i < b) or i == a or i >= -3 then g = t.x end end\n"
      "for k in pairs(t) do a = k end do local c local f = function() return c end end\n"
      "u = u or not a b = select('#', ...) t.y, t[1], h = 'y', true, false u = ('s'):len() == 1\n"
      "if u then u = t[1] and t[a] or 2.0 end u = 1 + setmetatable({}, {__add = rawequal})\n";
  return script + (version >= LuaVersion::Lua53 ? "b = ~b // 2 & 3 | b >> 1 ~ 1 << b\n" : "");
}

TEST_P(TopicWitnesses, TheInstructionsThatRunAreThoseThatLuacLists) {
  const TemporaryFolder folder;
  const std::string script = operationsOn(GetParam()) + "return type(a)";
  const std::vector<Listed> listed = listingOf(script, GetParam(), folder / "code").at(0);
  std::set<Opcode> opcodes;
  for (const auto& found : record<event::Stack>(script)) {
    if (found.event.pc == 0) continue;
    const Instruction instruction =
        instructionBehind(*trace, stackStepAt(EventReader{trace}, found.step));
    const Listed& words = listed.at(found.event.pc - 1);
    EXPECT_EQ(inLuacStyle(instruction, words, GetParam()), words);
    opcodes.insert(instruction.opcode);
  }
  EXPECT_GE(opcodes.size(), 28U);
}

std::string everyOpcodeOn(LuaVersion version) {
  std::string script =
      operationsOn(version) +
      "u = {a + b, a * 1.5, a / b, a % b, a ^ 2, a + 0.5, a <= b, a < 1, a <= 1, a > 1, a == 'x'}\n"
      "u = false u = a % 2 u = b or a u = function() a = b return type(a) end u = {";
  for (int item = 0; item < 1100; ++item) script += "a,";
  script += "}\n";
  if (version >= LuaVersion::Lua53) script += "u = {a // b, a & b, a | 1, a ~ 1, a << b, a >> b}\n";
  if (version >= LuaVersion::Lua54) script += "do local closed <close> = nil end\n";
  if (version >= LuaVersion::Lua55)
    script +=
        "u = function(...v) return v[a] end u = function(...v) v[1] = 1 return ... end global n = "
        "1\n";
  return script;
}

// Each function's code must lie somewhere in luac's binary output, and decode as luac lists it.
TEST_P(TopicWitnesses, EveryOpcodeDecodesAsLuacListsIt) {
  const InstructionSet& set = releaseOf(GetParam()).instructions;
  const TemporaryFolder folder;
  std::set<std::string> unseen;
  for (const EncodedOpcode& each : set.opcodes) unseen.emplace(nameOf(each.opcode));
  const auto functions = listingOf(everyOpcodeOn(GetParam()), GetParam(), folder / "code");
  const std::string dump = readFile(folder / "code");
  for (const std::vector<Listed>& function : functions) {
    std::size_t longest = 0;
    for (std::size_t start = 0; start + 4 * function.size() <= dump.size(); ++start) {
      std::size_t pc = 0;
      for (std::uint32_t word = 0; pc < function.size(); ++pc) {
        std::memcpy(&word, &dump[start + 4 * pc], sizeof word);
        if (inLuacStyle(set.decode(word), function[pc], GetParam()) != function[pc]) break;
      }
      longest = std::max(longest, pc);
    }
    EXPECT_EQ(longest, function.size()) << testing::PrintToString(function.at(longest));
    for (const Listed& listed : function) unseen.erase(listed.front());
  }
  // These need a function with 262,144 constants, though from 5.4 any table has an EXTRAARG.
  EXPECT_THAT(unseen, testing::IsSubsetOf({"LOADKX", "EXTRAARG"}));
}

TEST_P(TopicWitnesses, TheStringTableGrowsAfterLinkingOnlyIn51) {
  const auto events = record<event::Strings>(
      "collectgarbage('stop') local t = {} for i = 1, 600 do t[i] = string.char(i % 256, 1 + (i - "
      "i % 256) / 256) end");
  int growths = 0;
  for (std::size_t at = 1; at < events.size(); ++at) {
    const event::Strings& now = events[at].event;
    for (const StringBucket& bucket : now.buckets) {
      for (const StringImage& each : bucket.chain) {
        ASSERT_EQ(each.hash % now.bucketCount, bucket.index);
      }
    }
    if (now.change != StringChange::Resized) continue;
    ++growths;
    EXPECT_EQ(now.stringCount, now.amount + (GetParam() == LuaVersion::Lua51 ? 1 : 0));
    EXPECT_EQ(events[at - 1].event.stringCount, now.stringCount);
  }
  EXPECT_GT(growths, 0);
}

TEST_P(TopicWitnesses, OutputComesAfterTheStepsThatMakeItsText) {
  const auto events = record<event::Strings>("print(12345)");
  EXPECT_EQ(textOf(events.back().event.subjects.at(0).string), "12345");
  EXPECT_GE(trace->outputs.at(0).step, events.back().step);
}

}  // namespace
}  // namespace moonscope::test
