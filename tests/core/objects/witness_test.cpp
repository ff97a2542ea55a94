// The graph, against what Lua's collector does and what its debug library finds.
#include <fmt/format.h>

#include <map>
#include <set>

#include "core/text/literal.h"
#include "tests/core/objects/heaps.h"

namespace moonscope::test {
namespace {

// The sandbox blocks much of the debug library.
struct GraphWitness : EachVersion {
  GraphWitness() { options.trusted = true; }
};
INSTANTIATE_TEST_SUITE_P(, GraphWitness, testing::ValuesIn(installedVersions()), versionLabel);

constexpr std::uint32_t randomHeaps = sanitized ? 2 : 16;

std::map<std::int64_t, Value> censusIn(const ObjectGraph& graph) {
  std::map<std::int64_t, Value> census;
  if (const auto table = graph.trace().findTable("census", graph.trace().lastStep())) {
    graph.forEachReference(Value::table(*table), [&](const Reference& entry) {
      if (entry.role == LinkRole::Entry) census[entry.target.asInteger()] = entry.name;
      return true;
    });
  }
  return census;
}

std::set<std::string> namesWhere(const ObjectGraph& graph, const auto& picks) {
  std::set<std::string> names;
  graph.forEachObject([&](Value object) {
    if (graph.isColored(object) && picks(object)) names.insert(literal(graph.trace(), object));
  });
  return names;
}

// As the script prints it. The vectors' finalizer is in C, and does not report.
std::string predictionOf(const ObjectGraph& graph) {
  std::vector<std::int64_t> left;
  std::vector<std::int64_t> finalized;
  for (const auto& [number, object] : censusIn(graph)) {
    const Fate fate = graph.reach().fateOf(object);
    bool isVector = false;
    for (const ObjectLink& link : graph.linksOf(object))
      isVector = isVector || (link.role == LinkRole::Metatable &&
                              graph.reach().fateOf(link.target) == Fate::Reachable &&
                              routeTo(graph, link.target, inEnglish()).starts_with("registry"));
    if (fate != Fate::Garbage) left.push_back(number);
    if (fate == Fate::Finalized && graph.finalizerOf(object) != Finalizer::None && !isVector)
      finalized.push_back(number);
  }
  return fmt::format("{} | {}\n", fmt::join(left, " "), fmt::join(finalized, " "));
}

TEST_P(GraphWitness, WhatItCallsUnreachableIsWhatAFullCollectionFreesOrFinalizes) {
  options.topics.add(Topic::Gc);
  std::size_t everFreed = 0;
  for (std::uint32_t seed = 0; seed < randomHeaps; ++seed) {
    const std::string script = randomHeapScript(seed, 120);
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const SharedTrace trace = runClean(script);
    std::string predicted;
    std::set<std::string> garbage;
    std::set<std::string> unfreed;
    forEachGraph(trace, [&](const event::Objects& event, const ObjectGraph& graph, Step /*step*/) {
      const auto hasColor = [&](GcColor color) {
        return [&graph, color](Value each) { return graph.colorOf(each) == color; };
      };
      if (event.change == ObjectChange::Whitened) {
        predicted += predictionOf(graph);
        unfreed = garbage = namesWhere(
            graph, [&](Value each) { return graph.reach().fateOf(each) == Fate::Garbage; });
        everFreed += garbage.size();
      } else if (event.marking && event.marking->part == event.marking->parts) {
        EXPECT_EQ(namesWhere(graph, hasColor(GcColor::White)), garbage);
      } else if (event.change == ObjectChange::Marked) {
        EXPECT_EQ(namesWhere(graph, hasColor(GcColor::Dead)), garbage);
      }
      for (const Value object : event.freed) unfreed.erase(literal(*trace, object));
      if (event.change == ObjectChange::Rested) {
        EXPECT_THAT(unfreed, testing::IsEmpty());
      }
    });
    // The first collection comes before the census, and prints nothing.
    ASSERT_EQ(predicted, " | \n" + trace->outputText);
  }
  EXPECT_GT(everFreed, 20 * randomHeaps);
}

// Each step takes the values that the last one has found to all that such a link leads to.
constexpr std::string_view pathWalker = R"(
local function walk(number, ...)
  local found = {[debug.getregistry()] = true, [_G] = true, main = true}
  for _, step in ipairs({...}) do
    local role, name, reached = step[1], step[2], {}
    local function add(value) if value ~= nil then reached[value] = true end end
    for holder in pairs(found) do
      local kind = holder == "main" and "thread" or type(holder)
      if role == "metatable" then add(debug.getmetatable(holder)) end
      if kind == "table" and (role == "key" or role == "entry") then
        for key, value in next, holder do
          if role == "key" then add(key) end
          if role == "entry" and (key == name or name == nil and type(key) ~= "string") then add(value) end
        end
      elseif kind == "userdata" and (role == "user_value" or role == "environment") then
        add(((debug.getuservalue or debug.getfenv)(holder)))
      elseif kind == "function" and role == "upvalue" then
        for index = 1, debug.getinfo(holder, "u").nups do
          local called, value = debug.getupvalue(holder, index)
          if called == name or index == name then add(value) end
        end
      elseif kind == "thread" and (role == "frame" or role == "local" or role == "temporary") then
        for level = 0, 5 do
          local function ask(what, ...)
            if holder == "main" then return pcall(what, level, ...) end
            return pcall(what, holder, level, ...)
          end
          local _, frame = ask(debug.getinfo, "f")
          if role == "frame" and type(frame) == "table" then add(frame.func) end
          for index = 1, 60 do
            local works, called, value = ask(debug.getlocal, index)
            if not works or not called then break end
            if (role == "local" and called == name or role == "temporary") then add(value) end
          end
        end
      end
    end
    found = reached
  end
  for object in pairs(found) do if census[object] == number then return io.write("+") end end
  io.write(" no path to ", number)
end
)";

// Empty where 5.1 gives Lua code no way: into the upvalues of a C function.
std::string walkAlong(const ObjectGraph& graph, std::int64_t number, Value object) {
  std::string call = fmt::format("walk({}", number);
  for (const Hop& hop : graph.reach().pathTo(object)) {
    const Value name = hop.reference.name;
    if (hop.holder == theRoots || hop.holder.is(Kind::Upvalue)) continue;
    if (hop.holder.is(Kind::CFunction) && graph.trace().info.version == LuaVersion::Lua51)
      return "";
    call += fmt::format(
        ", {{'{}', {}}}", nameOf(hop.reference.role),
        name.is(Kind::String) || name.is(Kind::Integer) ? literal(graph.trace(), name) : "nil");
  }
  return call + ")\n";
}

TEST_P(GraphWitness, EveryPathCanBeWalkedWithTheDebugLibrary) {
  options.topics.add(Topic::Objects);
  std::size_t walked = 0;
  for (std::uint32_t seed = 100; seed < 100 + randomHeaps; ++seed) {
    const std::string script = randomHeapScript(seed, 80);
    std::string walks;
    std::size_t paths = 0;
    atStep(runClean(script), ObjectChange::Ended, [&](const ObjectGraph& graph) {
      for (const auto& [number, object] : censusIn(graph)) {
        const std::string walk =
            graph.reach().fateOf(object) == Fate::Reachable ? walkAlong(graph, number, object) : "";
        paths += walk.empty() ? 0 : 1;
        walks += walk;
      }
    });
    const std::string output =
        run(fmt::format("{}{}{}", script, pathWalker, walks), options)->outputText;
    EXPECT_EQ(output.substr(output.rfind('\n') + 1), std::string(paths, '+'))
        << "seed " << seed << "\n"
        << walks;
    walked += paths;
  }
  EXPECT_GT(walked, 4 * randomHeaps);
}

// The script writes each answer in one piece. `ours` is asked at the last step before it.
void expectGraphToAnswer(const SharedTrace& trace,
                         const std::function<std::string(const ObjectGraph&, Step)>& ours) {
  ASSERT_FALSE(trace->outputs.empty());
  Replay replay{trace};
  for (const Output& output : trace->outputs) {
    replay.seek(replay.events().latestStep(Topic::Gc, output.step).value());
    const std::string answer = ours(ObjectGraph{*trace, replay.world()}, output.step);
    if (trace->textOf(output) == "begin") continue;
    EXPECT_EQ(answer, trace->textOf(output)) << "after step " << output.step.number;
  }
}

TEST_P(GraphWitness, VariablesAreThoseOfGetlocal) {
  options.topics.add(Topic::Objects);
  const SharedTrace trace = runClean(R"(
    local function report()
      local words = ""
      for level = 9, 2, -1 do
        for index = 1, debug.getinfo(level) and 30 or 0 do
          local name, value = debug.getlocal(level, index)
          if name and name:match("^%a$") then words = words .. name .. "=" .. tostring(value) .. " " end
        end
      end
      io.write(words)
    end
    local a, b = 1, false
    local function deeper(n, ...)
      local m = n * 2
      a = a + 1
      if n > 0 then deeper(n - 1, ...) else report() end
    end
    deeper(2, "extra")
    for i = 1, 2 do local j = -i report() end
    do local x = 5 end report()
    if b then local y = 6 end report()
    local function tail(t) return deeper(t) end
    tail(0)
    pcall(function(p) local q = 8 error() end, 7) report()
    table.sort({2, 1}, function(l, r) report() return l < r end)
    local _ = setmetatable({}, {__index = function(_, k) b = true report() end})[3]
    local function set() debug.setlocal(2, 2, 40) end
    set() report()
    coroutine.wrap(function(c) local d = 2 coroutine.yield() end)(1) report()
    coroutine.wrap(function(c) local d = 2 report() end)(1)
  )");
  expectGraphToAnswer(trace, [&](const ObjectGraph& graph, Step /*step*/) {
    std::string words;
    for (const ObjectLink& link : graph.linksOf(graph.runningThread())) {
      const std::string_view name =
          link.role == LinkRole::Local ? trace->strings[link.name.asString()] : "";
      if (name.size() == 1 && name != "_")
        words += fmt::format("{}={} ", name, literal(*trace, link.target));
    }
    return words;
  });
}

// Counts what the steps since the last answer have.
void expectTotals(const SharedTrace& trace,
                  const std::function<std::size_t(const event::Objects&)>& countIn) {
  const auto events = eventsOf<event::Objects>(trace);
  auto next = events.begin();
  expectGraphToAnswer(trace, [&](const ObjectGraph& /*graph*/, Step step) {
    std::size_t total = 0;
    for (; next != events.end() && next->step <= step; ++next) total += countIn(next->event);
    return std::to_string(total);
  });
}

TEST_P(GraphWitness, AsManyObjectsAreFreedAsAWeakTableLoses) {
  options.topics.add(Topic::Objects);
  expectTotals(runClean(R"(
    local seen, keep = setmetatable({}, {__mode = "v"}), {}
    local function fill(count, make) for i = 1, count do keep[i] = make(i) seen[i] = keep[i] end end
    local function lose(count, make)
      fill(count, make)
      collectgarbage() collectgarbage() collectgarbage() io.write("begin")
      for i = 1, count do keep[i] = nil end
      collectgarbage()
      local lost = 0
      for i = 1, count do lost = lost + (seen[i] and 0 or 1) end
      io.write(lost)
    end
    local makers = {function(i) return {seen, i, i, i, x = i} end, function() return coroutine.create(fill) end,
      function() return newproxy and newproxy() or {} end}
    lose(500, makers[1]) lose(70, makers[2]) lose(3, makers[3])
  )"),
               [](const event::Objects& event) { return event.freed.size(); });
}

TEST_P(GraphWitness, AsManyFinalizersAreCalledAsTheScriptCounts) {
  options.topics.add(Topic::Gc);
  expectTotals(runClean(R"(
    local ran, files = 0
    local function close() ran = ran + 1 end
    local function open()
      if not newproxy then return setmetatable({}, {__gc = close}) end
      newproxy(true)
      local file = newproxy(true)
      getmetatable(file).__gc = close
      return file
    end
    local function report() local count = ran ran = 0 io.write(count) end
    local function fill(count) files = {} for i = 1, count do files[i] = open() end files = nil end
    fill(100) collectgarbage() report()
    collectgarbage() report()
    fill(3000) collectgarbage() report()
    if _VERSION >= "Lua 5.4" then collectgarbage("incremental") end
    fill(60) collectgarbage("stop") for _ = 1, 40 do collectgarbage("step") collectgarbage("stop") report() end
    local again = {}
    function again.__gc(file) close() setmetatable(file, again) end
    for _ = 1, 3 do setmetatable({}, again) end
    for _ = 1, 3 do collectgarbage() report() end
    local cdemo = require("cdemo")
    again.__gc = nil collectgarbage() io.write("begin")
    for i = 1, 5 do cdemo.vector(i, i) end
    collectgarbage() io.write(cdemo.finalized())
  )"),
               [](const event::Objects& event) {
                 return event.change == ObjectChange::Finalizing ? 1U : 0U;
               });
}

// Asking for the mode sets it, so each run asks once, after growing the heap by another amount.
TEST_P(GraphWitness, TheModeIsTheOneThatCollectgarbageAnswers) {
  options.topics.add(Topic::Gc);
  std::set<GcMode> modes;
  for (const std::string_view start : {"incremental", "generational"}) {
    for (const int count : {1, 700, 1500}) {
      std::optional<GcMode> mode;
      expectGraphToAnswer(runClean(fmt::format(R"(
        local asks = _VERSION >= "Lua 5.4"
        local set = pcall(collectgarbage, "{0}")
        local keep = {{}} for i = 1, {1} do keep[i] = {{}} end
        io.write("begin")
        local answer = asks and collectgarbage("incremental") or set and "{0}" or "incremental"
        io.write(answer)
      )",
                                               start, count)),
                          [&](const ObjectGraph& graph, Step /*step*/) {
                            mode = mode.value_or(graph.collector().mode);
                            return mode == GcMode::Incremental ? "incremental" : "generational";
                          });
      modes.insert(mode.value());
    }
  }
  EXPECT_EQ(modes.contains(GcMode::Major), GetParam() >= LuaVersion::Lua54);
}

TEST_P(GraphWitness, TheHeapHasTheSizeThatLuaCountsAndIsCollectedFromItsThreshold) {
  options.topics.add(Topic::Gc);
  const SharedTrace trace = runClean(R"(
    if _VERSION >= "Lua 5.4" then collectgarbage("incremental") end
    collectgarbage()
    local bytes = collectgarbage("count") * 1024
    io.write(("%d"):format(bytes))
    local seen = setmetatable({{}}, {__mode = "v"})
    while seen[1] do bytes = {} end
    collectgarbage("stop") bytes = 0
  )");
  std::optional<CollectorState> rested;
  std::uint64_t largestAtRest = 0;
  bool working = false;
  for (const auto& found : eventsOf<event::Objects>(trace)) {
    const CollectorState& state = found.event.collector;
    if (found.event.change == ObjectChange::Rested) rested = state;
    working = working || (rested && state.threshold != rested->threshold);
    if (rested && !working) largestAtRest = state.bytes;
  }
  EXPECT_EQ(std::to_string(rested.value().bytes), trace->outputText);
  EXPECT_NEAR(largestAtRest, rested->threshold.value(), 200);
  EXPECT_FALSE(eventsOf<event::Objects>(trace).back().event.collector.threshold);
}

// Whatever the collector reads as dead must be unreachable, and be freed.
TEST_P(GraphWitness, ObjectsTurnBlackOrDieAsTheCollectorSteps) {
  options.topics.add(Topic::Gc);
  const SharedTrace trace = runClean(R"(
    collectgarbage(_VERSION >= "Lua 5.4" and "incremental" or "count") collectgarbage() collectgarbage("stop")
    if _VERSION == "Lua 5.4" then collectgarbage("incremental", 0, 0, 1) end
    local ballast
    for i = 1, 1500 do ballast = {ballast} end
    local kept = {ballast}
    ballast = nil
    local function litter() local lost = {} end
    litter()
    for _ = 1, 2 do repeat until collectgarbage("step") end
  )");
  const Value kept = Value::table(tableNamed(trace, "kept"));
  std::set<std::optional<GcColor>> keptColors;
  std::set<GcPhase> phases;
  std::vector<Value> freed;
  forEachGraph(trace, [&](const event::Objects& event, const ObjectGraph& graph, Step /*step*/) {
    phases.insert(event.collector.phase);
    keptColors.insert(graph.colorOf(kept));
    freed.insert(freed.end(), event.freed.begin(), event.freed.end());
  });
  EXPECT_THAT(keptColors, testing::AllOf(testing::IsSupersetOf({GcColor::White, GcColor::Black}),
                                         testing::Not(testing::Contains(GcColor::Dead))));
  EXPECT_THAT(phases, testing::IsSupersetOf({GcPhase::Pause, GcPhase::Mark, GcPhase::Sweep}));
  EXPECT_THAT(freed, testing::ElementsAre(
                         Value::table(eventsOf<event::Free>(trace).at(0).operation.table)));
}

// Marking keeps the rule that no black object holds a white one, which is what barriers are for.
TEST_P(GraphWitness, WithTheCollectorRunningNothingReachableIsFreedAndNoBlackHoldsAWhite) {
  options.topics.add(Topic::Gc);
  std::size_t barriers = 0;
  // The few heaps of a sanitized run may have no barrier yet.
  for (std::uint32_t seed = 200; seed < 200 + randomHeaps / 2 || (barriers == 0 && seed < 230);
       ++seed) {
    std::string script = randomHeapScript(seed, 150);
    constexpr std::string_view full = "  collectgarbage() collectgarbage(\"stop\")";
    script.replace(script.rfind(full), full.size(),
                   "collectgarbage('step') collectgarbage('restart')");
    if (seed % 2 == 0 && GetParam() >= LuaVersion::Lua54)
      script.insert(0, "collectgarbage('incremental', 100) ");
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const SharedTrace trace = runClean(script);
    forEachGraph(trace, [&](const event::Objects& event, const ObjectGraph& graph, Step step) {
      barriers += event.change == ObjectChange::Barrier ? 1 : 0;
      if (event.change != ObjectChange::Called) return;
      for (FindIndex index{1}; index.value < graph.reach().reachableCount(); ++index.value) {
        const Value holder = graph.reach().objectAt(index);
        ASSERT_NE(graph.colorOf(holder), GcColor::Dead)
            << graph.nameOf(holder) << " at " << step.number;
        graph.forEachReference(holder, [&](const Reference& reference) {
          const Value held = reference.target;
          if (reference.strength != Strength::Strong || !isNodeKind(held.kind()) ||
              graph.isLibrary(held))
            return true;
          EXPECT_TRUE(graph.has(held)) << graph.nameOf(holder) << " holds the freed "
                                       << graph.nameOf(held) << " at " << step.number;
          EXPECT_FALSE(event.collector.phase == GcPhase::Mark && holder.is(Kind::Table) &&
                       graph.colorOf(holder) == GcColor::Black &&
                       graph.colorOf(held) == GcColor::White)
              << graph.nameOf(holder) << " holds " << graph.nameOf(held) << " at " << step.number;
          return true;
        });
      }
    });
  }
  EXPECT_GT(barriers, 0);
}

TEST_P(GraphWitness, AnUpvalueIsSharedWhereUpvalueidSaysSo) {
  options.topics.add(Topic::Closures);
  const SharedTrace trace = runClean(R"(
    local function counter()
      local n = 0
      return function() n = n + 1 end, function() return n end
    end
    local add, get = counter()
    local other = counter()
    add()
    local id = debug.upvalueid or function(f) return select(2, debug.getupvalue(f, 1)) end
    print(id(add, 1) == id(get, 1), id(add, 1) == id(other, 1))
  )");
  atStep(trace, ObjectChange::Ended, [&](const ObjectGraph& graph) {
    std::map<std::string, Value> upvalues;
    for (const ObjectLink& link : graph.linksOf(graph.mainThread())) {
      if (link.role == LinkRole::Local && !graph.linksOf(link.target).empty())
        upvalues[std::string{trace->strings[link.name.asString()]}] =
            graph.linksOf(link.target).front().target;
    }
    EXPECT_EQ(fmt::format("{}\t{}\n", upvalues.at("add") == upvalues.at("get"),
                          upvalues.at("add") == upvalues.at("other")),
              trace->outputText);
  });
}

// Without the numbers of upvalues, which count as they are first read, and the names of functions.
std::set<std::string> factsAtTheEnd(const SharedTrace& trace) {
  std::set<std::string> facts;
  atStep(trace, ObjectChange::Ended, [&](const ObjectGraph& graph) {
    const std::function<std::string(Value)> linksOf = [&](Value object) {
      std::string text;
      for (const ObjectLink& link : graph.linksOf(object)) {
        text += fmt::format(
            " {}:{}:{}", nameOf(link.role), literal(*trace, link.name),
            link.target.is(Kind::Upvalue) ? linksOf(link.target) : literal(*trace, link.target));
      }
      return text;
    };
    graph.forEachObject([&](Value object) {
      const Fate fate = graph.reach().fateOf(object);
      if (!graph.isColored(object) && object != graph.mainThread()) return;
      facts.insert(fmt::format("{} {} {} line {}{}", literal(*trace, object), ordinal(fate),
                               nameOf(graph.finalizerOf(object)), graph.lineOf(object),
                               fate == Fate::Garbage ? "" : linksOf(object)));
    });
  });
  return facts;
}

TEST_P(GraphWitness, FewStepsEndWithTheSameGraph) {
  options.topics.add(Topic::Objects);
  for (std::uint32_t seed = 300; seed < 300 + randomHeaps; ++seed) {
    std::string script = "for _ = 1, 5000 do end " + randomHeapScript(seed, 200);
    script.erase(script.rfind("collect()"));
    if (seed % 2 == 0) {
      constexpr std::string_view full = "  collectgarbage() collectgarbage(\"stop\")";
      script.replace(script.rfind(full), full.size(), "collectgarbage('restart')");
    }
    options.graphSteps = GraphSteps::All;
    const SharedTrace all = runClean(script);
    options.graphSteps = GraphSteps::Few;
    const SharedTrace few = runClean(script);
    EXPECT_THAT(factsAtTheEnd(few), testing::ContainerEq(factsAtTheEnd(all))) << "seed " << seed;
    EXPECT_LT(few->lastStep(), all->lastStep());
  }
}

std::string everythingIn(const ObjectGraph& graph) {
  std::string text = std::to_string(graph.objectCount());
  graph.forEachObject([&](Value object) {
    text += fmt::format("\n{} {} {}", graph.nameOf(object), ordinal(graph.finalizerOf(object)),
                        graph.colorOf(object) ? nameOf(*graph.colorOf(object)) : "");
    for (const ObjectLink& link : graph.linksOf(object))
      text += fmt::format(" {}:{}:{}", ordinal(link.role), link.name.bits(), link.target.bits());
  });
  return text;
}

TEST_P(GraphWitness, SteppingBackGivesTheSameGraphs) {
  options.topics.add(Topic::Gc);
  const SharedTrace trace = runClean(randomHeapScript(7, sanitized ? 20 : 60));
  std::vector<std::pair<Step, std::string>> forwards;
  forEachGraph(trace, [&](const event::Objects& /*event*/, const ObjectGraph& graph, Step step) {
    forwards.emplace_back(step, everythingIn(graph));
  });
  Replay replay{trace};
  for (; !forwards.empty(); forwards.pop_back()) {
    replay.seek(forwards.back().first);
    ASSERT_EQ(everythingIn(ObjectGraph{*trace, replay.world()}), forwards.back().second);
  }
}

}  // namespace
}  // namespace moonscope::test
