#include "tests/core/objects/heaps.h"

#include <fmt/format.h>

#include <random>

namespace moonscope::test {

const Text& inEnglish() {
  static const Text text = *Text::load(sourceFolder() / "assets", Language::English);
  return text;
}

std::string randomHeapScript(std::uint32_t seed, std::uint32_t statements) {
  constexpr auto places = std::to_array<std::string_view>({"a", "b", "c", "d", "e", "G1", "G2"});
  constexpr auto forms = std::to_array<std::string_view>({
      "{0} = new({{}})",
      "{0} = new({{{1}, x = {2}}})",
      "{0} = new(setmetatable({{[{1} or 1] = {2}}}, {{__mode = 'k'}}))",
      "{0} = new(setmetatable({{{1}, y = {2}}}, {{__mode = 'v'}}))",
      "{0} = new(setmetatable({{[{1} or 1] = {2}}}, {{__mode = 'kv'}}))",
      "do local key = new({{}}) {0} = new(setmetatable({{[key] = {{key, {1}}}}}, {{__mode = "
      "'k'}})) end",
      "{0} = nil",
      "{0}, {1} = nil, nil",
      "{0} = {1}",
      "put({0}, 'x', {1})",
      "put({0}, {1}, {2})",
      "put({0}, 'x', nil)",
      "{0} = type({1}) == 'table' and rawget({1}, 'x') or nil",
      "if type({0}) == 'table' and type({1}) == 'table' and not getmetatable({0}) then "
      "setmetatable({0}, {1}) end",
      "{0} = new(box({1}))",
      "do local shared = {2} {0} = new(function(v) shared = v end) {1} = new(function() return "
      "shared end) end",
      "if type({0}) == 'function' then pcall({0}, {1}) end",
      "if type({0}) == 'function' and debug.getupvalue({0}, 1) == 'held' then "
      "debug.setupvalue({0}, 1, {1}) end",
      "{0} = new(coroutine.create(keeper)) coroutine.resume({0}, {1})",
      "{0} = new(coroutine.wrap(keeper)) {1} = {0}({2})",
      "if type({0}) == 'thread' then {1} = select(2, coroutine.resume({0}, {2})) end",
      "{0} = finalizable({1}, false)",
      "{0} = finalizable({1}, true)",
      "{0} = new(cdemo.vector(1, 2)) attach({0}, {{{1}}})",
      "rescued = nil",
      "pcall(function(t) local lost = new({{t}}) {0} = new(function() return lost end) error('x') "
      "end, {1})",
      "collect()",
      "collect({0}, new({{{1}}}))",
      "coroutine.wrap(function(t) local inner = new({{t}}) collect() end)({0})",
  });
  std::string script = R"(collectgarbage() collectgarbage("stop")
census = setmetatable({}, {__mode = "k"})
local cdemo, made, finalized = require("cdemo"), 0, {}
local function new(object) made = made + 1 census[object] = made return object end
local function put(t, key, value) if type(t) == "table" and key then rawset(t, key, value) end end
local function box(held) return function(v) held = v or held end end
local function keeper(kept)
  while true do kept = coroutine.yield(new(function() return kept end)) or kept end
end
local attach = debug.setuservalue or debug.setfenv
local function finalizable(held, rescues)
  local number = made + 1
  local function finalize(object)
    finalized[#finalized + 1] = number
    if rescues then rescued = object end
    return held
  end
  if not newproxy then return new(setmetatable({}, {__gc = finalize})) end
  local proxy = new(newproxy(true))
  getmetatable(proxy).__gc = finalize
  return proxy
end
local function collect(first, second)
  collectgarbage() collectgarbage("stop")
  local left = {}
  for _, number in pairs(census) do left[#left + 1] = number end
  table.sort(left) table.sort(finalized)
  io.write(table.concat(left, " ") .. " | " .. table.concat(finalized, " ") .. "\n")
  finalized = {}
end
local a, b, c, d, e
)";
  std::mt19937 random{seed};
  const auto any = [&](const auto& list) { return list.at(random() % list.size()); };
  for (std::uint32_t count = 0; count < statements; ++count) {
    const std::array chosen{any(places), any(places), any(places)};
    script += fmt::format(fmt::runtime(any(forms)), chosen[0], chosen[1], chosen[2]) + '\n';
  }
  return script + "collect()\n";
}

void forEachGraph(const SharedTrace& trace, const GraphVisit& visit) {
  Replay replay{trace};
  for (const Found<event::Objects>& found : eventsOf<event::Objects>(trace)) {
    replay.seek(found.step);
    visit(found.event, ObjectGraph{*trace, replay.world()}, found.step);
  }
}

void atStep(const SharedTrace& trace, ObjectChange change,
            const std::function<void(const ObjectGraph&)>& visit) {
  int visits = 0;
  forEachGraph(trace, [&](const event::Objects& event, const ObjectGraph& graph, Step /*step*/) {
    if (event.change != change) return;
    ++visits;
    visit(graph);
  });
  EXPECT_GT(visits, 0) << nameOf(change);
}

}  // namespace moonscope::test
