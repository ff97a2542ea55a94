// The witnesses are the handlers themselves: each stores itself and its operands in `log`.
#include "core/text/literal.h"
#include "core/text/words.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

ON_EVERY_VERSION(Metamethods);

constexpr std::string_view loggingHandlers = R"lua(
  log = {}
  local function handlers(names, result)
    local fields = {}
    for name in names:gmatch("%a+") do
      local function handler(first, second)
        log.handler = handler
        log.first = first
        if not (" unm bnot len call close newindex index "):find(" " .. name .. " ") then
          log.second = second
        end
        if name ~= "call" then return result end
      end
      fields["__" .. name] = handler
    end
    return fields
  end
  local every = "add sub mul div idiv mod pow band bor bxor shl shr concat eq lt le " ..
                "unm bnot len call close index newindex"
  local function new(fields) return setmetatable({}, fields) end
  local function try(source, ...)
    local chunk = (loadstring or load)("local a, b = ... " .. source)
    if chunk and not pcall(chunk, ...) then log.failed = true end
  end
)lua";

class CallsAndSteps {
 public:
  explicit CallsAndSteps(const SharedTrace& trace) : events_(trace) {
    const TableId log = tableNamed(trace, "log");
    for (Step step{1}; step <= trace->lastStep(); step = step.next()) {
      const OperationSpan operation = events_.at(step).operation;
      if (operation.table == log && operation.kind == OperationKind::Set) {
        if (operation.first == step) readLog(operation);
      } else if (events_.endOfOperation(step) == step) {
        readEnd(operation, events_.at(step).event);
      }
    }
  }

  std::vector<std::string> logged;
  std::vector<std::string> recorded;

 private:
  std::string of(Value value) const { return literal(events_.trace(), value) + " "; }

  void readLog(const Operation& store) {
    const std::string_view field = events_.trace().strings[store.key.asString()];
    if (field == "failed") {
      // Errors without a metatable have no steps.
      if (std::exchange(awaitsError_, false)) logged.emplace_back("error");
    } else if (field == "handler") {
      logged.push_back(of(store.value));
    } else {
      logged.back() += of(store.value);
    }
  }

  void readEnd(const OperationSpan& operation, const Event& last) {
    const bool isOperator = operation.kind == OperationKind::Metamethod;
    if (const auto* consult = std::get_if<event::Consult>(&last);
        consult != nullptr && isOperator) {
      const bool closesLater =
          consult->metamethod == Metamethod::Close && !consult->handler.isNil();
      if (consult->metamethod == Metamethod::Equal || closesLater) return;
      recorded.emplace_back("error");
      awaitsError_ = true;
    }
    const auto* follow = std::get_if<event::Follow>(&last);
    if (follow == nullptr || !follow->handler.is(Kind::LuaFunction)) return;
    std::string operands = of(isOperator ? operation.key : Value::table(operation.table));
    if (isBinary(follow->metamethod)) {
      const bool isDerived = metamethodOf(events_, operation) != follow->metamethod;
      operands = isDerived ? of(operation.value) + operands : operands + of(operation.value);
    }
    recorded.push_back(of(follow->handler) + operands);
  }

  EventReader events_;
  bool awaitsError_ = false;
};

TEST_P(Metamethods, OfOperatorsAreThoseThatLuaCalls) {
  const CallsAndSteps run{runClean(std::string{loggingHandlers} + R"lua(
    local all, copy = handlers(every, "result"), {}
    for name, handler in pairs(all) do copy[name] = handler end
    local vector = require("cdemo").vector(1, 2)
    for name, handler in pairs(handlers(every, "result")) do getmetatable(vector)[name] = handler end
    local operands = {new(all), new(all), new(copy), new(handlers(every, "result")),
      new(handlers("lt add")), new({}), {}, vector, require("cdemo").vector(1, 2), 7, true}
    for operator in ("+ - * / // % ^ & | ~ << >> .. == ~= < <= > >="):gmatch("%S+") do
      for _, a in ipairs(operands) do
        for _, b in ipairs(operands) do try("return a " .. operator .. " b", a, b) end
        for constant in ("1 -3 2.0 0.5 100000"):gmatch("%S+") do
          try("return a " .. operator .. " (" .. constant .. ")", a)
          try("return (" .. constant .. ") " .. operator .. " a", a)
        end
      end
    end
    for _, a in ipairs(operands) do
      for _, source in ipairs{"return -a", "return ~a", "return #a", "a(1)", "return a(1)",
          "return a.x", "a.x = 1", "for _ in a do end", "return 'x' .. a .. 'y' .. 1",
          "return a .. b .. a", "return a < 'x'"} do
        try(source, a, operands[4])
      end
    end)lua")};
  EXPECT_GT(run.logged.size(), 1000U);
  EXPECT_EQ(run.recorded, run.logged);
}

TEST_P(Metamethods, OfChainsAndClosingAreThoseThatLuaCalls) {
  const CallsAndSteps run{runClean(std::string{loggingHandlers} + R"lua(
    local a, b = new(handlers(every)), new(handlers(every))
    local link = new({__index = a, __newindex = a, __call = a})
    for _, source in ipairs{"return a.x", "a.x = 1", "a()"} do try(source, link) end
    for _, source in ipairs{
        "local x <close>, y = a, 1 local z <close> = b",
        "do local x <close> = a end local z <close> = b return 1",
        "local x <close> = a local z <close> = b error('x')",
        "local x <close> = a getmetatable(a).__close = getmetatable(b).__close",
        "for i = 1, 3 do local x <close> = a if i == 2 then break end end",
        "for _ in next, {1}, nil, b do end",
        "local x <close> = setmetatable({}, {})",
        [[local co = coroutine.create(function() local x <close> = a coroutine.yield() end)
          coroutine.resume(co) local z <close> = b coroutine.close(co)]]} do
      try(source, a, b)
    end)lua")};
  EXPECT_GE(run.logged.size(), GetParam() >= LuaVersion::Lua54 ? 15U : 3U);
  EXPECT_EQ(run.recorded, run.logged);
}

TEST_P(Metamethods, AHandlerThatLoopsOrIsCalledByHandIsCountedOnce) {
  const auto follows = eventsOf<event::Follow>(runClean(R"lua(
    local function join(a, b) while a < 3 do a = a + 1 end return a end
    local object = setmetatable({}, {__concat = join})
    return 0 .. object, join(0, object))lua"));
  EXPECT_EQ(follows.size(), 1U);
}

TEST_P(Metamethods, AConsultationNamesTheObjectsOwnMetatable) {
  const SharedTrace trace = runClean(R"lua(
    local empty, full = {}, {__add = print, key = 1}
    local a, b = setmetatable({}, empty), setmetatable({}, full)
    return a + b, b.key, ("library"):upper())lua");
  std::vector<std::string> asked;
  for (const auto& found : eventsOf<event::Consult>(trace)) {
    asked.push_back(fmt::format("{} {}.{} {}", literal(*trace, found.event.object),
                                tableName(*trace, found.event.metatable),
                                nameOf(found.event.metamethod),
                                literal(*trace, found.event.handler)));
  }
  EXPECT_THAT(asked,
              testing::ElementsAre("a empty.__add nil", "b full.__add print", "b full.__index nil",
                                   "\"library\" string metatable.__index string"));
}

TEST_P(Metamethods, TheSearchForAConcatenatorComesBeforeItsCall) {
  options.topics.add(Topic::Stack);
  const SharedTrace trace = runClean(R"lua(
    local object = setmetatable({}, {__concat = function(a, b) return b end})
    local joined = "x" .. object .. object)lua");
  const EventReader events{trace};
  const auto follows = eventsOf<event::Follow>(trace);
  EXPECT_EQ(follows.size(), 2U);
  for (const auto& follow : follows)
    EXPECT_EQ(std::get<event::Stack>(events.at(follow.step.next()).event).change,
              StackChange::Called);
}

TEST_P(Metamethods, AStringAsksItsMetatableAsOftenAsLuaCallsTheHandlers) {
  const SharedTrace trace = runClean(R"lua(
    local calls, strings = 0, getmetatable("")
    local function count() calls = calls + 1 return 1 end
    strings.__index, strings.__add = count, count
    local ten = "10"
    local results = {ten.len, ten + 1, 1 + ten, #ten, ten .. 1}
    io.write(calls))lua");
  EXPECT_EQ(std::to_string(eventsOf<event::Follow>(trace).size()), trace->outputText);
}

TEST_P(Metamethods, OnlyTheFirstLookupsOfStringsHaveSteps) {
  const SharedTrace trace = runClean("for _ = 1, 1500 do local n = ('moon'):len() end");
  EXPECT_EQ(eventsOf<event::Consult>(trace).size(), 1000U);
  EXPECT_TRUE(trace->scriptTables.empty());
}

}  // namespace
}  // namespace moonscope::test
