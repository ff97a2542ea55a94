// Formulas against luac's listing, against the registers that real Lua is seen to use, and run as
// Lua.
#include "core/explain/bytecode/formula.h"

#include <random>
#include <set>

#include "core/explain/narration/stack/stack_facts.h"
#include "core/lua/register_use.h"
#include "tests/core/bytecode/fixture.h"
#include "tests/core/bytecode/luac_listing.h"
#include "tests/core/bytecode/samples.h"

namespace moonscope::test {
namespace {

using testing::HasSubstr;

struct Formulas : StackTraces {
  std::vector<std::string> listingOf(std::string_view script, std::size_t function = 0) const {
    const SharedTrace trace = runClean(script);
    const PrototypeImage& listed = trace->prototypes.at(function);
    std::vector<std::string> lines;
    for (std::uint32_t pc = 1; pc <= listed.code.size(); ++pc)
      lines.push_back(formulaOf(*trace, listed, pc, text).line());
    return lines;
  }
};
INSTANTIATE_TEST_SUITE_P(, Formulas, testing::ValuesIn(installedVersions()), versionLabel);

// Its jump target, and each constant, upvalue and metamethod.
void expectWhatLuacRemarks(const Formula& formula, const LuacInstruction& listed) {
  std::smatch match;
  if (std::regex_match(listed.comment, match, std::regex{R"((?:exit )?to (\d+))"})) {
    EXPECT_EQ(formula.target, std::stoul(match[1]));
    return;
  }
  // These give counts, addresses or a name that only an error would use.
  const std::set<std::string> unlike{"CALL",    "TAILCALL", "RETURN",  "VARARG", "LOADNIL",
                                     "CLOSURE", "NEWTABLE", "SETLIST", "ERRNNIL"};
  if (unlike.contains(listed.opcode)) return;
  std::istringstream words{listed.comment};
  for (std::string word; words >> word;) {
    std::erase(word, '"');
    if (listed.opcode.starts_with("MMBIN") && !word.starts_with("__")) continue;
    if (word != "-") {
      EXPECT_THAT(formula.line(), HasSubstr(word));
    }
  }
}

// A register goes by the name of the local in it. Any other name is of a local that is soon there.
void expectNamesOfLocals(const Formula& formula, const LuacFunction& function, std::uint32_t pc) {
  const auto localIn = [&](std::uint32_t index, std::uint32_t at) -> std::string {
    for (const LuacLocal& local : function.locals) {
      if (local.first <= at && at < local.end && index-- == 0) return local.name;
    }
    return {};
  };
  for (const FormulaTerm& term : formula.terms) {
    if (!term.inRegister) continue;
    const std::string named = term.named.substr(0, term.named.find("…"));
    const std::string number = fmt::format("R{}", *term.inRegister);
    std::string local = localIn(*term.inRegister, pc);
    if (local.empty() && named == number) continue;
    const int direction = nameOf(formula.opcode).find("FOR") != std::string::npos &&
                                  formula.opcode != opcode("FORPREP") &&
                                  formula.opcode != opcode("TFORPREP")
                              ? -1
                              : 1;
    for (std::uint32_t at = pc; local.empty() && at - 1 < function.code.size(); at += direction)
      local = localIn(*term.inRegister, at);
    EXPECT_EQ(named, local.starts_with('(') ? number : local);
  }
}

TEST_P(Formulas, SayWhatLuacLists) {
  std::set<std::string> unseen;
  for (const EncodedOpcode& each : set.opcodes) unseen.emplace(nameOf(each.opcode));
  for (const std::string& script :
       {everyOpcode(GetParam()), readFile(dataFolder() / "programs/coroutines.lua"),
        readFile(dataFolder() / "programs/metatables.lua")}) {
    const SharedTrace trace = runClean(script);
    const std::vector<LuacFunction> functions = luacListing(script, GetParam());
    ASSERT_EQ(trace->prototypes.size(), functions.size());
    for (const PrototypeImage& function : trace->prototypes) {
      const LuacFunction& listed = functions[function.id.value];
      ASSERT_EQ(function.code.size(), listed.code.size());
      for (std::uint32_t pc = 1; pc <= function.code.size(); ++pc) {
        const Formula formula = formulaOf(*trace, function, pc, text);
        SCOPED_TRACE(fmt::format("line {}: {}", listed.code[pc - 1].line, formula.line()));
        ASSERT_EQ(nameOf(formula.opcode), listed.code[pc - 1].opcode);
        ASSERT_FALSE(formula.terms.empty());
        expectWhatLuacRemarks(formula, listed.code[pc - 1]);
        expectNamesOfLocals(formula, listed, pc);
        unseen.erase(listed.code[pc - 1].opcode);
      }
    }
  }
  // These need a function with 262,144 constants, though from 5.4 any table has an EXTRAARG.
  EXPECT_THAT(unseen, testing::IsSubsetOf({"LOADKX", "EXTRAARG"}));
}

TEST_P(Formulas, NameTheRegistersThatAreUsed) {
  const SharedTrace trace = runClean(everyOpcode(GetParam()));
  for (const PrototypeImage& function : trace->prototypes) {
    for (std::uint32_t pc = 1; pc <= function.code.size(); ++pc) {
      const Formula formula = formulaOf(*trace, function, pc, text);
      const RegisterUse use = registerUse(set, function.code, pc - 1);
      for (const FormulaTerm& term : formula.terms) {
        // A name without a value stands for a variable: one to close, or 5.5's vararg table.
        if (!term.inRegister || term.role == TermRole::Words ||
            formula.line().find("close ") != std::string::npos ||
            (formula.opcode == opcode("GETVARG") && term.operand == OperandName::B))
          continue;
        EXPECT_TRUE((term.role == TermRole::Result ? use.writes : use.reads)[*term.inRegister])
            << formula.line() << ": " << term.named;
      }
    }
  }
}

TEST_P(Formulas, WithValuesAreTrueAsLua) {
  const SharedTrace trace = runClean(everyOpcode(GetParam()));
  const EventReader events{trace};
  std::string checks;
  std::set<Opcode> checked;
  for (const Step step : trace->topicSteps.at(ordinal(Topic::Stack))) {
    const StackStep stack = stackStepAt(events, step);
    if (stack.event.change != StackChange::Executed) continue;
    const InstructionInHand inHand = instructionInHand(*trace, stack);
    const Formula formula = formulaOf(*trace, *inHand.function, inHand.pc, text, inHand.execution);
    const bool plain = std::ranges::all_of(formula.terms, [](const FormulaTerm& term) {
      return term.role == TermRole::Words || term.role == TermRole::Target ||
             (term.value && term.value->kind() <= Kind::String);
    });
    const std::string line = formula.line(&FormulaTerm::valued);
    const OpcodeFamily family = familyOf(formula.opcode);
    if (!plain || line.find("…") != std::string::npos) continue;
    if (family == OpcodeFamily::Test) {
      checks += fmt::format("same({}, not not ({}))\n", stack.event.next == formula.target,
                            line.substr(2, line.find(" goto") - 2));
    } else if (family <= OpcodeFamily::Concat && formula.terms.at(1).named.starts_with(" = ") &&
               family != OpcodeFamily::NewTable && family != OpcodeFamily::GetGlobal) {
      // Brackets keep a negative number whole beside ^.
      std::string right;
      for (std::size_t at = 1; at < formula.terms.size(); ++at) {
        const FormulaTerm& term = formula.terms[at];
        right += term.value ? "(" + term.valued + ")" : term.valued;
      }
      checks += fmt::format("same({}, {})\n", formula.terms[0].valued,
                            right.substr(3, right.find("; goto") - 3));
    } else {
      continue;
    }
    checked.insert(formula.opcode);
  }
  const TemporaryFolder folder;
  writeFile(folder / "checks.lua",
            "local function same(a, b) if a ~= b and not (type(a) == 'number' and math.abs(a - b) "
            "< 1e-9) then error(tostring(a) .. ' ' .. tostring(b), 2) end end\n" +
                checks + "print('all true')");
  EXPECT_EQ(stockOutput(GetParam(), folder / "checks.lua"), "all true\n");
  EXPECT_GE(checked.size(), set.has(opcode("MMBIN")) ? 40U : 16U);
}

TEST_P(Formulas, UseTheScriptsOwnNames) {
  constexpr std::string_view script =
      "local function add(a, b)\n local sum = a + b\n return sum\nend\n"
      "local x = 2\nlocal y = add(x, 3)\nlocal t = {n = y}\n"
      "for i = 1, 2 do t[i] = function() return x end end\nfor k, v in pairs(t) do x = v end";
  const std::vector<std::string> chunk = listingOf(script);
  EXPECT_THAT(chunk,
              testing::IsSupersetOf({"add = fn at line 1", "x = 2", "R2 = add", "R3 = x", "R4 = 3",
                                     "y = R2(R3, R4)", "t = {}", "t.n = y", "x = v"}));
  EXPECT_THAT(chunk, testing::Contains(testing::StartsWith("for i = R4, R5, ")));
  EXPECT_THAT(chunk, testing::Contains(testing::StartsWith("k, v = R4(R5, ")));
  EXPECT_EQ(std::ranges::count(chunk, "capture x"), set.habits.listsCapturesInCode ? 1 : 0);
  EXPECT_THAT(listingOf(script, 1), testing::IsSupersetOf({"sum = a + b", "return sum", "return"}));
  EXPECT_THAT(listingOf(script, 2), testing::Contains("R0 = x"));
}

TEST_P(Formulas, NumberTheItemsOfALongConstructor) {
  std::string script = "local t = {";
  constexpr int items = 26'001;  // more than the count's own bits can say, on every version
  for (int item = 0; item < items; ++item) script += "true,";
  std::string last;
  for (const std::string& line : listingOf(script + "}")) {
    if (line.find("] = ") != std::string::npos) last = line;
  }
  EXPECT_THAT(last, HasSubstr("26001] = R1"));
}

TEST_P(Formulas, HaveBitFieldsThatMakeUpTheWordAndSurviveAnyCode) {
  const SharedTrace trace = runClean("local a = 1");
  PrototypeImage function = trace->prototypes.at(0);
  std::mt19937 random{ordinal(GetParam())};
  function.code.resize(5000);
  for (std::uint32_t& word : function.code) word = random();
  for (std::uint32_t pc = 1; pc <= function.code.size(); ++pc) {
    const std::uint32_t word = function.code[pc - 1];
    std::uint64_t rebuilt = 0;
    unsigned bits = 0;
    for (const BitField& field : bitFieldsOf(set, word, formulaOf(*trace, function, pc, text))) {
      const std::int64_t bias = field.name[0] == 's' ? (1 << (field.bits.count - 1)) - 1 : 0;
      rebuilt = (rebuilt << field.bits.count) + field.value + bias;
      bits += field.bits.count;
    }
    ASSERT_EQ(bits, 32U);
    ASSERT_EQ(rebuilt, word);
  }
}

}  // namespace
}  // namespace moonscope::test
