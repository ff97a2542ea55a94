#include "tests/support/random_script.h"

#include <fmt/core.h>

#include <random>
#include <vector>

#include "core/base/numeric.h"

namespace moonscope::test {
namespace {

// No light C function is a key, as its address, and so the layout, would vary between builds.
constexpr std::string_view prelude = R"(
local objects = {{}, {}, function() end, coroutine.wrap(function() end), coroutine.create(function() end), io.stdout}
local function many(n) if n > 0 then return n, many(n - 1) end end
local function show(v)
  local kind = type(v)
  print((kind == "number" or kind == "string" or kind == "boolean") and v or kind)
end
local function count(t) local n = 0; for _ in pairs(t) do n = n + 1 end; return n end
)";

class Generator {
 public:
  explicit Generator(const ScriptRecipe& recipe) : recipe_(recipe), random_(recipe.seed) {}

  std::string sequence() {
    // Each sequence leans one way, so that some stay arrays and some never have one.
    integerShare_ = oneOf<int>({20, 60, 90, 100});
    reach_ = oneOf<int>({6, 18, 40, 140});
    used_.clear();
    std::string text = fmt::format("do (function()\nt = {}\n", constructor());
    if (below(4) == 0) text += metatable();
    for (int done = 0; done < recipe_.operations; ++done) {
      if (recipe_.intruders == Intruders::Some && below(12) == 0) text += intruder() + '\n';
      text += statement() + '\n';
    }
    return text + "end)() end\n";
  }

 private:
  // Not a standard distribution, whose results differ between libraries.
  int below(int limit) { return convert<int>(random_() % limit); }
  template <class T = std::string>
  T oneOf(const std::vector<T>& choices) {
    return choices[random_() % choices.size()];
  }

  std::string freshKey() {
    if (below(100) < integerShare_) return std::to_string(1 + below(reach_));
    switch (below(9)) {
      case 0:
        return std::to_string(below(2000) * 64 - 6400);
      case 1:
        return fmt::format("{}.{}", below(20) - 4, oneOf({"0", "0", "5", "25"}));
      case 2:
        return oneOf({"0", "-0.0", "1e308", "1/0", "-1/0", "2^53", "2^31", "-2^63", "5e-324",
                      "9223372036854775807", "4294967297", "true", "false"});
      case 3:
        return fmt::format("('x'):rep({}) .. {}", oneOf<int>({31, 39, 40, 70, 200}), below(12));
      case 4:
        return fmt::format("objects[{}]", 1 + below(6));
      case 5:
        return recipe_.collector == Collector::Running ? "{}" : "'\\0\\255'";
      default:
        return fmt::format("'k' .. {}", below(reach_));
    }
  }

  std::string key() {
    if (used_.empty() || below(3) > 0) used_.push_back(freshKey());
    return below(2) == 0 ? used_.back() : oneOf(used_);
  }

  std::string value() {
    return oneOf({std::to_string(below(100)), "1.5", "'text'", "false", "true", "{}", "many"});
  }

  std::string constructor() {
    std::string text = "{";
    for (int items = oneOf<int>({0, 0, 1, 3, 8, 17, 53}); items > 0; --items) {
      text += (below(6) == 0 ? "nil" : value()) + ", ";
    }
    for (int fields = oneOf<int>({0, 0, 1, 3, 5, 18}); fields > 0; --fields) {
      const std::string name = key();
      text += fmt::format("[{}] = {}, ", name, value());
    }
    return text + (below(4) == 0 ? fmt::format("many({})}}", below(7)) : "}");
  }

  std::string metatable() {
    return fmt::format(
        "setmetatable(t, {{{}}})\n",
        oneOf({"__index = {7, 8, k1 = 9}", "__newindex = {}", "__mode = 'k'", "__mode = 'v'",
               "__mode = 'kv'", "__newindex = rawset", "__index = function(_, k) return k end"}));
  }

  // It leaves the set of keys alone, because it can come in the middle of a traversal.
  std::string intruder() {
    const std::string subject = key();
    const std::string action = oneOf(
        {"function() end", fmt::format("function() local _ = #t, rawget(t, {}) end", subject),
         fmt::format("function() local k = {} if rawget(t, k) then t[k] = {{1}} end end", subject),
         "function() objects[1][#objects[1] % 20 + 1] = {} end"});
    if (below(3) == 0) {
      return fmt::format(
          "if newproxy then getmetatable(newproxy(true)).__gc = {0} else setmetatable({{}}, "
          "{{__gc = {0}}}) end",
          action);
    }
    const std::string mask = oneOf({"", "", "l", "cr", "crl"});
    return fmt::format("debug.sethook({}, '{}', {})", action, mask, oneOf<int>({0, 1, 3, 40}));
  }

  std::string statement() {
    const int choice = below(100);
    const std::string subject = key();
    if (choice < 36) return fmt::format("t[{}] = {}", subject, value());
    if (choice < 54) return fmt::format("t[{}] = nil", subject);
    if (choice < 62) return fmt::format("show(t[{}])", subject);
    if (choice < 74) return "show(#t)";
    if (choice < 78) return fmt::format("show((pcall(next, t, {})))", subject);
    if (choice < 82) return fmt::format("rawset(t, {}, {})", subject, value());
    const int from = 1 + below(reach_);
    const int to = from + below(12);
    if (choice < 88)
      return fmt::format("for i = {}, {} do t[i] = i end", choice % 2 == 0 ? 1 : from, to);
    if (choice < 91) return fmt::format("for i = {}, {}, -1 do t[i] = nil end", to, from);
    if (choice < 95 && recipe_.collector == Collector::Running) {
      return oneOf({"collectgarbage()", "collectgarbage('step')",
                    "for i = 1, 60 do local _ = ('g'):rep(200 + i) end"});
    }
    return oneOf({"t[#t + 1] = 0", "table.insert(t, 'last')", "table.remove(t)", "show(count(t))",
                  "pcall(table.insert, t, 1, 'first')", "for _ in ipairs({1, 2}) do end",
                  "pcall(function() t[0/0] = 1 end)", "pcall(rawset, t, nil, 1)"});
  }

  const ScriptRecipe& recipe_;
  std::mt19937 random_;
  int integerShare_ = 0;
  int reach_ = 0;
  std::vector<std::string> used_;
};

}  // namespace

std::string randomScript(const ScriptRecipe& recipe) {
  std::string text = recipe.collector == Collector::Stopped ? "collectgarbage('stop')" : "";
  text += prelude;
  Generator generator(recipe);
  for (int made = 0; made < recipe.sequences; ++made) text += generator.sequence();
  return text;
}

}  // namespace moonscope::test
