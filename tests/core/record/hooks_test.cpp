// A script's own debug hooks: they behave as in stock Lua, and hide nothing from the recorder.
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

class Hooks : public EachVersion {
 protected:
  SharedTrace expectAsStock(std::string_view script) const {
    writeFile(folder / "test.lua", script);
    SharedTrace trace = runClean(script);
    EXPECT_EQ(trace->outputText, stockOutput(GetParam(), folder / "test.lua")) << script;
    return trace;
  }

  TemporaryFolder folder;
};
INSTANTIATE_TEST_SUITE_P(, Hooks, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(Hooks, AreCalledWhenStockLuaCallsThem) {
  for (const std::string setting :
       {"'l'", "'', 1", "'', 7", "'l', 1", "'l', 5", "'cr'", "'crl', 3"}) {
    const SharedTrace trace = expectAsStock(R"(
      local log, t = {}, {}
      local function three() return 1, 2, 3 end
      local function tail(...) return three() end
      local function note(event, line) log[#log + 1] = event .. (line or "") end
      debug.sethook(note, )" + setting + R"()
      for i = 1, 4 do t[i] = {three()} t.n = #t[i] end
      for key, list in ipairs(t) do
        local function inner()
          return list[key]
        end
        t[-key] = inner() or
          tail(1, 2)
        pcall(error, t)
      end
      debug.sethook()
      print(table.concat(log, " "))
    )");
    EXPECT_EQ(finalState(trace, "t")->liveSlots, 4U);
  }
}

TEST_P(Hooks, CountTheInstructionsOfHooksAndFinalizersToo) {
  expectAsStock(R"(
    local n, t = 0, {}
    local function busy() for i = 1, 130 do t[i] = i end end
    if newproxy then getmetatable(newproxy(true)).__gc = busy else setmetatable({}, {__gc = busy}) end
    debug.sethook(function() n = n + 1 end, "", 100)
    for i = 1, 10000 do t[i % 5] = i end
    collectgarbage()
    for i = 1, 1000 do t[i % 5] = i end
    debug.sethook()
    print(n))");
}

TEST_P(Hooks, AreInheritedByCoroutines) {
  expectAsStock(R"(
    local n = 0
    debug.sethook(function() n = n + 1 end, "l", 9)
    local inside = coroutine.wrap(function()
      print(debug.gethook() ~= nil, select(2, debug.gethook()))
    end)
    inside()
    debug.sethook()
    print(n, coroutine.wrap(function() return (select(2, debug.gethook())) end)()))");
}

TEST_P(Hooks, CanReplaceThemselvesAndRaiseErrors) {
  expectAsStock(R"(
    local t = {}
    debug.sethook(function()
      debug.sethook(function() end, "", 3)
      debug.sethook()
    end, "l", 1)
    t[1] = 1
    for _, mask in ipairs{"", "l"} do
      local left = 20
      print((pcall(function()
        debug.sethook(function()
          left = left - 1
          if left == 0 then debug.sethook() error("budget") end
        end, mask, 50)
        while true do
          t[#t + 1] = {}
        end
      end)), #t)
    end)");
}

TEST_P(Hooks, CanGrowATableWhoseConstructorIsStillOpen) {
  expectAsStock(R"(
    local function three() return 1, 2, 3 end
    debug.sethook(function()
      local _, value = debug.getlocal(2, 2)
      if type(value) == "table" then value[#value + 1] = 0 end
    end, "", 1)
    local t = {1, 2, 3, three()}
    debug.sethook()
    print(#t, t[6]))");
}

TEST_P(Hooks, AndFinalizersCanRunWhileTheInterpreterCloses) {
  expectAsStock(R"(
    local function last() collectgarbage() coroutine.wrap(function() print(#{1, 2}) end)() end
    kept = newproxy and newproxy(true) or setmetatable({}, {__gc = last})
    getmetatable(kept).__gc = last)");
  if (GetParam() < LuaVersion::Lua54) return;
  expectAsStock(
      "local x <close> = setmetatable({}, {__close = function() print(#{1}) end}) os.exit(0, "
      "true)");
}

TEST_P(Hooks, RunBeforeTheInstructionWhoseTableTheyChange) {
  const SharedTrace trace = expectAsStock(R"(
    local t, n = {}, 0
    local function packs(...)
      local first = 1
      return first
    end
    debug.sethook(function()
      n = n + 1
      t[-n] = n
      local _, value = debug.getlocal(2, 1)
      if type(value) == "table" then value.seen = true end
    end, "lc")
    for i = 1, 30 do
      t[i] = i
      packs(t[-n])
    end
    debug.sethook()
    print(n, #t))");
  EXPECT_EQ(trace->adopted, 0U);
  EXPECT_GE(finalState(trace, "t")->liveSlots, 16U);
}

}  // namespace
}  // namespace moonscope::test
