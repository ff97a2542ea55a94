// The recorded stack, against stock Lua's own account of the same script.
#include <fmt/format.h>

#include <map>
#include <set>
#include <sstream>

#include "core/trace/stack_state.h"
#include "tests/core/bytecode/samples.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

using Lines = std::vector<std::string>;

std::string scriptCalled(std::string_view name) {
  return readFile(sourceFolder() / "tests/core/stack" / name);
}

// What observer.c writes.
Lines observed(LuaVersion version, std::string_view what, const std::string& script) {
  const TemporaryFolder folder;
  writeFile(folder / "test.lua", script);
  const CommandResult result = shell(fmt::format(
      "cd '{0}' && lua='{1}/.deps/lua{2}/src' && "
      "cc -w -c -finstrument-functions $lua/lapi.c $lua/ldebug.c -I/usr/include/$(cc -dumpmachine) "
      "&& "
      "cc -w -rdynamic -I$lua '{1}/tests/core/stack/observer.c' '{1}/examples/cdemo.c' *.o "
      "$(ls $lua/l*.c | grep -Ev '/(luac?|lapi|ldebug).c') -lm -ldl -DLUA_COMPAT_5_2 "
      "-DLUA_COMPAT_ALL "
      "-DLUA_USE_POSIX && "
      "./a.out {3} test.lua 2>&1 >/dev/null",
      folder.path().string(), sourceFolder().string(), versionName(version), what));
  EXPECT_EQ(result.status, 0);
  Lines lines;
  std::istringstream stream{result.output};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

class Stacks : public EachVersion {
 protected:
  // Adds up every event from the start, as no view does.
  void forEachState(const std::string& script, const auto& visit) {
    options.topics.add(Topic::Stack);
    trace = runClean(script);
    StackState state;
    for (const Found<event::Stack>& found : eventsOf<event::Stack>(trace)) {
      state.apply(found.event);
      visit(found.step, found.event, state);
    }
  }

  std::string shown(std::optional<Value> value) const {
    constexpr std::array kinds{"nil",      "",         "",         "",         "",      "table",
                               "function", "function", "userdata", "userdata", "thread"};
    if (!value) return "unused";
    if (value->is(Kind::Integer))
      return fmt::format("{:.14g}", convert<double>(value->asInteger()));
    if (value->is(Kind::Float)) return fmt::format("{:.14g}", value->asFloat());
    if (value->is(Kind::Boolean)) return value->asBoolean() ? "true" : "false";
    if (!value->is(Kind::String)) return kinds.at(ordinal(value->kind()));
    const std::string_view text = trace->strings[value->asString()];
    return fmt::format("'{}", text.substr(0, text.find('\0')).size());
  }

  std::string shown(const ThreadStack& stack, std::uint32_t first, std::uint32_t end) const {
    std::string words;
    for (std::uint32_t slot = first; slot < end; ++slot) words += " " + shown(stack.at(slot));
    return words;
  }

  std::string shown(const ThreadStack& stack, const FrameImage& frame) const {
    if (!frame.isLua()) return "C; ";
    std::string words =
        fmt::format("line {}", trace->prototype(frame.prototype)->lines.at(frame.pc - 1));
    std::uint32_t slot = frame.base;
    for (const Value local : localsOf(*trace, frame, frame.pc)) {
      const std::string_view name = trace->strings[local.asString()];
      if (!name.starts_with('(')) words += fmt::format(" {}={}", name, shown(stack.at(slot)));
      ++slot;
    }
    const SlotRange varargs = varargsOf(*trace, frame);
    for (slot = varargs.first; slot < varargs.end() && GetParam() != LuaVersion::Lua51; ++slot)
      words += " ...=" + shown(stack.at(slot));
    return words + "; ";
  }

  static void expectSame(const Lines& ours, const Lines& theirs) {
    ASSERT_GT(theirs.size(), 100U);
    for (std::size_t at = 0; at < std::min(ours.size(), theirs.size()); ++at) {
      ASSERT_EQ(ours[at], theirs[at]) << "at " << at << ", after " << ours[at > 0 ? at - 1 : 0];
    }
    EXPECT_EQ(ours.size(), theirs.size());
  }

  SharedTrace trace;
};
INSTANTIATE_TEST_SUITE_P(, Stacks, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(Stacks, FramesLocalsAndVarargsAreThoseOfGetinfoAndGetlocalBeforeEveryInstruction) {
  const std::string script =
      "do (function(...) " + everyOpcode(GetParam()) + " end)() end\n" + scriptCalled("frames.lua");
  Lines ours;
  forEachState(script, [&](Step, const event::Stack& event, const StackState& state) {
    const ThreadStack& stack = state.running();
    const bool isBeforeInstruction = event.change == StackChange::Executed ||
                                     event.change == StackChange::Called ||
                                     event.change == StackChange::Returned;
    if (!isBeforeInstruction || !stack.frame().isLua()) return;
    // The lowest hundreds of slots are not recorded while that many lie above them.
    const bool isCut = stack.top() - stack.floor > mostSlotsRecorded / 2;
    ours.push_back(isCut ? "cut"
                         : fmt::format("{}{}depth {}", shown(stack, stack.frame()),
                                       stack.depth > 1 ? shown(stack, stack.caller()) : "",
                                       stack.depth));
  });
  const Lines theirs = observed(GetParam(), "frames", script);
  EXPECT_EQ(std::ranges::count(ours, "cut"), 1);
  for (std::size_t at = 0; at < ours.size(); ++at) {
    if (ours[at] == "cut") ours[at] = theirs.at(at);
  }
  expectSame(ours, theirs);
}

// The name of the step that a function of the API makes, if any.
std::string stepNameOf(const std::string& name) {
  const std::map<std::string, std::string> macros{{"lua_tonumberx", "lua_tonumber"},
                                                  {"lua_tointegerx", "lua_tointeger"},
                                                  {"lua_tounsignedx", "lua_tounsigned"},
                                                  {"lua_newuserdatauv", "lua_newuserdata"},
                                                  {"lua_callk", "lua_call"},
                                                  {"lua_pcallk", "lua_pcall"}};
  return macros.contains(name) ? macros.at(name) : name;
}

TEST_P(Stacks, ApiStepsAreTheRealCallsAndLeaveTheSameSlots) {
  const std::string script = scriptCalled("api.lua");
  Lines ours;
  forEachState(script, [&](Step, const event::Stack& event, const StackState& state) {
    if (!event.api) return;
    const ThreadStack& stack = state.running();
    ours.push_back(stepNameOf(std::string{nameOf(event.api->function)}) +
                   shown(stack, stack.frame().base, stack.top()));
  });
  // These neither push, pop nor read a value.
  const std::set<std::string> noSteps{
      "lua_absindex",    "lua_checkstack", "lua_getallocf", "lua_getstack",       "lua_gettop",
      "lua_iscfunction", "lua_isinteger",  "lua_isnumber",  "lua_isstring",       "lua_topointer",
      "lua_type",        "lua_typename",   "lua_tothread",  "lua_numbertocstring"};
  Lines theirs;
  std::set<std::string> names;
  for (const std::string& line : observed(GetParam(), "api", script)) {
    std::string when;
    std::string function;
    std::istringstream{line} >> when >> function;
    const std::string name = stepNameOf(function);
    const bool isTwoSteps = name == "lua_call" || name == "lua_pcall" || name == "lua_error";
    if (noSteps.contains(name) || (when == "before" && !isTwoSteps)) continue;
    theirs.push_back(name + line.substr(when.size() + 1 + function.size()));
    names.insert(name);
  }
  expectSame(ours, theirs);
  EXPECT_GE(names.size(), 28U);
}

TEST_P(Stacks, ASeekGivesWhatAllTheEventsAddUpTo) {
  std::optional<EventReader> events;
  int wholes = 0;
  int compared = 0;
  forEachState(scriptCalled("frames.lua"),
               [&](Step step, const event::Stack& event, const StackState& state) {
                 const bool isWhole = event.threads && event.threads->whole;
                 wholes += isWhole ? 1 : 0;
                 if (!isWhole && ++compared % 37 != 0) return;
                 if (!events) events.emplace(trace);
                 const StackStep sought = stackStepAt(*events, step);
                 ASSERT_EQ(sought.after.threads.size(), state.threads.size());
                 for (const ThreadStack& stack : state.threads) {
                   const ThreadStack& other = sought.after.thread(stack.thread);
                   EXPECT_TRUE(other.slots == stack.slots && other.frames == stack.frames &&
                               other.upvalues == stack.upvalues)
                       << step.number;
                   EXPECT_LE(stack.frames.size(), mostSlotsRecorded);
                 }
               });
  EXPECT_GT(wholes, 5);
}

TEST_P(Stacks, WhatACalleeLeavesBehindIsNotShown) {
  bool returned = false;
  forEachState(R"(local function litter() local a, b, c, d = 701, 702, 703, 704 end
    litter()
    local x = 1
    print(x, x, x, x, x, x, {x + x, x .. x}, pcall(function() return x + {} end)))",
               [&](Step, const event::Stack& event, const StackState& state) {
                 returned = returned || event.change == StackChange::Returned;
                 const ThreadStack& stack = state.running();
                 if (!returned) return;
                 EXPECT_THAT(shown(stack, stack.floor, stack.top()),
                             testing::Not(testing::HasSubstr(" 70")));
               });
  EXPECT_TRUE(returned);
}

TEST_P(Stacks, ResultsAreWhatTheCallerGetsAndLandWhereTheFunctionWas) {
  Lines results;
  std::uint32_t origin = 0;
  forEachState(R"(local function three(...) return 1, 2, 3 end
    local function passes() return math.abs(-4) end
    local a, b = three(9) three() local c = {three()}
    local d, e = passes())",
               [&](Step, const event::Stack& event, const StackState& state) {
                 const ThreadStack& stack = state.running();
                 if (event.change == StackChange::Returning) origin = stack.frame().origin;
                 const bool ofThree =
                     event.change == StackChange::Returning && stack.frame().isLua();
                 if (!ofThree && (event.change != StackChange::Returned || stack.depth > 1)) return;
                 const SlotRange range = event.results.value();
                 results.push_back(shown(stack, range.first, range.end()));
                 EXPECT_TRUE(ofThree || range.first == origin);
               });
  EXPECT_THAT(results, testing::ElementsAre(" 1 2 3", " 1 2", " 1 2 3", "", " 1 2 3", " 1 2 3",
                                            " 4", " 4 nil", ""));
}

TEST_P(Stacks, AnUpvalueIsOpenWhileItsVariableIsOnTheStack) {
  Lines open;
  forEachState(R"(local kept = 1
    do local inner = 2 local function get() return inner end end
    local function make(given) return function() return given, kept end end
    make(3)())",
               [&](Step, const event::Stack&, const StackState& state) {
                 std::string values;
                 for (const OpenUpvalue& upvalue : state.running().upvalues) {
                   values += shown(state.running().at(upvalue.slot));
                   EXPECT_TRUE(upvalue.closure.is(Kind::LuaFunction));
                 }
                 if (open.empty() || open.back() != values) open.push_back(values);
               });
  EXPECT_THAT(open, testing::ElementsAre("", "2", "", "1", "31", "1", ""));
}

TEST_P(Stacks, AFinalizerOrAHookThatAssignsToALocalIsSeen) {
  std::string last;
  forEachState(R"(local seen = 0
    local function finalize() seen = seen + 1 end
    local function run()
      if newproxy then getmetatable(newproxy(true)).__gc = finalize else setmetatable({}, {__gc = finalize}) end
      coroutine.wrap(function() debug.sethook(function() seen = seen + 10 debug.sethook() end, "", 1) end)()
    end
    run() collectgarbage() collectgarbage() print(seen))",
               [&](Step, const event::Stack& event, const StackState& state) {
                 const ThreadStack& stack = state.running();
                 if (event.change == StackChange::Called)
                   last = shown(stack.at(stack.frameAt(1).base));
               });
  EXPECT_EQ(last + "\n", trace->outputText);
  EXPECT_EQ(last, "11");
}

TEST_P(Stacks, AnEventStaysSmallHoweverDeepTheStack) {
  std::size_t slots = 0;
  std::size_t events = 0;
  std::uint32_t deepest = 0;
  forEachState("local function f(n) if n > 0 then return 1 + f(n - 1) end return 0 end f(5000)",
               [&](Step, const event::Stack& event, const StackState& state) {
                 slots += event.edit.slots.size() + event.edit.frames.size();
                 ++events;
                 deepest = std::max(deepest, state.running().depth);
               });
  EXPECT_EQ(deepest, 5002U);
  EXPECT_LT(slots, 2 * events);
}

}  // namespace
}  // namespace moonscope::test
